"""The forward and the reverse pass of the default method, taken for all ingredients at once."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from engine.build.links import (
    as_sparse,
    best_of,
    cells_of,
    times_columns,
    times_rows,
    values_at,
    with_values,
)
from engine.build.origins import Origins
from engine.build.relatives import Kin
from engine.counts import Integers, Scores
from engine.knowledge.diets import Mask
from engine.ranking.plain import FORWARD_PARTNERS
from engine.ranking.ratings import WHOLE, Ratings

LENT = 80  # partners that a relative lends
LENT_FROM_AFAR = 6
FOREIGN = 0.5  # a partner that is less at home with the food is not borrowed from afar
ACCORD = 3  # a partner of one lender in two keeps 1/2 to this power
DEPTH = 200  # ratings kept per ingredient and course
FAINT = 0.01  # a rating that is less, beside its row's best, is not kept


class Paths(NamedTuple):
    lookalikes: sparse.csr_array  # the forward pass: what tastes like a partner
    neighbours: sparse.csr_array  # the reverse pass, by use and by flavour
    kin: Kin  # the reverse pass, by the lexicon
    origins: Origins


class Parts(NamedTuple):
    """Each is ingredients × answers."""

    own: sparse.csr_array
    forward: sparse.csr_array
    reverse: sparse.csr_array
    lenders: sparse.csr_array  # 1 + the relative's index, where `own` has nothing

    @property
    def total(self) -> sparse.csr_array:
        return self.own + self.forward + self.reverse


def take_passes(own: sparse.csr_array, paths: Paths, ceiling: Scores) -> Parts:
    """Likeness is weak evidence, so it only reweighs answers that have evidence of their own.

    What is only borrowed stays under each ingredient's `ceiling`.
    """
    is_evidenced, lent = own > 0, best_of(own, LENT)
    forward = best_of(own, FORWARD_PARTNERS) @ paths.lookalikes
    borrowed, lenders = borrow(lent, paths.kin, paths.origins)
    confirmed = borrowed * is_evidenced
    unconfirmed = borrowed - confirmed
    unconfirmed = times_rows(unconfirmed, np.minimum(ceiling / _best(unconfirmed), 1))
    reverse = (paths.neighbours @ lent) * is_evidenced + confirmed + unconfirmed
    return Parts(own, forward * is_evidenced, reverse, lenders - lenders * is_evidenced)


def borrow(
    partners: sparse.csr_array,
    kin: Kin,
    origins: Origins | None = None,
    from_afar: int = LENT_FROM_AFAR,
) -> tuple[sparse.csr_array, sparse.csr_array]:
    """What each ingredient's kin lend it, and 1 + the index of the one that lends most."""
    partners = times_columns(partners, kin.lendable)
    near = as_sparse(kin.wider) @ partners
    far = best_of(_agreed(partners, as_sparse(kin.distant)), 2 * from_afar)
    if origins:
        near, far = origins.weigh(near), origins.weigh(far, FOREIGN)
    borrowed = near + best_of(far, from_afar)
    rows, columns = cells_of(borrowed)
    to, weight = map(np.hstack, zip(kin.wider, kin.distant, strict=True))
    shares = [
        w[rows] * values_at(partners, (o[rows], columns))
        for o, w in zip(to.T, weight.T, strict=True)
    ]
    return borrowed, with_values(borrowed, 1 + to[rows, np.argmax(shares, axis=0)])


def _agreed(partners: sparse.csr_array, lenders: sparse.csr_array) -> sparse.csr_array:
    """What marks a family: the partners that its members share, rather than one's favourites."""
    total = np.maximum(lenders.sum(axis=1), 1e-9)
    mean = (times_rows(lenders, 1 / total) @ partners.power(1 / ACCORD)).power(ACCORD)
    return times_rows(mean, total)


def as_ratings(parts: Parts, scores: sparse.csr_array, depth: int = DEPTH) -> Ratings:
    """`scores` are the parts' total, as finally weighted."""
    kept = best_of(scores, depth) * (times_rows(scores, 1 / _best(scores)) >= FAINT)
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


def _best(scores: sparse.csr_array) -> Scores:
    best: Scores = np.maximum(scores.max(axis=1).toarray(), 1e-9)
    return best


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
