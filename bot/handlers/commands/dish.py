"""/dish: a dish by its name, or a pasted recipe."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.core.commands import Action
from bot.core.findings import Findings
from bot.core.request import Request
from bot.core.shown_dish import ShownDish
from bot.handlers import frame, questions
from bot.handlers.context import Context
from bot.views import dishes, notices, wording
from bot.views.locale import capitalised
from bot.views.reasons import reason
from bot.views.screen import AnyButton, Bold, Button, Line, Screen
from engine import MAX_INGREDIENTS, DishReport, Ingredient, Query

ADDITIONS_SHOWN = 5
DRINKS_NAMED = 3


def reply(context: Context) -> Screen:
    query, locale = context.query, context.locale
    if query.dish:
        at_hand = tuple(dict.fromkeys((*query.ingredients, *context.pantry)))
        query = replace(query, ingredients=at_hand)
    elif not query.ingredients:
        return questions.for_dish(context)
    report = context.engine.cooking.dish(query, len(context.page(ADDITIONS_SHOWN)))
    if report is None:  # an own recipe that has been reloaded away
        return questions.for_dish(context)
    report = _suited(report, context)
    dish = report.dish
    title = wording.dish_title(dish, locale) or locale._("Your recipe")
    standing = list(_standing(report, context))
    origin = wording.contexts(Query(cuisine=dish.cuisine, dish_kind=dish.kind), locale)
    lines: list[Line] = [
        *frame.cautions(dish.ingredients, context),
        *(standing if report.conflicts else []),
        Bold(title),
        *([capitalised(origin)] if origin else []),
        "",
        *_contents(report, context),
        *([] if report.conflicts else standing),
        *notices.remarks(context.request.remarks, locale),
    ]
    shown = ShownDish(dish, report.uses, report.missing) if dish.title else None
    findings = Findings(report.additions, report.conflicts, dishes=[shown] if shown else [])
    return Screen(lines, _buttons(report, context), findings=replace(findings, is_a_reply=True))


def _contents(report: DishReport, context: Context) -> Iterator[Line]:
    dish, locale = report.dish, context.locale
    if dish.defining:
        yield locale._("What defines it: {names}.").format(names=locale.names(dish.defining))
    if report.usual:
        text = (
            locale._("What usually goes in: {names}.") if dish.title else locale._("Also: {names}.")
        )
        yield text.format(names=locale.names(report.usual))
    if dish.title and report.uses and report.missing:
        yield locale._("You lack: {names}.").format(names=locale.names(report.missing))
    if report.additions:
        yield from ("", locale._("What would go well in it:"))
        for entry in report.additions:
            because = reason(entry, locale, name_subject=True)
            yield ["• ", Bold(locale.title(entry.ingredient)), locale.before_reason + because]
    if drinks := context.engine.pairings.drinks(_itself(report, context.query), DRINKS_NAMED):
        names = ", ".join(locale.label("drink", match.style.key) for match in drinks)
        yield from ("", locale._("To drink: {names}.").format(names=names))


def _standing(report: DishReport, context: Context) -> Iterator[Line]:
    """How it stands with the restrictions in force. It is never a bare yes."""
    locale, named = context.locale, context.named

    def instead(food: Ingredient) -> str:
        return locale.name(report.mends[food]) if food in report.mends else ""

    if report.conflicts:
        yield from frame.conflict_lines(report.conflicts, context, instead)
        yield from (notices.read_the_label(locale), "")
    elif not context.query.is_restricted:
        return
    # A pasted recipe's method may add what its list leaves out.
    elif not (report.is_suitable and report.dish.title) or context.request.remarks.unknown:
        yield from ("", notices.cannot_vouch(locale))
    elif named.is_restricted:
        yield from ("", notices.nothing_ruled_out(named, locale), notices.read_the_label(locale))


def _suited(report: DishReport, context: Context) -> DishReport:
    """With what only a pasted method names among the conflicts, and none of them to buy."""
    mentioned = context.engine.diets.conflicts(context.request.remarks.left_out, context.query)
    conflicts = (*report.conflicts, *mentioned)
    unsuited = {conflict.food for conflict in conflicts}
    bought = (report.mends.get(food) if food in unsuited else food for food in report.missing)
    return replace(
        report,
        conflicts=conflicts,
        missing=tuple(filter(None, bought)),
        additions=[entry for entry in report.additions if entry.subject not in unsuited],
    )


def _itself(report: DishReport, query: Query) -> Query:
    """The dish as the subject of another question, without the foods at hand."""
    foods = () if query.dish else (report.dish.defining or report.usual)[:MAX_INGREDIENTS]
    return replace(query.restrictions, dish=query.dish, ingredients=tuple(foods))


def _buttons(report: DishReport, context: Context) -> list[frame.Row]:
    request, locale, dish = context.request, context.locale, report.dish
    first: list[AnyButton] = []
    if dish.title:
        first = [
            dishes.recipe_button(dish, locale),
            *dishes.shopping_list(report.missing, locale),
        ]
    second = []
    if request.query.dish and (request.query.ingredients or context.pantry):
        second.append(frame.back(context, request.asking(dish=None).turned_to(Action.COOK)))
    if dish.defining:
        foods = replace(request.query.restrictions, ingredients=dish.defining[:MAX_INGREDIENTS])
        second.append(Button(locale._("What goes with it"), Request(Action.PAIR, foods)))
    second.append(Button(locale._("Drink"), Request(Action.DRINK, _itself(report, request.query))))
    return [row for row in (frame.guesses(context) or first, second) if row]
