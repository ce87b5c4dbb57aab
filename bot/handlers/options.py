"""The menu behind "Narrow…": filters, and the buttons that two rows have no room for."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.core.commands import Action
from bot.core.request import Method, Place, Step
from bot.handlers import frame
from bot.handlers.context import Context
from bot.handlers.sharing import share
from bot.views.locale import Locale, capitalised
from bot.views.screen import AnyButton, Button, rows
from bot.views.wording import ticked
from engine import NOW, Course, Query

PAIRINGS = frozenset({Action.PAIR, Action.SURPRISE, Action.BRIDGE})


def menu(context: Context) -> list[frame.Row]:
    action = context.request.action
    kinds = list(_kinds(context)) if action in PAIRINGS or action is Action.SEASON else []
    courses = list(_courses(context)) if action in PAIRINGS or action is Action.COOK else []
    return [
        *rows(kinds, 3),
        *rows(courses, 3),
        *rows(list(_filters(context)), 3),
        *rows(list(_methods(context)) if action is Action.PAIR else [], 3),
        *rows([frame.back(context), *_others(context)], 3),
    ]


def methods(locale: Locale) -> dict[Method, tuple[str, str]]:
    """Return each other method's button, and the line that says what its list holds."""
    return {
        # Translators: a button. The forward pass goes from a food's partners to their look-alikes.
        Method.FORWARD: (
            locale._("Forward"),
            locale._("Forward pass: tastes like a proven partner"),
        ),
        # Translators: a button. The reverse pass goes from a food's look-alikes to their partners.
        Method.REVERSE: (locale._("Reverse"), locale._("Reverse pass: goes with similar foods")),
        # Translators: a button for the simplest form of the ranking.
        Method.PLAIN: (
            locale._("Plain"),
            locale._("Plain method: recipe counts and compounds alone"),
        ),
    }


def _methods(context: Context) -> Iterator[Button]:
    request = context.request
    for method, (label, _) in methods(context.locale).items():
        is_on = request.method is method
        changed = replace(request.asking(), method=Method.DEFAULT if is_on else method)
        yield Button(ticked(label, is_on), changed)


def _toggle(context: Context, label: str, field: str, value: object) -> Button:
    is_on = getattr(context.request.query, field) == value
    changed = context.request.asking(**{field: None if is_on else value})
    return Button(ticked(capitalised(label), is_on), changed)


def _kinds(context: Context) -> Iterator[Button]:
    for kind in context.engine.kinds.on_offer:
        is_seasonal = (context.engine.kinds.members(kind) & context.engine.seasons.seasonal).any()
        if is_seasonal or context.request.action is not Action.SEASON:
            yield _toggle(context, context.locale.name(kind), "kind", kind)


def _courses(context: Context) -> Iterator[Button]:
    for course in Course:
        yield _toggle(context, context.locale.label("course", course), "course", course)


def _filters(context: Context) -> Iterator[Button]:
    request, locale = context.request, context.locale
    from_the_top = request.asking()
    if request.action is Action.PAIR:
        yield Button(locale._("Overview"), replace(from_the_top, step=Step.OVERVIEW))
    if request.action in PAIRINGS or request.action is Action.COOK:
        yield _toggle(context, locale.label("season", NOW), "season", NOW)
    if request.action in PAIRINGS and context.pantry:
        label = ticked(locale._("At hand"), request.is_at_hand)
        yield Button(label, replace(from_the_top, is_at_hand=not request.is_at_hand))
    yield Button(locale._("Diet…"), replace(request, step=Step.CHOOSE_DIET))
    query = request.query
    bare = Query(query.ingredients, dish=query.dish, lean=query.lean, amount=query.amount)
    if request.action is Action.SEASON:
        bare = Query(season=query.season)
    if query != bare:
        cleared = replace(from_the_top, query=bare, is_at_hand=False)
        yield Button(locale._("Remove filters"), cleared)


def _others(context: Context) -> Iterator[AnyButton]:
    request, locale = context.request, context.locale
    if request.action in PAIRINGS:
        if request.action is Action.PAIR:
            yield Button(locale._("Surprise me"), request.turned_to(Action.SURPRISE))
        if not request.query.is_full:
            yield Button("＋ " + locale._("Add"), replace(request, step=Step.CHOOSE_ADD))
        if len(foods := request.query.ingredients) > 1:
            yield Button("－ " + locale.title(foods[-1]), request.asking(ingredients=foods[:-1]))
        if request.query.ingredients or request.query.dish:
            is_one = len(foods) == 1 and not request.query.dish
            label = locale._("Taste") if is_one else locale._("What's missing?")
            plain = request.asking(kind=None, more=None, less=None)
            yield Button(label, plain.turned_to(Action.TASTE if is_one else Action.BALANCE))
        yield Button(locale._("Drink"), request.asking(kind=None).turned_to(Action.DRINK))
        if request.action is Action.PAIR and context.place is not Place.INLINE:
            yield Button(
                locale._("Chart"), replace(request.turned_to(Action.CHART), method=request.method)
            )
    yield from share(context)
