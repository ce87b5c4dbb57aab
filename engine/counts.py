"""Sparse tables of ingredients by ingredients, in the compact arrays that a model stores."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Integers = NDArray[np.integer[Any]]  # of whichever width is enough
Scores = NDArray[np.float32]
Indices = int | Sequence[int] | Integers

INDEX_BITS = 16


def pair_keys(a: ArrayLike, b: ArrayLike) -> NDArray[np.uint32]:
    """Return one number per pair, the same whichever way round."""
    lower, higher = np.minimum(a, b).astype(np.uint32), np.maximum(a, b).astype(np.uint32)
    keys: NDArray[np.uint32] = lower << np.uint32(INDEX_BITS) | higher
    return keys


class Pairs(NamedTuple):
    """How many recipes hold each pair."""

    keys: NDArray[np.uint32]  # sorted
    counts: Integers

    def one(self, a: int, b: int) -> int:
        return int(self.many(a, b))

    def many(self, a: ArrayLike, b: ArrayLike) -> Integers:
        """Return the count of each pair. The arguments broadcast against each other."""
        wanted = pair_keys(a, b)
        if not len(self.keys):
            return np.zeros_like(wanted)
        at = self.keys.searchsorted(wanted)
        found: Integers = self.counts.take(at, mode="clip") * (
            self.keys.take(at, mode="clip") == wanted
        )
        return found


class Corpus:
    """All sources as one: what every count in an answer comes from. It holds no repertoire."""

    def __init__(self, table: Callable[[str], Pairs], totals: Integers, sizes: Integers) -> None:
        """`totals` is ingredients × sources, and `sizes` gives each source's recipes."""
        self._table = table
        self._totals = totals.astype(np.float32)
        self._shares = self._totals / np.maximum(sizes, 1).astype(np.float32)
        self.recipes: NDArray[np.int64] = totals.sum(axis=1, dtype=np.int64)  # per ingredient
        self.size = int(sizes.sum())

    @cached_property
    def pairs(self) -> Pairs:
        """The recipes that hold each pair."""
        return self._table("pairs")

    @cached_property
    def titles(self) -> Pairs:
        """The recipes whose title names both of a pair."""
        return self._table("titles")

    def counts(self, pairs: list[tuple[int, int]]) -> Iterator[tuple[int, float, int]]:
        """Give each pair's recipes, the number that chance predicts, and its titles."""
        if not pairs:
            return iter(())
        a, b = zip(*pairs, strict=True)
        columns = self.pairs.many(a, b), self.by_chance(a, b), self.titles.many(a, b)
        return zip(*[column.tolist() for column in columns], strict=True)

    def by_chance(self, a: Indices, b: Indices) -> Scores:
        """Predict counts source by source, as one that lacks a word is no evidence against it."""
        expected: Scores = np.vecdot(self._totals.take(a, 0), self._shares.take(b, 0))
        return expected


def span(ends: Integers, row: int) -> slice:
    """Return a row's places, in a table whose rows lie end to end."""
    return slice(ends.item(row - 1) if row else 0, ends.item(row))


def spans(ends: Integers, rows: Integers) -> NDArray[np.intp]:
    """Return the places of all these rows, one row after another."""
    stops = ends.take(rows).astype(np.intp)
    lengths = stops - ends.take(rows - 1) * (rows > 0)
    places: NDArray[np.intp] = (stops - lengths.cumsum()).repeat(lengths)
    places += np.arange(len(places))
    return places
