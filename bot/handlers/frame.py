"""What stands around every answer: warnings, the header, the filters, notes and two rows."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce

from msgspec.structs import replace

from bot.core.commands import Action
from bot.core.findings import Findings
from bot.core.request import LAST_PAGE, Place, Request, Step, restricted
from bot.handlers.context import Context
from bot.views import notices, standings, wording
from bot.views.locale import capitalised
from bot.views.screen import AnyButton, Bold, Button, Line, Numbered, Screen
from engine import MAX_INGREDIENTS, Conflict, Ingredient, Query
from engine.query import Eater
from engine.standing import Objection, Standing, Verdict

CONFLICTS_SHOWN = 3
OBJECTIONS_SHOWN = 5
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
    lines = _warnings(context, findings.conflicts)
    lines += [Bold(title), *filter_lines(context)]
    if subtitle:
        lines.append(subtitle)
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
    yield from limits(context)


def limits(context: Context) -> Iterator[Line]:
    """Say what the filter for a baby or a pregnancy does not cover."""
    locale, eaters = context.locale, context.named.eaters
    if Eater.BABY in eaters:
        yield locale._(
            "For a baby I rule out alcohol, honey and whole nuts. I do not cover salt, choking, "
            "raw food or age: ask your doctor."
        )
    if Eater.PREGNANT in eaters:
        yield locale._(
            "For a pregnancy I rule out alcohol. I do not cover raw food, soft cheese, liver or "
            "mercury in fish: ask your midwife or doctor."
        )


def numbered(rank: int, name: str, reason: str, context: Context) -> Line:
    return Numbered(rank, name, reason and context.locale.before_reason + reason)


def more(context: Context, has_more: bool) -> list[Button]:
    """More stands first, as a reply to the message finds its request in the first button."""
    request, locale, buttons = context.request, context.locale, []
    if has_more and request.page < LAST_PAGE:
        buttons.append(Button(locale._("More"), replace(request, page=request.page + 1)))
    if request.page:
        buttons.append(back(context, replace(request, page=request.page - 1)))
    return buttons


def back(context: Context, to: Request | None = None) -> Button:
    to = to or replace(context.request, step=Step.LIST, partner=None)
    return Button("‹ " + context.locale._("Back"), to)


def narrow(context: Context) -> Button:
    # Translators: a button that opens filters and further choices.
    return Button(context.locale._("Narrow…"), replace(context.request, step=Step.OPTIONS))


def guesses(context: Context) -> list[Button]:
    request, remarks = context.request, context.request.remarks
    if request.query.is_full and request.action.command.most_foods == MAX_INGREDIENTS:
        return []
    # As when typed, the second of two foods after /swap is the stand-in that is proposed.
    is_second = request.action is Action.SWAP and len(request.query.ingredients) == 1

    def taking(guess: Ingredient) -> Request:
        added = request.adding(guess, remarks.suggested_at)
        first, *rest = added.query.ingredients
        return added.asking(ingredients=(first,), proposed=rest[0]) if is_second and rest else added

    return [Button(context.locale.title(guess), taking(guess)) for guess in remarks.suggestions]


def cautions(foods: Sequence[Ingredient], context: Context) -> list[Line]:
    keys = context.engine.cautions
    return [wording.caution(food, keys[food], context.locale) for food in foods if food in keys]


def conflict_lines(
    conflicts: Sequence[Conflict],
    context: Context,
    instead: Callable[[Ingredient], str],
    name: Callable[[Ingredient], str] | None = None,
    *,
    is_recipe: bool = False,
) -> Iterator[Line]:
    """Outside private, a private restriction shows neither its name nor the food that breaks it."""
    locale = context.locale
    name = name or locale.name
    sayable = [(each.food, _sayable(each.broken, context.named)) for each in conflicts]
    named = [(food, broken) for food, broken in sayable if broken.is_restricted]
    mended = {food: broken for food, broken in named if is_recipe and instead(food)}
    unmended = [(food, broken) for food, broken in named if food not in mended]
    for food, broken in unmended[:CONFLICTS_SHOWN]:
        if food.contains is None and not broken.excluded:
            text = locale._("{name}: I do not know what it contains.")
        else:
            # Translators: such as "Not suitable: pesto (nut-free)."
            text = locale._("Not suitable: {name} ({restrictions}).")
        said = wording.restrictions(broken, locale)
        line = "⚠️ " + capitalised(text.format(name=name(food), restrictions=said))
        names = instead(food)
        yield f"{line} {locale._('Instead: {names}.').format(names=names)}" if names else line
    if others := [food for food, _ in unmended[CONFLICTS_SHOWN:]]:
        yield "⚠️ " + locale._("Not suitable either: {names}.").format(names=locale.names(others))
    if mended:
        changes = ((name(food), instead(food)) for food in mended)
        yield standings.adapted_line(changes, reduce(restricted, mended.values()), locale)
    if len(named) < len(conflicts):
        yield _ask_in_private(context)


def standing_lines(
    verdict: Verdict,
    context: Context,
    instead: Callable[[Ingredient], str] = lambda _: "",
    name: Callable[[Ingredient], str] | None = None,
    *,
    is_recipe: bool = False,
) -> list[Line]:
    """Word a standing in full. It is never a bare yes, and is empty with no restriction.

    If it `is_recipe`, the screen shows every line of the dish, with the stand-ins in place.
    """
    locale = context.locale
    lines = [*conflict_lines(verdict.conflicts, context, instead, name, is_recipe=is_recipe)]
    objections = objection_lines(verdict, context, is_recipe=is_recipe)
    lines += [line for line in objections if line not in lines]
    if verdict.standing is Standing.UNKNOWN:
        lines.append(notices.cannot_vouch(locale))
    elif verdict.standing is Standing.NOT_FOUND and context.named.is_restricted:
        lines.append(notices.nothing_ruled_out(context.named, locale))
    return [*lines, notices.read_the_label(locale), *limits(context)] if lines else []


def objection_lines(verdict: Verdict, context: Context, *, is_recipe: bool = False) -> list[Line]:
    """Word what speaks against a thing besides its conflicts, such as other cooks' versions."""
    objections = sorted(verdict.objections, key=lambda each: not each.is_certain)
    named = [each for each in objections if _sayable(each.broken, context.named).is_restricted]
    lines: list[Line] = [*dict.fromkeys(_objection_line(o, context, is_recipe) for o in named)]
    private = [_ask_in_private(context)] if len(named) < len(objections) else []
    return [*lines[:OBJECTIONS_SHOWN], *private]


def _objection_line(objection: Objection, context: Context, is_recipe: bool) -> str:
    if is_recipe and objection.share:
        return standings.elsewhere_line(objection.share, context.locale)
    key = objection.item.dish
    dish = context.engine.dishes.find(key) if key else None
    title = wording.dish_title(dish, context.locale) if dish else ""
    return standings.objection_line(objection, title, context.locale)


def _ask_in_private(context: Context) -> str:
    text = context.locale._("Something here does not suit a saved restriction. Ask me in private.")
    return "⚠️ " + text


def stand_ins_button(conflicts: Sequence[Conflict], context: Context) -> list[Button]:
    foods = [each.food for each in conflicts if _sayable(each.broken, context.named).is_restricted]
    swap = Request(Action.SWAP, context.request.query.restrictions)
    return [Button(context.locale._("Stand-ins"), swap.adding(food)) for food in foods[:1]]


def _sayable(broken: Query, named: Query) -> Query:
    return Query(
        excluded=tuple(food for food in broken.excluded if food in named.excluded),
        diets=named.diets & broken.diets,
        eaters=named.eaters & broken.eaters,
    )


def _warnings(context: Context, conflicts: Sequence[Conflict]) -> list[Line]:
    lines = cautions(context.query.ingredients, context)
    if conflicts:
        lines += conflict_lines(conflicts, context, lambda food: stand_ins_named(food, context))
    return [*lines, ""] if lines else []


def stand_ins_named(food: Ingredient, context: Context) -> str:
    """Those that suit the other foods too: under kosher, no cheese for a cheese beside beef."""
    engine, query = context.engine, context.query
    if context.request.action is Action.SWAP:
        return ""
    others = tuple(other for other in query.ingredients if other is not food)
    allowed = engine.diets.allowance(replace(query, ingredients=others)).foods
    found = engine.swap(replace(query.restrictions, ingredients=(food,))).entries
    mixtures = ([part.food for part in entry.portions] for entry in found)
    fitting = [foods for foods in mixtures if all(allowed[part.index] for part in foods)]
    return "; ".join(context.locale.names(foods, " + ") for foods in fitting[:STAND_INS_NAMED])


def _called_for(context: Context, findings: Findings) -> Iterator[Button]:
    request, locale = context.request, context.locale
    if findings.conflicts and request.action is not Action.SWAP:
        yield from stand_ins_button(findings.conflicts, context)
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
