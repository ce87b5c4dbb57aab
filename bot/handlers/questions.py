"""Asking back. A request in doubt gets a question, and never a list.

One question covers all that is in doubt, and its answer brings the list.
"""

from msgspec.structs import replace

from bot.core import doubts
from bot.core.commands import Action
from bot.core.request import NO_DOUBT, NO_QUERY, Operation, Request, Step
from bot.handlers import frame
from bot.handlers.context import Context
from bot.views import notices, wording
from bot.views.locale import capitalised
from bot.views.screen import Bold, Button, Line, Prompt, Screen, rows
from engine import Query

EXAMPLE_DISH = "Borscht"
SINGLED_OUT = 4  # up to so many foods in doubt also get a button each


def objection(context: Context) -> Screen | None:
    """What must be said or asked in place of an answer."""
    request = context.request
    if request.is_emergency:
        return None
    if hazards := [food for food in request.query.ingredients if food.role == "hazard"]:
        return Screen(frame.cautions(hazards, context), examples(Request(Action.PAIR), context))
    if request.step is Step.CHOOSE_DIET:
        return _choose_diet(context)
    if request.doubt.foods or request.doubt.is_loose:
        return _what_to_leave_out(context)
    return _which_question(context) if request.doubt.actions else None


def settled(request: Request, *, is_wanted: bool, count: int = 1) -> Request:
    """Return the request with all the foods in doubt wanted, or the first `count` ruled out."""
    ruled_out = NO_QUERY if is_wanted else Query(excluded=request.doubt.foods[:count])
    return doubts.settled(request, ruled_out).repeatable()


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


def _what_to_leave_out(context: Context) -> Screen:
    request, locale = context.request, context.locale
    foods = request.doubt.foods
    lines: list[Line] = []
    buttons = []
    if foods:
        # Translators: asks whether foods that were mentioned are wanted or must be avoided.
        question = locale._("{name}: with or without?").format(name=locale.names(foods))
        lines.append(Bold(capitalised(question)))
        singly = [(food,) for food in foods] if 1 < len(foods) <= SINGLED_OUT else []
        buttons = [_ruling_out(Query(excluded=some), context) for some in (foods, *singly)]
    else:
        lines.append(Bold(locale._("What should I leave out?")))
    last = [Button(locale._("No restriction"), _answering(request, NO_QUERY))]
    if request.doubt.is_loose:
        lines += [
            locale._(
                "That sounds like a restriction, but I can't tell which. Name the food or diet."
            ),
            locale._("I know no medical diets, such as keto, low FODMAP or those for pregnancy."),
            *notices.remarks(replace(request.remarks, suggestions=()), locale),
        ]
        choosing = replace(request, step=Step.CHOOSE_DIET, is_personal=True)
        last.insert(0, Button(locale._("Choose a diet"), choosing))
    return Screen(lines, [*rows(buttons[:1], 1), *rows(buttons[1:], 2), last])


def _answering(request: Request, ruled_out: Query) -> Request:
    """The button keeps the doubt, so that a typed reply to its message finds the question."""
    return replace(request, doubt=replace(request.doubt, answer=ruled_out), is_personal=True)


def _ruling_out(restrictions: Query, context: Context) -> Button:
    label = capitalised(wording.restrictions(restrictions, context.locale))
    return Button(label, _answering(context.request, restrictions))


def _choose_diet(context: Context) -> Screen:
    """A diet chosen in answer to our question is saved. One chosen to narrow a list is a wish."""
    request, locale = context.request, context.locale

    def chosen(diet: str) -> Request:
        if not request.doubt.is_loose:
            return request.asking(diets=request.query.diets | {diet})
        return _answering(request, Query(excluded=request.doubt.foods, diets=frozenset({diet})))

    buttons = [
        Button(capitalised(locale.label("diet", diet)), chosen(diet))
        for diet in context.engine.diets.names
        if diet not in request.query.diets
    ]
    lines = [Bold(locale._("What should I leave out?"))]
    return Screen(lines, [*rows(buttons, 2), [frame.back(context)]])


def _which_question(context: Context) -> Screen:
    request, locale = context.request, context.locale
    actions = [action for action in request.doubt.actions if action.command.description] or [
        Action.HELP
    ]
    buttons = [
        Button(locale._(action.command.description), _as(action, request))
        for action in actions[: frame.ROW]
    ]
    question = locale._("I'm not sure what you are asking. Is it one of these?")
    foods = capitalised(locale.names(request.query.ingredients))
    return Screen(
        [Bold(foods), question] if foods else [question], rows(buttons, (len(buttons) + 1) // 2)
    )


def _as(action: Action, request: Request) -> Request:
    """A guess at a question changes no setting: it shows them, and offers the change."""
    return replace(request, action=action, doubt=NO_DOUBT, operation=Operation.OFFER)
