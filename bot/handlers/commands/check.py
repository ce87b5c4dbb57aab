"""/check: how a food stands with a diet. It says what is usual, and never a bare yes."""

from collections.abc import Iterator

from bot.core.commands import Action
from bot.core.findings import Findings
from bot.core.request import Place
from bot.handlers import frame, questions
from bot.handlers.commands import dish
from bot.handlers.context import Context
from bot.views import notices, wording
from bot.views.screen import Bold, Button, Line, Screen
from engine import Ingredient

SOURCES_NAMED = 8
# They serve one diet each, and would be noise in a list of what a food contains.
UNSPOKEN_TAGS = frozenset(
    {"root", "not-halal", "not-kosher", "liver", "shellfish", "cocoa", "cilantro", "salt"}
)


def reply(context: Context) -> Screen:
    request, locale, query = context.request, context.locale, context.query
    if query.dish:
        return dish.reply(context)
    if not (query.ingredients or query.dish_kind):
        return questions.for_food(context)
    conflicts = frame.conflicts_of(context)
    warnings = frame.conflict_lines(
        conflicts, context, lambda food: frame.stand_ins_named(food, context)
    )
    lines: list[Line] = [*warnings, ""] if conflicts else []
    # A dish holds more than the foods in its name, and so may a word that was not understood.
    is_whole = not (query.dish_kind or request.remarks.unknown or request.remarks.left_out)
    for food in query.ingredients:
        lines += [*_contents(food, context), ""]
    if not conflicts:
        lines += _standing(context) if is_whole else [notices.cannot_vouch(locale)]
    lines += [
        notices.read_the_label(locale),
        locale._("I know usual ingredients, but not what is safe for a baby, a pet or an illness."),
        *notices.remarks(request.remarks, locale),
    ]
    buttons = [
        Button(locale._("What goes with it"), request.turned_to(Action.PAIR)),
        *frame.stand_ins_button(conflicts, context),
    ]
    if request.query.is_restricted and context.place is not Place.INLINE:
        buttons.append(Button(locale._("Save restriction"), request.turned_to(Action.DIET)))
    findings = Findings(conflicts=conflicts, is_a_reply=True)
    return Screen(lines, [buttons], findings=findings)


def _contents(food: Ingredient, context: Context) -> Iterator[Line]:
    engine, locale = context.engine, context.locale
    yield Bold(wording.header("{name}", [food], locale))
    yield from frame.cautions([food], context)
    if food.made_with:
        names = locale.names(food.made_with[:SOURCES_NAMED])
        yield locale._("Usually made with: {names}.").format(names=names)
    broken = {tag for each in engine.diets.conflicts([food], context.named) for tag in each.tags}
    if food.contains is None:
        yield locale._("{name}: I do not know what it contains.").format(name=locale.title(food))
    elif tags := food.contains - UNSPOKEN_TAGS | broken:
        names = ", ".join(sorted(locale.label("tag", tag) for tag in tags))
        yield locale._("Usually contains: {names}.").format(names=names)
    elif not food.is_group:
        yield locale._("I know of no common allergen in it.")


def _standing(context: Context) -> Iterator[Line]:
    locale, query = context.locale, context.query
    allowed = context.engine.diets.allowance(query).foods
    if not all(allowed[food.index] for food in query.ingredients):
        yield "⚠️ " + locale._("Some kinds of it are not suitable, so it depends on which.")
    elif context.named.is_restricted:
        yield notices.nothing_ruled_out(context.named, locale)
