"""What stands around every answer: warnings, the header, the filters, notes and two rows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.core.findings import Findings
from bot.core.request import LAST_PAGE, Action, Place, Request, Step, restrictions_in
from bot.handlers.context import Context
from bot.views import notices, wording
from bot.views.locale import capitalised
from bot.views.screen import AnyButton, Bold, Button, Line, Screen
from engine import Conflict, Ingredient, Query

CONFLICTS_SHOWN = 3
STAND_INS_NAMED = 3
ROW = 4  # buttons

Row = Sequence[AnyButton]


def framed(
    context: Context,
    title: str,
    body: Sequence[Line],
    buttons: Sequence[Row],
    findings: Findings,
    *,
    subtitle: str = "",
    notes: Sequence[Line] = (),
    pressing: Row = (),
) -> Screen:
    """`pressing` buttons, like those that a warning or a note calls for, take the first row."""
    locale = context.locale
    opening = list(_warnings(context, findings.conflicts))
    lines = [
        *opening,
        *[""] * bool(opening),
        Bold(title),
        *filter_lines(context),
        *[subtitle] * bool(subtitle),
    ]
    if body:
        lines += ["", *body]
    if closing := [*notes, *notices.remarks(context.request.remarks, locale)]:
        lines += ["", *closing]
    is_menu = context.request.step is not Step.LIST
    first = [] if is_menu else [*guesses(context), *_called_for(context, findings), *pressing]
    return Screen(lines, _two_rows(first, buttons), findings=findings)


def conflicts_of(context: Context, foods: Sequence[Ingredient] = ()) -> tuple[Conflict, ...]:
    return context.engine.diets.conflicts(foods or context.query.ingredients, context.query)


def filter_lines(context: Context) -> Iterator[Line]:
    locale, named = context.locale, context.named
    if said := wording.contexts(context.query, locale):
        yield capitalised(said)
    if named.is_restricted:
        # Translators: it must not read as a label on the food that was asked about.
        text = locale._("Suggestions filtered: {restrictions}")
        yield text.format(restrictions=wording.restrictions(named, locale))


def numbered(rank: int, name: str, reason: str, context: Context) -> Line:
    if not reason:
        return [f"{rank}. ", Bold(name)]
    return [f"{rank}. ", Bold(name), context.locale.before_reason + reason]


def more(context: Context, has_more: bool) -> list[Button]:
    """More stands first, as a reply to the message finds its request in the first button."""
    request, locale, buttons = context.request, context.locale, []
    if has_more and request.page < LAST_PAGE:
        buttons.append(Button(locale._("More"), request._replace(page=request.page + 1)))
    if request.page:
        buttons.append(back(context, request._replace(page=request.page - 1)))
    return buttons


def back(context: Context, to: Request | None = None) -> Button:
    to = to or context.request._replace(step=Step.LIST, partner=None)
    return Button("‹ " + context.locale._("Back"), to)


def narrow(context: Context) -> Button:
    # Translators: a button that opens filters and further choices.
    return Button(context.locale._("Narrow…"), context.request._replace(step=Step.OPTIONS))


def guesses(context: Context) -> list[Button]:
    request, remarks = context.request, context.request.remarks
    if request.query.is_full and request.action not in (Action.COOK, Action.PANTRY):
        return []
    return [
        Button(context.locale.title(guess), request.adding(guess, remarks.suggested_at))
        for guess in remarks.suggestions
    ]


def stand_ins_for(food: Ingredient, context: Context) -> Request:
    asked = restrictions_in(context.request.query)
    return Request(Action.SWAP, replace(asked, ingredients=(food,)))


def conflict_line(conflict: Conflict, context: Context) -> str:
    """A private restriction is named only in private."""
    locale, named = context.locale, context.named
    broken = Query(
        excluded=tuple(food for food in conflict.excluded if food in named.excluded),
        diets=named.diets.intersection(conflict.diets),
    )
    name = locale.title(conflict.food)
    if not broken.is_restricted:
        return locale._("{name} does not suit a saved restriction.").format(name=name)
    if conflict.food.contains is None and not broken.excluded:
        return locale._("{name}: I do not know what it contains.").format(name=name)
    # Translators: such as "Pesto breaks a restriction (nut-free)."
    text = locale._("{name} breaks a restriction ({restrictions}).")
    return text.format(name=name, restrictions=wording.restrictions(broken, locale))


def _warnings(context: Context, conflicts: Sequence[Conflict]) -> Iterator[Line]:
    engine, locale = context.engine, context.locale
    for food in context.query.ingredients:
        if food in engine.cautions:
            yield wording.caution(food, engine.cautions[food], locale)
    for conflict in conflicts[:CONFLICTS_SHOWN]:
        line = "⚠️ " + conflict_line(conflict, context)
        query = replace(restrictions_in(context.query), ingredients=(conflict.food,))
        if context.request.action is not Action.SWAP and (
            found := engine.swap(query, STAND_INS_NAMED).entries
        ):
            names = "; ".join(locale.names((p.food for p in e.portions), " + ") for e in found)
            line += " " + locale._("Instead: {names}.").format(names=names)
        yield line
    if others := [conflict.food for conflict in conflicts[CONFLICTS_SHOWN:]]:
        yield "⚠️ " + locale._("Not suitable either: {names}.").format(names=locale.names(others))


def _called_for(context: Context, findings: Findings) -> Iterator[Button]:
    request, locale = context.request, context.locale
    if findings.conflicts and request.action is not Action.SWAP:
        yield Button(locale._("Stand-ins"), stand_ins_for(findings.conflicts[0].food, context))
    query, here = request.query, context.saved.here
    is_unsaved = query.diets - here.diets or {food.id for food in query.excluded} - here.excluded
    if is_unsaved and context.place in (Place.PRIVATE, Place.GROUP):
        yield Button(locale._("Save restriction"), request.turned_to(Action.DIET))


def _two_rows(pressing: Row, rows: Sequence[Row]) -> list[Row]:
    """Under a pressing row the others share one, with their first and last buttons.

    Those in between join the pressing row where it has room.
    """
    rows = [row for row in rows if row]
    if not pressing:
        return list(rows)
    usual, half = [button for row in rows for button in row], ROW // 2
    if len(usual) <= ROW:
        return [row for row in (pressing[:ROW], usual) if row]
    if len(rows) == 2 and len(rows[0]) > ROW:  # numbers, of which none can be spared
        return [rows[0], [*pressing[:half], *rows[1][:1], *rows[1][1:][-1:]]]
    between = usual[half:-half][::-1][: max(ROW - 1 - len(pressing), 0)]
    return [[*pressing[:ROW], *between[::-1]], [*usual[:half], *usual[-half:]]]
