"""The first page of each food's usual list, with its reasons, as the build left it."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.knowledge.diets import Allowance
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.ranking.citations import Citations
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
    def __init__(self, cells: NDArray[Any], lexicon: Lexicon, citations: Citations) -> None:
        """`cells` is ingredients × DEPTH; a spare cell has no score."""
        self._cells = cells
        self._lexicon = lexicon
        self._citations = citations

    def entries(self, food: Ingredient, allowance: Allowance) -> list[Entry]:
        """Empty if it has none, or if the written tables have since ruled out any part of it."""
        foods, entries = self._lexicon.ingredients, []
        allowed, advisable = allowance.foods.data, self._lexicon.advisable.data
        cells = self._cells[food.index].tolist()
        for to, score, reason, together, lift, titles, *parts, via, row in cells:
            if not score:
                break
            dish = self._citations.dish(row - 1, allowance) if row else None
            if not (allowed[to] and advisable[to]) or (row and not dish):
                return []
            entry = Entry(foods[to], score, REASONS[reason], food, None, None, together, lift)
            entry.parts, entry.titles, entry.dish = tuple(parts), titles, dish
            if entry.reason is Reason.REVERSE:
                if not (via and allowed[via - 1]):
                    return []
                entry.via, entry.kinship = foods[via - 1], kinship_of(food, foods[via - 1])
            entries.append(entry)
        return entries

    def holds(self, food: Ingredient, partner: Ingredient) -> bool:
        """On evidence of its own."""
        cells = self._cells[food.index]
        return partner.index in cells["to"][(cells["score"] > 0) & (cells["via"] == 0)]


def as_cells(entries: Iterable[Entry], dish_rows: Mapping[int, int]) -> list[tuple[float, ...]]:
    """`dish_rows` gives each dish's row by its key."""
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
            dish_rows[entry.dish.key] + 1 if entry.dish else 0,
        )
        for entry in entries
    ]
