"""Which dishes and kinds of dish suit the restrictions, and which a stand-in would mend."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

import data
from engine.knowledge.diets import Allowance, Mask
from engine.knowledge.dishes import Dishes, Part
from engine.knowledge.lexicon import Lexicon
from engine.knowledge.tables import read_lists
from engine.ranking.cooking.index import DishIndex, in_parts


class Suitable(NamedTuple):
    dishes: Mask
    mendable: Mask  # one food is at fault, and it does not define the dish
    kinds: Mask  # by their place in `Dishes.kinds`: those whose name advises nothing forbidden


class Restrictions:
    def __init__(self, dishes: Dishes, index: DishIndex, lexicon: Lexicon) -> None:
        self._dishes = dishes
        self._index = index
        self._needs = {
            kind: [lexicon.by_name[name] for name in names]
            for kind, names in read_lists(data.DISHES / "labels/kind_needs.tsv").items()
        }
        self.suitable = lru_cache(32)(self._find_suitable)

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
