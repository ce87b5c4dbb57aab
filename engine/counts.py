"""Sparse tables of ingredients by ingredients, in the compact arrays that a model stores."""

from bisect import bisect_left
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
    """One number per pair, whichever way round, and however many ingredients there are."""
    lower, higher = np.minimum(a, b).astype(np.uint32), np.maximum(a, b).astype(np.uint32)
    keys: NDArray[np.uint32] = lower << np.uint32(INDEX_BITS) | higher
    return keys


def _pair_key(a: int, b: int) -> int:
    return a << INDEX_BITS | b if a < b else b << INDEX_BITS | a


class Pairs(NamedTuple):
    """How many recipes hold each pair."""

    keys: NDArray[np.uint32]  # sorted
    counts: Integers

    def one(self, a: int, b: int) -> int:
        """For a few pairs, this is quicker than `many`."""
        key, keys = _pair_key(a, b), self.keys.data
        at = bisect_left(keys, key)
        return self.counts.item(at) if at < len(keys) and keys[at] == key else 0

    def many(self, a: ArrayLike, b: ArrayLike) -> Integers:
        """The arguments broadcast against each other."""
        return self.by_keys(pair_keys(a, b))

    def by_keys(self, wanted: NDArray[np.uint32]) -> Integers:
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
        """Read on first use, as a ready list brings its own counts."""
        return self._table("pairs")

    @cached_property
    def titles(self) -> Pairs:
        """Of recipes whose title names both."""
        return self._table("titles")

    def counts(self, pairs: list[tuple[int, int]]) -> Iterator[tuple[int, float, int]]:
        """For each pair: the recipes with both, what chance predicts, and the titles with both."""
        if not pairs:
            return iter(())
        keys = np.array([_pair_key(a, b) for a, b in pairs], dtype=np.uint32)
        by_chance = self.by_chance(*zip(*pairs, strict=True))
        columns = self.pairs.by_keys(keys), by_chance, self.titles.by_keys(keys)
        return zip(*[column.tolist() for column in columns], strict=True)

    def by_chance(self, a: Indices, b: Indices) -> Scores:
        """Worked out source by source, as a source that lacks a word is no evidence against it."""
        expected: Scores = np.vecdot(self._totals.take(a, 0), self._shares.take(b, 0))
        return expected


def span(ends: Integers, row: int) -> slice:
    """A row's places, in a table whose rows lie end to end."""
    return slice(ends.item(row - 1) if row else 0, ends.item(row))


def spans(ends: Integers, rows: Integers) -> NDArray[np.intp]:
    """The places of all these rows, one row after another."""
    stops = ends.take(rows).astype(np.intp)
    lengths = stops - ends.take(rows - 1) * (rows > 0)
    places: NDArray[np.intp] = (stops - lengths.cumsum()).repeat(lengths)
    places += np.arange(len(places))
    return places
