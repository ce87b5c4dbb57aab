"""Sums over every dish at once, at a cost that grows with the foods in question."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.counts import Integers, Scores, span, spans
from engine.knowledge.diets import Mask
from engine.knowledge.dishes import Dishes, Part
from engine.ranking.cooking.equivalents import PARTS, Slots

Rows = NDArray[np.intp]


class Holders(NamedTuple):
    """The dishes that hold some slots."""

    slots: Slots
    lengths: Integers  # per slot
    rows: Rows  # slot after slot
    size: int  # of all dishes

    def sums(self, by_slot: Scores | Mask) -> Scores:
        """Per dish, over those of the slots that it holds."""
        sums = np.zeros(self.size, dtype=np.float32)
        np.add.at(sums, self.rows, by_slot[self.slots].astype(np.float32).repeat(self.lengths))
        return sums

    def mask(self) -> Mask:
        found = np.zeros(self.size, dtype=bool)
        found[self.rows] = True
        return found


class DishIndex:
    def __init__(self, dishes: Dishes, foods: int) -> None:
        arrays = dishes.arrays
        self.size = len(dishes)
        slot_count = foods * PARTS
        narrow = np.min_scalar_type(slot_count)
        self._slots = arrays.foods.astype(narrow) * PARTS + arrays.parts.astype(narrow)
        self._food_ends = arrays.food_ends
        rows = np.arange(self.size, dtype=np.min_scalar_type(self.size))
        rows = rows.repeat(np.diff(self._food_ends, prepend=0))
        self._lengths = np.bincount(self._slots, minlength=slot_count)
        self._slot_ends = self._lengths.cumsum()
        self._rows = rows[self._slots.argsort(kind="stable")]  # slot after slot

    def holders(self, wanted: Mask) -> Holders:
        """`wanted` goes by slot."""
        slots = wanted.nonzero()[0]
        rows = self._rows.take(spans(self._slot_ends, slots)).astype(np.intp)
        return Holders(slots, self._lengths[slots], rows, self.size)

    def sums(self, by_slot: Scores | Mask) -> Scores:
        return self.holders(by_slot != 0).sums(by_slot)

    def holding(self, wanted: Mask) -> Mask:
        """The dishes that hold any of these slots."""
        return self.holders(wanted).mask()

    def main_slots(self) -> Integers:
        """Return the slot of each dish's first defining food, or else one that no dish needs."""
        places = np.flatnonzero(self._slots % PARTS == Part.DEFINING)[::-1]
        slots: Integers = np.zeros(self.size, dtype=self._slots.dtype)
        slots[self._food_ends.searchsorted(places, "right")] = self._slots[places]
        return slots

    def slots_of(self, row: int) -> Integers:
        slots: Integers = self._slots[span(self._food_ends, row)]
        return slots

    def slots_of_all(self, rows: Rows) -> Integers:
        slots: Integers = self._slots.take(spans(self._food_ends, rows))
        return slots


def in_parts(foods: Mask, *parts: Part) -> Mask:
    """From a mask of foods to one of slots."""
    slots = np.zeros((len(foods), PARTS), dtype=bool)
    for part in parts:
        slots[:, part] = foods
    return slots.ravel()
