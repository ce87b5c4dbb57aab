"""Which dishes and kinds of dish suit the restrictions, and which a stand-in would mend."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

import numpy as np

import data
from engine.knowledge.diets import Allowance, Mask
from engine.knowledge.dishes import Dish, Dishes, Part
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.knowledge.tables import read_lists
from engine.query import Course
from engine.ranking.cooking.equivalents import Equivalents
from engine.ranking.cooking.index import DishIndex, in_parts
from engine.ranking.cooking.results import Change

DOUGHS = frozenset({
    "savoury pie", "savoury pastry", "quiche", "bread", "flatbread", "pizza", "dumplings",
    "soufflé",
})  # fmt: skip


def purpose_in(dish: Dish, food: Ingredient) -> str | None:
    """What a stand-in for the food must be good for, where the dish tells."""
    if dish.course is Course.SWEET or dish.kind in DOUGHS:
        return "baking"
    is_fried_in = food.role == "fat" and dish.course is Course.SAVOURY and dish.kind != "sauce"
    return "frying" if is_fried_in else None


class Suitable(NamedTuple):
    dishes: Mask
    mendable: Mask  # one food is at fault, and it does not define the dish
    kinds: Mask  # by their place in `Dishes.kinds`: those whose name advises nothing forbidden


class Restrictions:
    def __init__(
        self, dishes: Dishes, index: DishIndex, lexicon: Lexicon, equivalents: Equivalents
    ) -> None:
        self._dishes = dishes
        self._index = index
        self._equivalents = equivalents
        self._needs = {
            kind: [lexicon.by_name[name] for name in names]
            for kind, names in read_lists(data.DISHES / "labels/kind_needs.tsv").items()
        }
        self.suitable = lru_cache(32)(self._find_suitable)

    def mend(self, dish: Dish, allowance: Allowance, had: Collection[Ingredient]) -> Change | None:
        """The one change that makes a dish suit, with a stand-in at hand if there is one."""
        title, staples = dish.title.casefold(), self._equivalents.staples
        for food in dish.ingredients:
            if food in dish.defining or food.name.casefold() in title:
                continue
            rest = [other.index for other in (*dish.ingredients, *dish.mentioned) if other != food]
            if allowance.admits(rest):
                is_for_frying = purpose_in(dish, food) == "frying"
                fitting = [
                    other
                    for other in self._equivalents.stand_ins(
                        food, "frying" if is_for_frying else None
                    )
                    if allowance.admits([other.index, *rest])
                ]
                fitting.sort(key=lambda other: other not in had and other not in staples)
                return Change(fitting[0], food) if fitting else None
        return None

    def _find_suitable(self, allowance: Allowance) -> Suitable:
        index, arrays, barred = self._index, self._dishes.arrays, ~allowance.foods
        faults = index.sums(in_parts(barred, Part.USED))
        is_lost = index.holding(in_parts(barred, Part.DEFINING, Part.MENTIONED))
        if allowance.apart:
            sides = (index.sums(in_parts(side, *Part)) for side in allowance.apart)
            faults += np.minimum(*sides)
        kinds = np.array([self._is_named_safely(kind, allowance) for kind in self._dishes.kinds])
        if not allowance.is_restricted:
            return Suitable(~is_lost & (faults == 0), np.zeros_like(is_lost), kinds)
        is_lost |= arrays.is_clear == 0
        return Suitable(
            ~is_lost & (faults == 0), ~is_lost & (faults == 1) & kinds[arrays.kind], kinds
        )

    def _is_named_safely(self, kind: str | None, allowance: Allowance) -> bool:
        needs = self._needs.get(kind or "")
        return not needs or any(allowance.foods[food.index] for food in needs)
