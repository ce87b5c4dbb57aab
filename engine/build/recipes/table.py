"""Recipes once they have been read, in compact columns: all that the counting starts from."""

from array import array
from collections.abc import Collection, Sequence
from operator import attrgetter
from typing import Any

import numpy as np
from msgspec import Struct
from scipy import sparse

from engine.build.recipes.dishes import ends_of
from engine.counts import Integers
from engine.knowledge.lexicon import Ingredient

REPERTOIRE = "repertoire"
LABELS = ("course", "title_course", "cuisine", "kind")  # fields of `RecipeRow`


class RecipeRow(Struct):
    """One recipe. The numbers are places in `Dishes.courses`, `.cuisines` and `.kinds`, or 0."""

    source: str
    foods: dict[Ingredient, Any]
    headliners: dict[Ingredient, Any]  # those that the title names
    course: int  # as a label states it
    title_course: int  # as the title suggests it: a pie is mostly sweet
    cuisine: int
    kind: int


class FoodSets:
    """A set of ingredients per recipe."""

    def __init__(self) -> None:
        self._foods = array("H")
        self._ends = array("i", [0])

    def add(self, sets: Sequence[Collection[Ingredient]]) -> None:
        self._ends.extend(ends_of(sets, after=len(self._foods)))
        self._foods.fromlist([food.index for foods in sets for food in foods])

    def matrix(self, size: int) -> sparse.csr_array:
        """Recipes × ingredients."""
        ones = np.ones(len(self._foods), dtype=np.int8)
        return sparse.csr_array((ones, self._foods, self._ends), (len(self._ends) - 1, size))


class RecipeTable:
    def __init__(self) -> None:
        self.foods, self.headliners = FoodSets(), FoodSets()
        self.sources: dict[str, int] = {}  # with its site, if it has several
        self._source_of = array("B")
        self._labels = {name: array("B") for name in LABELS}

    def __len__(self) -> int:
        return len(self._source_of)

    def add(self, *rows: RecipeRow) -> None:
        self.foods.add([row.foods | row.headliners for row in rows])
        self.headliners.add([row.headliners for row in rows])
        sources = self.sources
        self._source_of.fromlist([sources.setdefault(row.source, len(sources)) for row in rows])
        for name, column in self._labels.items():
            column.extend(map(attrgetter(name), rows))

    @property
    def source_of(self) -> Integers:
        return np.array(self._source_of)

    def labels(self, name: str) -> Integers:
        """One of `LABELS`, for every recipe."""
        return np.array(self._labels[name])
