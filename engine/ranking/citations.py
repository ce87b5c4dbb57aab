"""Finding the dishes that hold two foods, to cite as a reason."""

from array import array
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import islice

import numpy as np
from msgspec import Struct
from pyroaring import FrozenBitMap

from engine.counts import Integers, Scores, spans
from engine.knowledge.diets import Allowance, Mask
from engine.knowledge.dishes import Dishes, Part, Provenance
from engine.knowledge.lexicon import Ingredient

Rows = FrozenBitMap  # a set of dishes, which goes through them in ascending order

NO_ROWS = Rows()
CITABLE = 32_768  # the first rows; this bounds time and memory, however many an operator adds
MOST_TRIES = 40  # dishes that one search may find forbidden
MOST_COUNTED = 30  # dishes of one food in one context
BEST_KNOWN = 1500  # dishes of the repertoire
CONFIRMING_TITLES = 3
BESIDE = 0.4  # what a food is worth in a dish that it does not define
WORTH_BY_PART = np.array([0, BESIDE, 1], dtype=np.float32)


class Held(Struct, frozen=True):
    """The dishes that hold a food, or a kind of it."""

    classic: Rows  # those of the repertoire that it defines
    defined: Rows
    used: Rows  # those that it defines, too


class Citations:
    """Earlier rows are cited first: the repertoire leads the table, its best known in front."""

    def __init__(self, dishes: Dishes) -> None:
        self.dishes = dishes
        self._size = min(len(dishes), CITABLE)
        self.held = cache(self._find_held)
        self.labelled = cache(self._find_labelled)

    def prepare(self, foods: Iterable[Ingredient]) -> None:
        for food in foods:
            self.held(food)
        vars(self).pop("_by_food", None)  # `held` now has all that it tells

    def defined_by(self, a: Ingredient, b: Ingredient) -> Rows:
        """The dishes of the repertoire that both define."""
        first, second = self.held(a).classic, self.held(b).classic
        return first & second if first.intersect(second) else NO_ROWS

    def allowed(self, rows: Rows, allowance: Allowance) -> Iterator[int]:
        for row in islice(rows, MOST_TRIES):
            if self.dishes.is_allowed(row, allowance):
                yield row

    def beside(self, food: Ingredient, rows: Rows, size: int) -> Scores:
        """For each ingredient, in how many of these dishes it meets the food that defines them."""
        arrays, counts = self.dishes.arrays, np.zeros(size, dtype=np.float32)
        if dishes := list(islice(self.held(food).defined & rows, MOST_COUNTED)):
            places = spans(arrays.food_ends, np.array(dishes))
            foods, parts = arrays.foods.take(places), arrays.parts.take(places)
            np.add.at(counts, foods.astype(np.intp), WORTH_BY_PART.take(parts))
            counts[food.index] = len(dishes)
        return counts

    @cached_property
    def _classics(self) -> Rows:
        return self._chosen(self.dishes.arrays.provenance == Provenance.REPERTOIRE)

    @cached_property
    def _by_food(self) -> tuple[Integers, Integers, Integers]:
        """Each line of a citable dish as its food, its row and its `Part`, sorted by food."""
        arrays = self.dishes.arrays
        sizes = np.diff(arrays.food_ends[: self._size], prepend=0)
        rows = np.arange(self._size, dtype=np.uint16).repeat(sizes)
        order = arrays.foods[: len(rows)].argsort(kind="stable")
        return arrays.foods[order], rows[order], arrays.parts[order]

    def _find_held(self, food: Ingredient) -> Held:
        foods, rows, parts = self._by_food
        places = slice(*foods.searchsorted(np.array([food.index, food.index + 1], np.uint16)))
        rows, parts = rows[places], parts[places]
        kinds = [self.held(kind) for kind in food.kinds]
        defined, used = (_as_rows(rows[parts >= part.value]) for part in (Part.DEFINING, Part.USED))
        defined = Rows.union(defined, *(kind.defined for kind in kinds))
        classic = defined if defined <= self._classics else defined & self._classics
        return Held(classic, defined, Rows.union(used, *(kind.used for kind in kinds)))

    def _find_labelled(self, *labels: str) -> Rows:
        """The dishes of any of these courses, cuisines or kinds."""
        chosen = np.zeros(len(self.dishes), dtype=bool)
        for label in labels:
            chosen |= self.dishes.labelled(label)
        return self._chosen(chosen)

    def _chosen(self, mask: Mask) -> Rows:
        return _as_rows(np.flatnonzero(mask[: self._size]))


def make_a_classic(defined: Rows, titles: int) -> bool:
    """One little-known dish does not, unless recipe titles name the pair too."""
    if not defined:
        return False
    return titles >= CONFIRMING_TITLES or len(defined) > 1 or defined.min() < BEST_KNOWN


def _as_rows(rows: Integers) -> Rows:
    return Rows(array("I", rows.astype(np.uint32).tobytes()))
