"""What the build has worked out for each ingredient: its partners by course, and its surprises."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from engine.counts import Integers, Scores, span
from engine.knowledge.lexicon import Ingredient
from engine.model import Model

WHOLE = 255  # a share of 1, in a byte
SURPRISES = "surprises"


class Rating(Struct, frozen=True):
    lender: int | None  # the relative that it is borrowed from, if it has no evidence of its own


class Ratings(NamedTuple):
    """A row per ingredient, the rows end to end. Within a row, `to` ascends."""

    ends: Integers
    to: Integers
    score: NDArray[np.float16]
    forward: Integers  # out of WHOLE
    reverse: Integers
    lender: Integers  # 1 + its index, or 0

    @classmethod
    def of(cls, model: Model, name: str, size: int) -> "Ratings":
        stored = model.table(name, cls)
        return stored._replace(ends=np.pad(stored.ends, (0, size - len(stored.ends)), "edge"))

    def rows(self, foods: Sequence[Ingredient]) -> Scores:
        """Return a row for each food, with every ingredient's score."""
        return self._spread(foods, self.score)

    def reverse_rows(self, foods: Sequence[Ingredient]) -> Scores:
        """Return the same rows, with only what the reverse pass gave."""
        return self.rows(foods) * self._spread(foods, self.reverse) / np.float32(WHOLE)

    def _spread(self, foods: Sequence[Ingredient], values: NDArray[Any]) -> Scores:
        rows = np.zeros((len(foods), len(self.ends)), dtype=np.float32)
        for row, food in zip(rows, foods, strict=True):
            places = span(self.ends, food.index)
            row[self.to[places]] = values[places]
        return rows

    def find(self, index: int, partner: int) -> Rating | None:
        places = span(self.ends, index)
        at = places.start + int(self.to[places].searchsorted(partner))
        if at == places.stop or self.to[at] != partner:
            return None
        return Rating(int(self.lender[at]) - 1 if self.lender[at] else None)
