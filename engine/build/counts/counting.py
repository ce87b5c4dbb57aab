"""Counting the pairs in recipes, and what chance would predict for them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from engine.build.counts.courses import settle_courses, settle_kinds
from engine.build.recipes.table import REPERTOIRE, RecipeTable
from engine.build.sparse_rows import cells_of, times_columns
from engine.counts import INDEX_BITS, Integers, Pairs, Scores, pair_keys
from engine.knowledge.diets import Mask
from engine.knowledge.dishes import COURSES
from engine.knowledge.lexicon import Lexicon
from engine.query import Course

CHUNK = 50_000  # recipes at a time, so that memory does not grow with their number


class Side(NamedTuple):
    """What of a recipe is counted: all its foods, or its headliners."""

    named: sparse.csr_array  # recipes × ingredients
    families: sparse.csr_array

    def of(self, rows: Integers) -> sparse.csr_array:
        """With a 1 for all that each of these recipes counts for."""
        held = self.named[rows] @ self.families
        held.data[:] = 1
        return held

    def totals(self, rows: Integers, group_of: Integers, groups: int) -> Integers:
        """Ingredients × groups: how many of these recipes hold each."""
        totals = np.zeros((self.named.shape[1], groups), dtype=np.int32)
        for some in chunks(rows):
            cells = np.ones(len(some), dtype=np.float32), (np.arange(len(some)), group_of[some])
            in_group = sparse.csr_array(cells, (len(some), groups))
            totals += (self.of(some).T @ in_group).toarray().astype(np.int32)
        return totals


@dataclass(frozen=True)
class Recipes:
    """A table whose courses and kinds are settled. The arrays have a value per recipe."""

    foods: Side
    headliners: Side
    sources: list[str]
    source: Integers
    course: Integers
    cuisine: Integers
    kind: Integers
    is_classic: Mask  # from the repertoire

    @classmethod
    def settled(
        cls, table: RecipeTable, lexicon: Lexicon, dish_kinds: dict[str, str], odds: Scores
    ) -> "Recipes":
        families = with_families(lexicon)
        foods = Side(table.foods.matrix(len(lexicon)), families)
        is_classic = table.source_of == table.sources.get(REPERTOIRE, -1)
        course = settle_courses(table, foods.named @ (families @ odds), is_classic)
        kind = table.labels("kind")
        return cls(
            foods,
            Side(table.headliners.matrix(len(lexicon)), families),
            list(table.sources),
            table.source_of,
            course,
            table.labels("cuisine"),
            np.where(is_classic, kind, settle_kinds(kind, course, dish_kinds)),
            is_classic,
        )

    @cached_property
    def pairs(self) -> dict[Course, sparse.csr_array]:
        """The recipes that hold each pair, without the repertoire."""
        return self._by_course(self.foods)

    @cached_property
    def title_pairs(self) -> dict[Course, sparse.csr_array]:
        return self._by_course(self.headliners)

    def _by_course(self, side: Side) -> dict[Course, sparse.csr_array]:
        return {
            course: together(side, side, np.flatnonzero((self.course == at) & ~self.is_classic))
            for at, course in enumerate(COURSES, 1)
        }


def with_families(lexicon: Lexicon) -> sparse.csr_array:
    """A recipe with shiitake is a recipe with mushroom too, and with a vegetable."""
    cells = [(i.index, wider.index) for i in lexicon.ingredients for wider in (i, *i.ancestors())]
    ones = np.ones(len(cells), dtype=np.float32)
    rows, columns = np.array(cells, dtype=np.int32).T
    return sparse.csr_array((ones, (rows, columns)), shape=(len(lexicon), len(lexicon)))


def chunks(rows: Integers) -> Iterator[Integers]:
    return (rows[start : start + CHUNK] for start in range(0, len(rows), CHUNK))


def together(
    first: Side, second: Side, rows: Integers, weights: Scores | None = None
) -> sparse.csr_array:
    """Ingredients × ingredients: the recipes with the one in `first` and the other in `second`."""
    counts = sparse.csr_array(first.families.shape, dtype=np.float32)
    for some in chunks(rows):
        left = first.of(some)
        right = left if second is first else second.of(some)
        if weights is not None:
            right = sparse.diags_array(weights[some]) @ right
        counts += left.T.tocsr() @ right
    return counts


def pairs_with(wanted: Mask, side: Side, rows: Integers) -> tuple[Pairs, Integers]:
    """Only the pairs that have a wanted ingredient, which is much less work; and each total."""
    counts = sparse.csr_array(side.families.shape, dtype=np.float32)
    totals = np.zeros(len(wanted), dtype=np.int64)
    for some in chunks(rows):
        held = side.of(some)
        counts += times_columns(held, wanted).T.tocsr() @ held
        totals += np.bincount(held.indices, minlength=len(totals))
    return as_pairs(counts + times_columns(counts, ~wanted).T), totals


def as_pairs(counts: sparse.csr_array) -> Pairs:
    """From a symmetric matrix, without its diagonal."""
    ordered = counts.T.tocsr()  # transposing puts each row in order, in linear time
    rows, columns = cells_of(ordered)
    upper = rows < columns
    return Pairs(pair_keys(rows[upper], columns[upper]), ordered.data[upper].astype(np.uint32))


def as_matrix(pairs: Pairs, size: int) -> sparse.csr_array:
    cells = np.divmod(pairs.keys.astype(np.int32), 1 << INDEX_BITS)
    upper = sparse.csr_array((pairs.counts.astype(np.float32), cells), (size, size))
    return upper + upper.T


def summed(first: Pairs, second: Pairs) -> Pairs:
    keys = np.concatenate([first.keys, second.keys])
    order = keys.argsort(kind="stable")
    starts: NDArray[np.intp] = np.flatnonzero(np.diff(keys[order], prepend=-1))
    counts = np.concatenate([first.counts, second.counts], dtype=np.uint32)[order]
    return Pairs(keys[order][starts], np.add.reduceat(counts, starts))
