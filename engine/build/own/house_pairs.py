"""Pairs so common in one of the operator's files that each leads the other's list."""

from array import array
from collections import Counter, defaultdict

import numpy as np

from engine.build.own.cookbook import Collection, OwnRecipe

HOUSE_RECIPES = 30
HOUSE_SHARE = 0.03


class HousePairs:
    def __init__(self) -> None:
        # For each collection: every recipe's ingredients end to end, and how many each has.
        self._held: dict[Collection, tuple[array[int], array[int]]] = defaultdict(
            lambda: (array("H"), array("H"))
        )

    def add(self, own: OwnRecipe) -> None:
        foods, sizes = self._held[own.collection]
        foods.extend([food.index for food in own.ingredients])
        sizes.append(len(own.ingredients))

    def counts(self) -> Counter[tuple[int, int]]:
        """The recipes that hold each house pair, by the ingredients' indices in either order."""
        pairs: Counter[tuple[int, int]] = Counter()
        for foods, sizes in self._held.values():
            if len(sizes) >= HOUSE_RECIPES:
                pairs.update(_common_pairs(foods, sizes))
        return pairs


def _common_pairs(foods: "array[int]", sizes: "array[int]") -> dict[tuple[int, int], int]:
    enough = max(HOUSE_RECIPES, HOUSE_SHARE * len(sizes))
    named, recipe_of = np.asarray(foods), np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    common = np.flatnonzero(np.bincount(named) >= enough).tolist()
    holds = np.array(  # a bit per recipe, for each ingredient that is common enough alone
        [np.packbits(np.bincount(recipe_of[named == a], minlength=len(sizes))) for a in common]
    )
    return {
        (a, b): together
        for a, bits in zip(common, holds, strict=True)
        for b, together in zip(common, np.bitwise_count(holds & bits).sum(1).tolist(), strict=True)
        if a != b and together >= enough
    }
