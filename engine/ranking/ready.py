"""The first page of each food's usual list, with its reasons, as the build left it."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.knowledge.diets import Allowance
from engine.knowledge.dishes import Dishes
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.ranking.reasons import kinship_of
from engine.ranking.results import Entry, Reason

DEPTH = 11  # a page, and whether there is another
REASONS = tuple(Reason)
CELL = np.dtype([
    ("to", "u2"), ("score", "f4"), ("reason", "u1"), ("together", "u4"), ("lift", "f4"),
    ("titles", "u2"), ("own", "f2"), ("forward", "f2"), ("reverse", "f2"),
    ("via", "u2"), ("dish", "u2"),  # 1 + its index or row, or 0
])  # fmt: skip


class ReadyLists:
    def __init__(self, cells: NDArray[Any], lexicon: Lexicon, dishes: Dishes) -> None:
        """`cells` is ingredients × DEPTH; a spare cell has no score."""
        self._cells = cells
        self._lexicon = lexicon
        self._dishes = dishes

    def entries(self, food: Ingredient, allowance: Allowance) -> list[Entry]:
        """Empty if it has none, or if the written tables have since ruled out any part of it."""
        foods, entries = self._lexicon.ingredients, []
        allowed, advisable = allowance.foods.data, self._lexicon.advisable.data
        cells = self._cells[food.index].tolist()
        for to, score, reason, together, lift, titles, own, forward, reverse, via, row in cells:
            if not score:
                break
            if not (allowed[to] and advisable[to]):
                return []
            entry = Entry(foods[to], score, REASONS[reason], food, None, None, together, lift)
            entry.parts, entry.titles = (own, forward, reverse), titles
            if row:
                if not self._dishes.is_allowed(row - 1, allowance):
                    return []
                entry.dish = self._dishes.cited(row - 1)
            elif entry.reason is Reason.REVERSE:
                if not (via and allowed[via - 1]):
                    return []
                entry.via, entry.kinship = foods[via - 1], kinship_of(food, foods[via - 1])
            entries.append(entry)
        return entries


def as_cells(entries: Iterable[Entry]) -> list[tuple[float, ...]]:
    return [
        (
            entry.ingredient.index,
            entry.score,
            REASONS.index(entry.reason),
            entry.together,
            entry.lift,
            entry.titles,
            *entry.parts,
            entry.via.index + 1 if entry.via else 0,
            entry.dish.row + 1 if entry.dish else 0,
        )
        for entry in entries
    ]
