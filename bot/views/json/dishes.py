"""A dish as JSON."""

from typing import Any

from bot.core.shown_dish import ShownDish
from bot.views.locale import Locale
from engine.knowledge.lexicon import names_of
from engine.knowledge.own_pages import Page
from engine.knowledge.shares import Shares
from engine.ranking.cooking.servings import Item, scaled_serving


def dish_record(shown: ShownDish, english: Locale) -> dict[str, Any]:
    dish, recipe = shown.dish, shown.dish.recipe
    serving = shown.serving or scaled_serving(dish)
    page = shown.page or Page([], [])
    return {
        "title": dish.title,
        "uses": names_of(shown.uses),
        "missing": names_of(shown.missing),
        "url": dish.url,
        "ingredients": names_of(dish.ingredients),
        "defining": names_of(dish.defining),
        "minutes": recipe and recipe.minutes,
        "serves": serving.serves,
        "amounts": [_amount_record(item) for item in serving.items] if recipe else [],
        "steps": recipe.steps(english.language) if recipe else page.steps,
        "lines": page.lines,
        "shares": shown.shares and _shares_record(shown.shares),
        "standing": shown.standing,
    }


def _shares_record(shares: Shares) -> dict[str, Any]:
    return {
        "recipes": shares.recipes,
        "foods": {food.name: round(share, 2) for food, share in shares.foods.items()},
        "tags": {tag: round(share, 2) for tag, share in shares.tags.items()},
    }


def _amount_record(item: Item) -> dict[str, Any]:
    food, amount, state = item.portion
    return {
        "name": food.name,
        "amount": amount and round(amount.value, 2),
        "unit": amount and amount.unit,
        "state": state,
        "replaces": item.replaces and item.replaces.name,
        "is_ruled_out": item.is_ruled_out,
    }
