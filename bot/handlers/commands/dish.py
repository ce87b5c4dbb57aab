"""/dish: a dish by its name, or a pasted recipe."""

from msgspec.structs import replace

from bot.core.commands import Action
from bot.handlers import questions
from bot.handlers.commands import cook
from bot.handlers.context import Context
from bot.handlers.dish_page import DishPage
from bot.views.screen import Screen
from engine import ENGLISH

MOST_FOODS_IN_A_NAME = 2  # with a kind of dish, more are a pasted recipe


def reply(context: Context) -> Screen:
    query = context.query
    if query.dish is None and (key := _named_by_its_food(context)):
        request = context.request.asking(dish=key, ingredients=())
        return reply(replace(context, request=request))
    if query.dish is None and _asks_for_a_choice(context):
        return cook.reply(replace(context, request=replace(context.request, action=Action.COOK)))
    # From a list of what to cook, the foods are those at hand and no part of the name.
    asked = replace(query, ingredients=()) if context.request.is_at_hand else query
    version = context.engine.cooking.dish(asked)
    return DishPage(version, context).screen() if version else questions.for_dish(context)


def _named_by_its_food(context: Context) -> int | None:
    """Hummus is read as a food, but it is a dish too."""
    query, reader = context.query, context.engine.reader
    if len(query.ingredients) != 1 or query.dish_kind or context.request.remarks.unknown:
        return None
    books = (reader.books[code] for code in (context.locale.language, ENGLISH))
    keys = (reader.dishes.whole_name(book.name(query.ingredients[0]), [book]) for book in books)
    return next((key for key in keys if key and context.engine.dishes.find(key)), None)


def _asks_for_a_choice(context: Context) -> bool:
    """Say whether it is like "a soup" or "leek risotto", which no one dish is called."""
    query, remarks = context.query, context.request.remarks
    if query.dish_kind:
        return len(query.ingredients) <= MOST_FOODS_IN_A_NAME
    is_described = query.ingredients or query.cuisine or query.course
    return bool(is_described) and len(query.ingredients) <= 1 and not remarks.unknown
