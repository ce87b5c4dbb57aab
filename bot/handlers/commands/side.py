"""/side: what to serve beside a dish."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.core.commands import Action
from bot.core.findings import Findings
from bot.core.request import Request, Step
from bot.core.shown_dish import ShownDish
from bot.handlers import frame, meals, options, questions
from bot.handlers.context import Context
from bot.views import amounts, wording
from bot.views.locale import Locale, capitalised
from bot.views.screen import Button, Line, Screen, rows
from engine import Course
from engine.knowledge.sides import Side, SidePart
from engine.questions.tables import FAMILIES
from engine.ranking.tables.sides import Suggestion

SHOWN = 6


def reply(context: Context) -> Screen:
    engine, query, locale, page = context.engine, context.query, context.locale, context.page(SHOWN)
    if not (plate := engine.tables.plate(query)):
        return questions.for_food(context, locale._("What is the main dish?"))
    found = engine.tables.sides(meals.leaning_home(context), page.stop + 1)
    entries = found.entries[page.start : page.stop]
    lines = [_line(rank, entry, context) for rank, entry in enumerate(entries, page.start + 1)]
    notes = []
    if entries and not found.is_by_custom:
        notes.append(locale._("These go by its kind, main food and cuisine."))
    if context.has_buttons and any(entry.side.dish.recipe for entry in entries):
        notes.append(locale._("Tap a number for its recipe."))
    served = (entry.side.dish for entry in entries)
    shown = [ShownDish(d, standing=engine.standings.of_dish(d, query).standing) for d in served]
    has_more = len(found.entries) > page.stop
    if context.request.step is Step.OPTIONS:
        buttons = _narrowing(context) if plate.course is Course.SAVOURY else options.menu(context)
    else:
        buttons = _buttons(entries, has_more, context)
    body = lines or [locale._("I have nothing to suggest here.")]
    return meals.framed(context, _title(context), body, buttons, Findings(dishes=shown), notes)


def _title(context: Context) -> str:
    query, locale = context.query, context.locale
    # Translators: a list of side dishes follows. The name is not inflected.
    text = locale._("To serve with {name}")
    if dish := context.engine.tables.named(query):
        return text.format(name=wording.dish_title(dish, locale))
    if query.ingredients:
        return wording.header(text, query.ingredients, locale)
    return locale._("Sides")


def _name(side: Side, locale: Locale) -> str:
    return locale.title(side.food) if side.food else wording.dish_title(side.dish, locale)


def _line(rank: int, entry: Suggestion, context: Context) -> Line:
    locale, side = context.locale, entry.side
    reason = locale.label("side_reason", entry.reason)
    if gloss := not side.food and locale.gloss(side.dish.title):
        reason = f"{gloss}; {reason}"
    if side.dish.recipe:
        reason += " · " + amounts.duration(side.dish.recipe.minutes, locale)
    return frame.numbered(rank, _name(side, locale), reason, context)


def _buttons(entries: Sequence[Suggestion], has_more: bool, context: Context) -> list[frame.Row]:
    request, locale = context.request, context.locale
    query = replace(request.query.restrictions, serves=request.query.serves)
    numbers = [
        Button(str(rank), Request(Action.DISH, replace(query, dish=entry.side.dish.key)))
        for rank, entry in enumerate(entries, context.page(SHOWN).start + 1)
        if not entry.side.food
    ]
    last = frame.more(context, has_more)
    if request.query.dish:
        dish = replace(query, dish=request.query.dish)
        # Translators: a button that plans three courses around a dish.
        last.append(Button(locale._("Menu"), Request(Action.MENU, dish)))
    elif request.query.ingredients:
        foods = replace(query, ingredients=request.query.ingredients)
        last.append(Button(locale._("What goes with it"), Request(Action.PAIR, foods)))
    return [numbers, [*last, frame.narrow(context)]]


def _narrowing(context: Context) -> list[frame.Row]:
    request, locale = context.request, context.locale
    buttons = []
    for part, name in FAMILIES.items():
        if part is not SidePart.TOPPING:
            kind = context.engine.lexicon.by_name[name]
            is_on = request.query.kind is kind
            label = wording.ticked(capitalised(locale.label("side_part", part)), is_on)
            buttons.append(Button(label, request.asking(kind=None if is_on else kind)))
    return [*rows(buttons, 3), *options.menu(context)]
