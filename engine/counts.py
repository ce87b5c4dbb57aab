"""How many recipes hold each pair of ingredients, per source or per cuisine."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Integers = NDArray[np.integer[Any]]  # of whichever width is enough


@dataclass(frozen=True)
class PairCounts:
    """A sparse table. An ingredient paired with itself gives its own total."""

    size: int  # ingredients
    groups: list[str]
    recipes: NDArray[np.int64]  # per group
    keys: Integers  # sorted; (group × size + lower index) × size + higher index
    counts: Integers

    def together(self, group: ArrayLike, a: ArrayLike, b: ArrayLike) -> NDArray[np.int32]:
        """The arguments broadcast against each other."""
        wanted = (np.multiply(group, self.size) + np.minimum(a, b)) * self.size + np.maximum(a, b)
        if not len(self.keys):
            return np.zeros(np.shape(wanted), dtype=np.int32)
        at = self.keys.searchsorted(wanted.astype(self.keys.dtype))
        is_held = self.keys.take(at, mode="clip") == wanted
        found: NDArray[np.int32] = np.multiply(
            self.counts.take(at, mode="clip"), is_held, dtype=np.int32
        )
        return found

    @cached_property
    def every_group(self) -> NDArray[np.intp]:
        """As a column, so that a look-up gives one row per group."""
        return np.arange(len(self.groups))[:, None]

    @cached_property
    def totals(self) -> NDArray[np.int32]:
        """Groups × ingredients."""
        everything = np.arange(self.size)
        return self.together(self.every_group, everything, everything)

    @cached_property
    def shares(self) -> NDArray[np.float64]:
        """The share of each group's recipes that holds each ingredient."""
        return self.totals / np.maximum(self.recipes, 1)[:, None]


class Corpus:
    """All sources as one: what the evidence in an answer is counted from."""

    def __init__(self, pairs: PairCounts, totals: Integers, shares: NDArray[np.float64]) -> None:
        """`totals` and `shares` are by source, as in `PairCounts`."""
        self._pairs = pairs
        self._totals = totals.T.astype(np.float64)
        self._shares = shares.T.copy()
        self.recipes: NDArray[np.int32] = pairs.totals[0]  # per ingredient
        self.size = int(pairs.recipes[0])

    def together(self, a: ArrayLike, b: ArrayLike) -> NDArray[np.int32]:
        return self._pairs.together(0, a, b)

    def by_chance(self, a: ArrayLike, b: ArrayLike) -> NDArray[np.float64]:
        """Worked out source by source, as a source that lacks a word is no evidence against it."""
        expected: NDArray[np.float64] = np.vecdot(
            self._totals[np.asarray(a)], self._shares[np.asarray(b)]
        )
        return expected
