"""/drink: what to drink with a food, a dish or a cuisine, and what to eat with a drink."""

from msgspec.structs import replace

from bot.core.commands import Action
from bot.core.findings import Findings
from bot.core.request import Step
from bot.handlers import frame, options, questions
from bot.handlers.commands import pair
from bot.handlers.context import Context
from bot.views import wording
from bot.views.locale import Locale, capitalised
from bot.views.reasons import with_food
from bot.views.screen import Button, Line, Screen
from engine import Match

DRINKS_SHOWN = 5
KINDS_OFFERED = ("wine", "beer")


def reply(context: Context) -> Screen:
    engine, query, locale = context.engine, context.query, context.locale
    dish = engine.dishes.find(query.dish) if query.dish else None
    if not (query.ingredients or dish or query.cuisine or query.dish_kind or query.course):
        return questions.for_food(context, locale._("What are you eating?"))
    if foods := engine.pairings.foods_for(query, len(context.page())):
        return _what_to_eat(foods, context)
    matches = engine.pairings.drinks(query, len(context.page(DRINKS_SHOWN)))
    if (
        not (matches or dish)
        and query.ingredients
        and all(f.role == "drink" for f in query.ingredients)
    ):
        return pair.reply(replace(context, request=context.request.turned_to(Action.PAIR)))
    if dish:
        title = locale._("To drink with {name}").format(name=wording.dish_title(dish, locale))
    elif query.ingredients:
        # Translators: a list of drinks follows. The name is not inflected.
        title = wording.header(locale._("To drink with {name}"), query.ingredients, locale)
    else:
        title = locale._("To drink")
    lines = [
        frame.numbered(rank, style(match, locale), _because(match, context), context)
        for rank, match in enumerate(matches, 1)
    ]
    conflicts = frame.conflicts_of(context, dish.ingredients if dish else ())
    body = lines or [locale._("I have nothing to suggest here.")]
    return frame.framed(context, title, body, _buttons(context), Findings(matches, conflicts))


def style(match: Match, locale: Locale) -> str:
    return capitalised(locale.label("drink", match.style.key))


def _because(match: Match, context: Context) -> str:
    locale = context.locale
    text = locale.label("match", match.reason)
    if match.food and len(context.query.ingredients) > 1:
        text += with_food(match.food, locale)
    return f"{text}; {locale._('no alcohol')}" if match.style.is_alcohol_free else text


def _what_to_eat(matches: list[Match], context: Context) -> Screen:
    request, locale = context.request, context.locale
    several_styles = len({match.style for match in matches}) > 1
    lines: list[Line] = []
    for rank, match in enumerate(matches, 1):
        assert match.food
        because = locale.label("match", match.reason)
        if several_styles:
            because += f" ({locale.label('drink', match.style.key)})"
        lines.append(frame.numbered(rank, locale.title(match.food), because, context))
    cook = [
        Button(locale.title(food), request.asking(ingredients=(food,)).turned_to(Action.COOK))
        for match in matches[:3]
        if (food := match.food)
    ]
    is_menu = request.step is Step.OPTIONS
    return frame.framed(
        context,
        wording.header(locale._("To eat with {name}"), request.query.ingredients, locale),
        lines,
        options.menu(context) if is_menu else [cook, [frame.narrow(context)]],
        Findings(matches, frame.conflicts_of(context), is_backwards=True),
    )


def _buttons(context: Context) -> list[frame.Row]:
    request, locale = context.request, context.locale
    if request.step is Step.OPTIONS:
        return options.menu(context)
    kinds = [context.engine.lexicon.by_name[name] for name in KINDS_OFFERED]
    is_dry = not any(context.engine.diets.allowance(context.query).foods[k.index] for k in kinds)
    buttons = [
        Button(locale.title(kind), request.asking(kind=kind))
        for kind in kinds
        if kind is not request.query.kind and not is_dry
    ]
    if request.query.dish:
        buttons.append(frame.back(context, request.asking(kind=None).turned_to(Action.DISH)))
    return [[*buttons, frame.narrow(context)]]
