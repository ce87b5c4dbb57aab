"""/convert: a measure in other units, or an oven's temperature on the other scale."""

from collections.abc import Iterator

from bot.core.commands import Action
from bot.core.findings import Findings
from bot.handlers import frame, routing
from bot.handlers.context import Context, Reply
from bot.views import notices, wording
from bot.views.locale import Locale
from bot.views.screen import Bold, Button, Line, Prompt, Screen
from engine import Amount, Portion
from engine.knowledge.measures import MILLILITRES, TEMPERATURES
from engine.ranking.conversions import CELSIUS, Conversion, Equation

UNITS_OFFERED = ("g", "ml", "cup", "tbsp", "oz")
OVEN = range(110, 261)  # in Celsius
FAN_ALLOWANCE = 20  # degrees


def reply(context: Context) -> Reply:
    locale, query = context.locale, context.query
    if query.ingredients and query.proposed not in (None, query.ingredients[0]):
        return routing.functions_of(Action.SWAP).reply(context)  # garlic as garlic powder
    found = context.engine.convert(query)
    remarks = notices.remarks(context.request.remarks, locale)
    if not (found.equations or found.lacks_weight):
        # Translators: write the examples as cooks of your language would.
        question = locale._("What shall I convert? Try “2 cups flour in grams” or “350 F”.")
        return Screen([*remarks, question], prompt=Prompt(Action.CONVERT, "350 F"))
    lines = frame.cautions(query.ingredients, context)
    if found.depends_on_food:
        lines.append(locale._("That depends on the food:"))
    elif found.lacks_weight:
        text = locale._("I don't know what this weighs: {name}.")
        lines.append(text.format(name=locale.names(query.ingredients)))
    lines += (Bold(written(equation, locale)) for equation in found.equations)
    if notes := [*_notes(found, locale), *remarks]:
        lines += ["", *notes]
    buttons = frame.guesses(context) or list(_other_units(found, context))[: frame.ROW]
    findings = Findings(converted=found.answer, is_a_reply=bool(found.equations))
    return Screen(lines, [buttons] if buttons else [], findings=findings)


def written(equation: Equation, locale: Locale) -> str:
    """Write an equation out, such as "2 cup flour = 250 g"."""
    given, equals, food, state, other_state = equation
    left = wording.amount(given, locale)
    if food:
        left = wording.portion(Portion(food, given, state), locale)
    right = " = ".join(wording.amount(amount, locale) for amount in equals)
    if other_state:
        right += f" ({locale.label('state', other_state)})"
    return f"{left} = {right}"


def _notes(found: Conversion, locale: Locale) -> Iterator[Line]:
    amounts = [amount for each in found.equations for amount in (each.given, *each.equals)]
    units = {unit: value for value, unit in amounts}
    if CELSIUS in units and (setting := int(round(units[CELSIUS], -1))) in OVEN:
        text = locale._("Set the oven to {usual} °C, or {fan} °C with a fan.")
        yield text.format(usual=setting, fan=setting - FAN_ALLOWANCE)
    sizes = (
        written(Equation(Amount(1, unit), (Amount(MILLILITRES[unit], "ml"),)), locale)
        for unit in ("cup", "glass", "tbsp", "tsp")
        if unit in units and units.keys() - {"cup", "tbsp", "tsp"}
    )
    if said := "; ".join(sizes):
        yield locale._("Level measures: {sizes}.").format(sizes=said)
    if units.keys() & {"pint", "quart", "gallon", "floz"}:
        yield locale._("These are US measures. A British pint is 568 ml.")
    if "piece" in units:
        yield locale._("One piece is of medium size.")


def _other_units(found: Conversion, context: Context) -> Iterator[Button]:
    request, locale = context.request, context.locale
    if not found.answer or found.answer.unit in TEMPERATURES or request.query.proposed:
        return
    first = found.equations[0]
    for unit in UNITS_OFFERED:
        other = request.asking(into=unit)
        is_shown = any(amount.unit == unit for amount in (first.given, *first.equals))
        if not is_shown and context.engine.convert(other.query).answer:
            yield Button(locale.label("unit", unit), other)
