"""Recipes once they have been read, in compact columns: all that the counting starts from."""

from array import array
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from scipy import sparse

from engine.counts import Integers
from engine.knowledge.lexicon import Ingredient

REPERTOIRE = "repertoire"


class Labels(NamedTuple):
    """Places in `Dishes.courses`, `.cuisines` and `.kinds`, where 0 stands for none."""

    course: int  # as a label states it
    title_course: int  # as the title suggests it: a pie is mostly sweet
    cuisine: int
    kind: int


class FoodSets:
    """A set of ingredients per recipe."""

    def __init__(self) -> None:
        self._foods = array("H")
        self._ends = array("i", [0])

    def add(self, foods: Iterable[Ingredient]) -> None:
        self._foods.extend([food.index for food in foods])
        self._ends.append(len(self._foods))

    def matrix(self, size: int) -> sparse.csr_array:
        """Recipes × ingredients."""
        ones = np.ones(len(self._foods), dtype=np.int8)
        return sparse.csr_array((ones, self._foods, self._ends), (len(self._ends) - 1, size))


@dataclass
class RecipeTable:
    foods: FoodSets = field(default_factory=FoodSets)
    headliners: FoodSets = field(default_factory=FoodSets)  # those that the title names
    sources: dict[str, int] = field(default_factory=dict)  # with its site, if it has several
    _source_of: "array[int]" = field(default_factory=lambda: array("B"))
    _labels: "array[int]" = field(default_factory=lambda: array("B"))

    def __len__(self) -> int:
        return len(self._source_of)

    def add(
        self,
        source: str,
        foods: Collection[Ingredient],
        headliners: Collection[Ingredient],
        labels: Labels,
    ) -> None:
        self.foods.add(dict.fromkeys([*foods, *headliners]))
        self.headliners.add(headliners)
        self._source_of.append(self.sources.setdefault(source, len(self.sources)))
        self._labels.extend(labels)

    @property
    def source_of(self) -> Integers:
        return np.array(self._source_of)

    def labels(self, name: str) -> Integers:
        """One field of `Labels`, for every recipe."""
        return np.array(self._labels[Labels._fields.index(name) :: len(Labels._fields)])
