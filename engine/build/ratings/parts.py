"""Ratings as what each pass adds to them, and as the arrays that a model stores."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from engine.build.sparse_rows import (
    best_of,
    cells_of,
    row_maxima,
    times_rows,
    values_at,
    with_values,
)
from engine.counts import Integers, Scores
from engine.knowledge.diets import Mask
from engine.ranking.ratings import WHOLE, Ratings

DEPTH = 200  # ratings kept per ingredient and course
FAINT = 0.01  # a rating that is less, beside its row's best, is not kept


class Parts(NamedTuple):
    """Each is ingredients × answers."""

    own: sparse.csr_array
    forward: sparse.csr_array
    reverse: sparse.csr_array
    lenders: sparse.csr_array  # 1 + the relative's index, where `own` has nothing

    @property
    def total(self) -> sparse.csr_array:
        return self.own + self.forward + self.reverse


def as_ratings(parts: Parts, scores: sparse.csr_array, depth: int = DEPTH) -> Ratings:
    """`scores` are the parts' total, as finally weighted."""
    kept = best_of(scores, depth) * (times_rows(scores, 1 / row_maxima(scores)) >= FAINT)
    kept.sum_duplicates()
    cells = cells_of(kept)
    total: Scores = values_at(parts.total, cells)
    forward, reverse = (
        np.rint(values_at(part, cells) / total * WHOLE).astype(np.uint8)
        for part in (parts.forward, parts.reverse)
    )
    lenders = values_at(parts.lenders, cells).astype(np.uint16)
    return Ratings(
        kept.indptr[1:], kept.indices, kept.data.astype(np.float16), forward, reverse, lenders
    )


def as_parts(ratings: Ratings) -> Parts:
    """The inverse of `as_ratings`."""
    size = len(ratings.ends)
    ends = np.concatenate([[0], ratings.ends]).astype(np.int32)
    cells = ratings.score.astype(np.float32), ratings.to.astype(np.int32), ends
    scores = sparse.csr_array(cells, (size, size))
    forward, reverse = ratings.forward / WHOLE, ratings.reverse / WHOLE
    shares = np.maximum(1 - forward - reverse, 0), forward, reverse
    own, forward, reverse = (with_values(scores, scores.data * share) for share in shares)
    return Parts(own, forward, reverse, with_values(scores, ratings.lender.astype(np.float32)))


def with_rows(stored: Ratings, fresh: Ratings, is_fresh: Mask) -> Ratings:
    """`fresh` has the rows that are marked, and no others."""
    is_kept = ~is_fresh[_row_of_each(stored)]
    rows = np.concatenate([_row_of_each(stored)[is_kept], _row_of_each(fresh)])
    order = rows.argsort(kind="stable")
    columns: list[Any] = [
        np.concatenate([old[is_kept], new])[order]
        for old, new in zip(stored[1:], fresh[1:], strict=True)
    ]
    return Ratings(np.bincount(rows, minlength=len(is_fresh)).cumsum(), *columns)


def _row_of_each(ratings: Ratings) -> Integers:
    sizes = np.ediff1d(ratings.ends.astype(np.intp), to_begin=ratings.ends[0])
    return np.repeat(np.arange(len(sizes), dtype=np.uint16), sizes)
