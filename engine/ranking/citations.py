"""Finding the dishes that hold two foods, to cite as a reason."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import repeat
from typing import NamedTuple

import numpy as np

from engine.counts import Scores, span
from engine.knowledge.diets import Allowance, Mask
from engine.knowledge.dishes import Dish, Dishes, Part, Provenance
from engine.knowledge.lexicon import Ingredient

# A set of dishes is an integer with a bit per row, so that two sets meet in one quick step.
Rows = int

CITABLE = 32_768  # the first rows; this bounds time and memory, however many an operator adds
MOST_TRIES = 40  # dishes that one search may find forbidden
MOST_COUNTED = 30  # dishes of one food in one context
BEST_KNOWN = 1500  # dishes of the repertoire
CONFIRMING_TITLES = 3
BESIDE = 0.4  # what a food is worth in a dish that it does not define


class Held(NamedTuple):
    """The dishes that hold a food, or a kind of it."""

    defined: Rows
    used: Rows  # those that it defines, too


class Citations:
    """Earlier rows are cited first: the repertoire leads the table, its best known in front."""

    def __init__(self, dishes: Dishes) -> None:
        self._dishes = dishes
        self._size = min(len(dishes), CITABLE)
        self.classics = self._rows(dishes.arrays.provenance == Provenance.REPERTOIRE)
        self.held = lru_cache(1024)(self._find_held)
        self.labelled = cache(self._find_labelled)
        self.dish = lru_cache(2048)(self._find_dish)

    def defined_by(self, a: Ingredient, b: Ingredient) -> Rows:
        """The dishes of the repertoire that both define."""
        return self.held(a).defined & self.held(b).defined & self.classics

    def allowed(self, rows: Rows, allowance: Allowance) -> Iterator[Dish]:
        return filter(None, map(self.dish, _members(rows, MOST_TRIES), repeat(allowance)))

    def beside(self, food: Ingredient, rows: Rows, size: int) -> Scores:
        """For each ingredient, in how many of these dishes it meets the food that defines them."""
        arrays, counts = self._dishes.arrays, np.zeros(size, dtype=np.float32)
        worth = np.array([0, BESIDE, 1], dtype=np.float32)  # by `Part`
        dishes = list(_members(self.held(food).defined & rows, MOST_COUNTED))
        for row in dishes:
            places = span(arrays.food_ends, row)
            counts[arrays.foods[places]] += worth[arrays.parts[places]]
        counts[food.index] = len(dishes)
        return counts

    def _find_dish(self, row: int, allowance: Allowance) -> Dish | None:
        return self._dishes[row] if self._dishes.is_allowed(row, allowance) else None

    def _find_held(self, food: Ingredient) -> Held:
        parts = np.zeros(self._size, dtype=np.uint8)
        for kind in food.with_kinds():
            rows, in_each = self._dishes.holding(kind.index)
            citable = bisect_left(rows.data, self._size)
            rows = rows[:citable]
            parts[rows] = np.maximum(parts[rows], in_each[:citable])
        # numpy compares with a plain number much sooner than with an enum's member.
        return Held(self._rows(parts == Part.DEFINING.value), self._rows(parts >= Part.USED.value))

    def _find_labelled(self, label: str) -> Rows:
        """The dishes of a course, a cuisine or a kind."""
        dishes, arrays = self._dishes, self._dishes.arrays
        for labels, column in (
            (dishes.courses, arrays.course),
            (dishes.cuisines, arrays.cuisine),
            (dishes.kinds, arrays.kind),
        ):
            if label in labels:
                return self._rows(column == labels.index(label))
        return 0

    def _rows(self, chosen: Mask) -> Rows:
        return int.from_bytes(np.packbits(chosen[: self._size], bitorder="little"), "little")


def make_a_classic(defined: Rows, titles: int) -> bool:
    """One little-known dish does not, unless recipe titles name the pair too."""
    is_little_known = defined.bit_count() == 1 and defined.bit_length() > BEST_KNOWN
    return bool(defined) and (not is_little_known or titles >= CONFIRMING_TITLES)


def _members(rows: Rows, most: int) -> Iterator[int]:
    for _ in range(most):
        if not rows:
            return
        lowest = rows & -rows
        yield lowest.bit_length() - 1
        rows ^= lowest
