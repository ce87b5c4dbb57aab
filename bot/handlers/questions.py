"""Asking back. A request in doubt gets a question, and never a list."""

from msgspec.structs import replace

from bot.core.commands import MENU, Action
from bot.core.request import NO_DOUBT, Doubt, Operation, Request, Step, restricted
from bot.handlers import frame
from bot.handlers.context import Context
from bot.views import notices, wording
from bot.views.locale import capitalised
from bot.views.screen import Bold, Button, Line, Prompt, Screen, rows
from engine import Query

EXAMPLE_DISH = "Borscht"
DOUBTS_AT_ONCE = 4  # with more, one tap leaves them all out


def objection(context: Context) -> Screen | None:
    """What must be said or asked in place of an answer."""
    request = context.request
    if hazards := [food for food in request.query.ingredients if food.role == "hazard"]:
        return Screen(frame.cautions(hazards, context), examples(Request(Action.PAIR), context))
    if request.step is Step.CHOOSE_DIET:
        return _choose_diet(context)
    if request.doubt.foods:
        return _with_or_without(context)
    if request.doubt.is_loose:
        return _without_what(context)
    return _which_question(context) if request.doubt.actions else None


def settled(request: Request, *, is_wanted: bool, count: int = 1) -> Request:
    """With the first foods in doubt decided."""
    foods, rest = request.doubt.foods[:count], request.doubt.foods[count:]
    request = replace(request, doubt=replace(request.doubt, foods=rest))
    if not is_wanted:
        return replace(request, query=restricted(request.query, Query(excluded=foods)))
    if request.action is Action.DIET:  # a wanted food makes it a question about that food
        request = replace(request, action=Action.PAIR, operation=Operation.ADD)
    return request.asking(ingredients=(*request.query.ingredients, *foods))


def for_food(context: Context, question: str | None = None) -> Screen:
    """For a request with nothing to ask the engine about."""
    request, locale = context.request, context.locale
    remarks = notices.remarks(request.remarks, locale)
    if request.remarks.suggestions:
        return Screen(remarks, [frame.guesses(context)])
    question = question or locale._("Which ingredient?")
    if remarks or request.query != Query():
        # A reply to a prompt would lose the filters; a button or a plain message keeps them.
        lines = [*remarks, *frame.filter_lines(context), question]
        return Screen(lines, examples(request, context))
    placeholder = locale.name(context.engine.examples[0])
    return Screen([question], examples(request, context), Prompt(request.action, placeholder))


def for_dish(context: Context) -> Screen:
    locale = context.locale
    lines = [
        *notices.remarks(context.request.remarks, locale),
        locale._("Which dish? Send its name, or paste a recipe."),
    ]
    if buttons := frame.guesses(context):
        return Screen(lines, [buttons])
    return Screen(lines, prompt=Prompt(Action.DISH, locale.dish_name(EXAMPLE_DISH)))


def examples(request: Request, context: Context) -> list[list[Button]]:
    allowed = context.engine.diets.allowance(context.query).foods
    foods = [food for food in context.engine.examples if allowed[food.index]][:3]
    buttons = [Button(f"{i.emoji} {context.locale.title(i)}", request.adding(i)) for i in foods]
    return [buttons] if buttons and not request.query.is_full else []


def _with_or_without(context: Context) -> Screen:
    request, locale = context.request, context.locale
    foods = request.doubt.foods
    # Translators: asks whether a food that was mentioned is wanted or must be avoided.
    question = locale._("{name}: with or without?").format(name=locale.title(foods[0]))
    buttons = [
        Button(locale._("Without"), settled(request, is_wanted=False)),
        Button(locale._("With"), settled(request, is_wanted=True)),
    ]
    if len(foods) < DOUBTS_AT_ONCE:
        return Screen([Bold(question)], [buttons])
    everything = settled(request, is_wanted=False, count=len(foods))
    label = capitalised(wording.restrictions(Query(excluded=foods), locale))
    return Screen([Bold(question)], [buttons, [Button(label, everything)]])


def _without_what(context: Context) -> Screen:
    request, locale = context.request, context.locale
    lines: list[Line] = [
        Bold(locale._("What should I leave out?")),
        locale._("That sounds like a restriction, but I can't tell which. Name the food or diet."),
        locale._("I know no medical diets, such as keto, low FODMAP or those for pregnancy."),
        *notices.remarks(replace(request.remarks, suggestions=()), locale),
    ]
    nothing = replace(request, doubt=replace(request.doubt, is_loose=False))
    buttons = [
        Button(locale._("Choose a diet"), replace(request, step=Step.CHOOSE_DIET)),
        Button(locale._("Leave nothing out"), nothing),
    ]
    return Screen(lines, [buttons])


def _choose_diet(context: Context) -> Screen:
    request, locale = context.request, context.locale
    resolved = replace(request, doubt=Doubt(request.doubt.foods, False, request.doubt.actions))
    buttons = [
        Button(
            capitalised(locale.label("diet", diet)),
            resolved.asking(diets=request.query.diets | {diet}),
        )
        for diet in context.engine.diets.names
        if diet not in request.query.diets
    ]
    lines = [Bold(locale._("What should I leave out?"))]
    return Screen(lines, [*rows(buttons, 2), [frame.back(context)]])


def _which_question(context: Context) -> Screen:
    request, locale = context.request, context.locale
    actions = [action for action in request.doubt.actions if action in MENU] or [Action.HELP]
    buttons = [
        Button(locale._(MENU[action]), _as(action, request)) for action in actions[: frame.ROW]
    ]
    question = locale._("I'm not sure what you are asking. Is it one of these?")
    foods = capitalised(locale.names(request.query.ingredients))
    return Screen(
        [Bold(foods), question] if foods else [question], rows(buttons, (len(buttons) + 1) // 2)
    )


def _as(action: Action, request: Request) -> Request:
    """A guess at a question changes no setting: it shows them, and offers the change."""
    return replace(request, action=action, doubt=NO_DOUBT, operation=Operation.OFFER)
