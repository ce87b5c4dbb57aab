"""What the build has worked out for each ingredient: its partners by course, and its surprises."""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from engine.counts import Integers, Scores, span
from engine.model import Model

WHOLE = 255  # a share of 1, in a byte
SURPRISES = "surprises"


class Rating(Struct, frozen=True):
    score: float
    forward: float  # the share of the score that this pass gave
    reverse: float
    lender: int | None  # the relative that it is borrowed from, if it has no evidence of its own

    def parts_of(self, score: float) -> tuple[float, float, float]:
        """What recipes, the forward and the reverse pass gave."""
        forward, reverse = score * self.forward, score * self.reverse
        return max(score - forward - reverse, 0), forward, reverse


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

    def add_to(self, scores: Scores, index: int, weight: float) -> None:
        places = span(self.ends, index)
        scores[self.to[places].astype(np.intp)] += self.score[places] * np.float32(weight)

    def find(self, index: int, partner: int) -> Rating | None:
        ends, to = self.ends, self.to.data
        end = ends.item(index)
        at = bisect_left(to, partner, ends.item(index - 1) if index else 0, end)
        if at == end or to[at] != partner:
            return None
        lender = self.lender.item(at)
        return Rating(
            self.score.item(at),
            self.forward.item(at) / WHOLE,
            self.reverse.item(at) / WHOLE,
            lender - 1 if lender else None,
        )
