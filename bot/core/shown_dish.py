"""A dish as an answer shows it."""

from collections.abc import Sequence

from msgspec import Struct

from engine import Dish, Ingredient


class ShownDish(Struct, frozen=True):
    """A dish, against the foods at hand."""

    dish: Dish
    uses: Sequence[Ingredient] = ()
    missing: Sequence[Ingredient] = ()
