"""How many recipes hold each pair of ingredients, per source or per cuisine."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True)
class PairCounts:
    """A sparse table. An ingredient paired with itself gives its own total."""

    size: int  # ingredients
    groups: list[str]
    recipes: NDArray[np.int64]  # per group
    keys: NDArray[np.int64]  # sorted; (group × size + lower index) × size + higher index
    counts: NDArray[np.int32]

    def together(self, group: ArrayLike, a: ArrayLike, b: ArrayLike) -> NDArray[np.int32]:
        """The arguments broadcast against each other."""
        wanted = (np.multiply(group, self.size) + np.minimum(a, b)) * self.size + np.maximum(a, b)
        if not len(self.keys):
            return np.zeros(np.shape(wanted), dtype=np.int32)
        at = self.keys.searchsorted(wanted)
        found: NDArray[np.int32] = self.counts.take(at, mode="clip") * (
            self.keys.take(at, mode="clip") == wanted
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

    def by_chance(self, a: ArrayLike, b: ArrayLike) -> NDArray[np.float64]:
        """A row per group, as a source that lacks a word is no evidence against it."""
        expected: NDArray[np.float64] = self.totals.take(np.atleast_1d(a), 1) * self.shares.take(
            np.atleast_1d(b), 1
        )
        return expected
