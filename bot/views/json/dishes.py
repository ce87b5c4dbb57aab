"""A dish as JSON."""

from typing import Any

from bot.core.shown_dish import ShownDish
from bot.views.locale import Locale
from engine.knowledge.lexicon import names_of


def dish_record(shown: ShownDish, english: Locale) -> dict[str, Any]:
    return {
        "title": shown.dish.title,
        "uses": names_of(shown.uses),
        "missing": names_of(shown.missing),
        "url": shown.dish.url,
        "ingredients": names_of(shown.dish.ingredients),
        "defining": names_of(shown.dish.defining),
    }
