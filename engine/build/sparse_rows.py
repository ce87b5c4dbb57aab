"""Working on sparse scores row by row, and turning them into the tables that the engine reads."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from engine.counts import Integers, Scores
from engine.knowledge.diets import Mask
from engine.model import Links

TINY = 1e-9  # stands in for 0 in a divisor

Numbers = NDArray[np.number[Any]]


def strongest(rows: Iterable[Mapping[int, float]], width: int) -> Links:
    """Keeps the best of each row. Spare places point at the row's own ingredient."""
    to, weight = [], []
    for index, row in enumerate(rows):
        # Rounded, and with ties by position, so that builds agree.
        best = sorted((-round(w, 6), other) for other, w in row.items() if w > 0)[:width]
        spare = width - len(best)
        to.append([other for _, other in best] + [index] * spare)
        weight.append([-w for w, _ in best] + [0] * spare)
    shape = len(to), width
    return Links(np.array(to, np.int32).reshape(shape), np.array(weight, np.float32).reshape(shape))


def rows_of(scores: sparse.csr_array) -> Iterator[dict[int, float]]:
    for start, end in pairwise(scores.indptr):
        others, values = scores.indices[start:end], scores.data[start:end]
        yield dict(zip(others.tolist(), values.tolist(), strict=True))


def row_of(links: Links, index: int) -> dict[int, float]:
    pairs = zip(links.to[index].tolist(), links.weight[index].tolist(), strict=True)
    return {other: weight for other, weight in pairs if weight > 0}


def as_sparse(links: Links) -> sparse.csr_array:
    size, width = links.to.shape
    cells = np.repeat(np.arange(size, dtype=np.int32), width), links.to.ravel()
    return sparse.csr_array((links.weight.ravel(), cells), (size, size))


def cells_of(scores: sparse.csr_array) -> tuple[Integers, Integers]:
    """The row and the column of each stored value."""
    rows = np.repeat(np.arange(scores.shape[0], dtype=np.int32), np.diff(scores.indptr))
    return rows, scores.indices


def with_values(scores: sparse.csr_array, values: Numbers) -> sparse.csr_array:
    """The same cells with other values; those of 0 are dropped."""
    cells = values.astype(np.float32), scores.indices.copy(), scores.indptr.copy()
    changed = sparse.csr_array(cells, scores.shape)
    changed.eliminate_zeros()
    return changed


def values_at(scores: sparse.csr_array, cells: tuple[Integers, Integers]) -> Scores:
    if not len(cells[0]):
        return np.zeros(0, dtype=np.float32)
    scores.sum_duplicates()  # sorted rows are searched, not scanned
    values: Scores = scores[cells]
    return values


def times_rows(scores: sparse.csr_array, factors: Numbers) -> sparse.csr_array:
    return with_values(scores, scores.data * np.repeat(factors, np.diff(scores.indptr)))


def times_columns(scores: sparse.csr_array, factors: Numbers | Mask) -> sparse.csr_array:
    return with_values(scores, scores.data * factors[scores.indices])


def best_of(scores: sparse.csr_array, count: int) -> sparse.csr_array:
    """Each row's best, and any that tie with the last of those."""
    kept = scores.data.copy()
    for start, end in pairwise(scores.indptr.tolist()):
        if end - start > count:
            row = kept[start:end]
            row[row < np.partition(row, -count)[-count]] = 0
    return with_values(scores, kept)


def mean_of_best(scores: sparse.csr_array, count: int) -> Scores:
    """Of fewer, where a row has fewer."""
    best = best_of(scores, count)
    means: Scores = (best.sum(axis=1) / np.maximum(np.diff(best.indptr), 1)).astype(np.float32)
    return means


def row_maxima(scores: sparse.csr_array) -> Scores:
    """Never 0, so that they can be divided by."""
    maxima: Scores = np.maximum(scores.max(axis=1).toarray(), TINY)
    return maxima
