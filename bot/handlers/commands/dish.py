"""/dish: a dish by its name, or a pasted recipe."""

from msgspec.structs import replace

from bot.core.commands import Action
from bot.handlers import questions
from bot.handlers.commands import cook
from bot.handlers.context import Context
from bot.handlers.dish_page import DishPage
from bot.views import dishes
from bot.views.screen import Button, Screen
from engine import ENGLISH, Query

MOST_FOODS_IN_A_NAME = 2  # more are a pasted recipe
MADE = frozenset({"prepared", "condiment", "stock", "sweet"})  # roles of foods
VERSIONS_TRIED = 20


def reply(context: Context) -> Screen:
    request, query = context.request, context.query
    if query.dish is None and _is_a_description(query):
        if key := _called_so(context) or _nearest_of_its_kind(context):
            return reply(replace(context, request=request.asking(dish=key, dish_kind=None)))
        return _choice(context)
    # From a list of what to cook, the foods are those at hand and no part of the name.
    version = context.engine.cooking.dish(
        replace(query, ingredients=()) if request.is_at_hand else query
    )
    return DishPage(version, context).screen() if version else questions.for_dish(context)


def _choice(context: Context) -> Screen:
    """List fitting dishes. But one who asks for a sauce wants to make it, not to cook with it."""
    query, locale, cooking = context.query, context.locale, context.request.turned_to(Action.COOK)
    if len(query.ingredients) == 1 and query.ingredients[0].role in MADE and not query.dish_kind:
        name = locale.name(query.ingredients[0])
        # Translators: the name is not inflected.
        line = locale._("I have no recipe for this: {name}.").format(name=name)
        with_it = Button(locale._("To cook with {name}").format(name=name), cooking)
        return Screen([line], [[dishes.search_button(name, locale), with_it]])
    screen = cook.reply(replace(context, request=replace(context.request, action=Action.COOK)))
    if not (context.request.remarks.unknown and screen.findings.dishes):
        return screen
    return replace(screen, lines=[locale._("I know no dish by that name."), "", *screen.lines])


def _is_a_description(query: Query) -> bool:
    """Say whether it is like "a soup" or "leek risotto", rather than a list of ingredients."""
    is_described = query.ingredients or query.dish_kind or query.cuisine or query.course
    return bool(is_described) and len(query.ingredients) <= MOST_FOODS_IN_A_NAME


def _called_so(context: Context) -> int | None:
    """Find the dish that the description names in English. Hummus is a food, and a dish too."""
    query, reader = context.query, context.engine.reader
    if not query.ingredients or context.request.remarks.unknown:
        return None
    words = [query.cuisine, *(food.name for food in query.ingredients), query.dish_kind]
    key = reader.dishes.whole_name(" ".join(filter(None, words)), [reader.books[ENGLISH]])
    return key if key and context.engine.dishes.find(key) else None


def _nearest_of_its_kind(context: Context) -> int | None:
    """Where no taco has salmon, find one whose main food can give way to it."""
    query, cooking = context.query, context.engine.cooking
    if not (query.dish_kind and query.ingredients) or cooking.cook(query, count=1).proposals:
        return None
    of_the_kind = cooking.cook(replace(query, ingredients=()), count=VERSIONS_TRIED).proposals
    versions = (cooking.dish(replace(query, dish=each.dish.key)) for each in of_the_kind)
    changed = [(each.change, each.dish.key) for each in versions if each and each.change]
    changed.sort(key=lambda pair: pair[0].replaced.role != pair[0].stand_in.role)
    return changed[0][1] if changed else None
