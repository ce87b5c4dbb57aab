"""A dish as an answer shows it."""

from collections.abc import Sequence

from msgspec import Struct

from engine import Dish, Ingredient
from engine.knowledge.own_pages import Page
from engine.knowledge.shares import Shares
from engine.ranking.cooking.servings import Serving
from engine.standing import Standing


class ShownDish(Struct, frozen=True):
    """A dish, against the foods at hand and the restrictions."""

    dish: Dish
    uses: Sequence[Ingredient] = ()
    missing: Sequence[Ingredient] = ()
    serving: Serving | None = None  # if it is not to be cooked as it was written
    page: Page | None = None  # of an own recipe
    standing: Standing | None = None
    shares: Shares | None = None  # of the real recipes of its name
