"""/check: how a food stands with a diet. It says what is usual, and never a bare yes."""

from collections.abc import Iterator

from bot.core.findings import Findings
from bot.core.request import Action, Place
from bot.handlers import dish, frame, questions
from bot.handlers.context import Context
from bot.views import notices, wording
from bot.views.screen import Bold, Button, Line, Screen
from engine import Conflict, Ingredient

SOURCES_NAMED = 8
# They serve one diet each, and would be noise in a list of what a food contains.
UNSPOKEN_TAGS = frozenset(
    {"root", "not-halal", "not-kosher", "liver", "shellfish", "cocoa", "cilantro"}
)


def reply(context: Context) -> Screen:
    request, locale, foods = context.request, context.locale, context.query.ingredients
    if request.query.dish:
        return dish.reply(context)
    if not foods:
        return questions.for_food(context)
    conflicts = frame.conflicts_of(context)
    lines: list[Line] = []
    for food in foods:
        conflict = next((each for each in conflicts if each.food is food), None)
        lines += [*_about(food, conflict, context), ""]
    lines += [notices.read_the_label(locale), *notices.remarks(request.remarks, locale)]
    buttons = [Button(locale._("What goes with it"), request.turned_to(Action.PAIR))]
    if conflicts:
        buttons.append(
            Button(locale._("Stand-ins"), frame.stand_ins_for(conflicts[0].food, context))
        )
    if request.query.is_restricted and context.place is not Place.INLINE:
        buttons.append(Button(locale._("Save restriction"), request.turned_to(Action.DIET)))
    return Screen(lines, [buttons], findings=Findings(conflicts=conflicts, is_a_reply=True))


def _about(food: Ingredient, conflict: Conflict | None, context: Context) -> Iterator[Line]:
    engine, locale, named = context.engine, context.locale, context.named
    if conflict:
        yield Bold("⚠️ " + frame.conflict_line(conflict, context))
    else:
        yield Bold(wording.header("{name}", [food], locale))
    if food in engine.cautions:
        yield wording.caution(food, engine.cautions[food], locale)
    if food.made_with:
        names = locale.names(food.made_with[:SOURCES_NAMED])
        yield locale._("Usually made with: {names}.").format(names=names)
    broken = engine.diets.conflicts([food], named)
    tags = {*(food.contains or ())} - UNSPOKEN_TAGS | {tag for c in broken for tag in c.tags}
    if tags:
        names = ", ".join(sorted(locale.label("tag", tag) for tag in tags))
        yield locale._("Usually contains: {names}.").format(names=names)
    if conflict:
        return
    if food.contains is None:
        yield locale._("{name}: I do not know what it contains.").format(name=locale.title(food))
    elif not engine.diets.allowance(context.query).foods[food.index]:
        yield "⚠️ " + locale._("Some kinds of it are not suitable, so it depends on which.")
    elif named.is_restricted:
        yield notices.nothing_ruled_out(named, locale)
    elif not tags:
        yield locale._("I know of no common allergen in it.")
