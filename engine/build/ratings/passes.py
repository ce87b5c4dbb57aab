"""The reverse pass of the default method, taken for all ingredients at once."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from engine.build.ratings.origins import Origins
from engine.build.ratings.parts import Parts
from engine.build.ratings.relatives import Kin
from engine.build.sparse_rows import (
    TINY,
    as_sparse,
    best_of,
    cells_of,
    row_maxima,
    times_columns,
    times_rows,
    values_at,
    with_values,
)
from engine.counts import Scores

LENT = 80  # partners that a relative lends
LENT_FROM_AFAR = 6
FOREIGN = 0.5  # a partner that is less at home with the food is not borrowed from afar
ACCORD = 3  # a partner of one lender in two keeps 1/2 to this power


class Paths(NamedTuple):
    neighbours: sparse.csr_array  # by use and by flavour
    kin: Kin  # by the lexicon
    origins: Origins


def take_passes(own: sparse.csr_array, paths: Paths, ceiling: Scores) -> Parts:
    """Likeness is weak evidence, so it only reweighs answers that have evidence of their own.

    What is only borrowed stays under each ingredient's `ceiling`.
    """
    is_evidenced, lent = own > 0, best_of(own, LENT)
    forward = sparse.csr_array(own.shape, dtype=np.float32)  # it is taken when a list is asked for
    borrowed, lenders = borrow(lent, paths.kin, paths.origins)
    confirmed = borrowed * is_evidenced
    unconfirmed = borrowed - confirmed
    unconfirmed = times_rows(unconfirmed, np.minimum(ceiling / row_maxima(unconfirmed), 1))
    reverse = (paths.neighbours @ lent) * is_evidenced + confirmed + unconfirmed
    return Parts(own, forward, reverse, lenders - lenders * is_evidenced)


def borrow(
    partners: sparse.csr_array,
    kin: Kin,
    origins: Origins | None = None,
    from_afar: int = LENT_FROM_AFAR,
) -> tuple[sparse.csr_array, sparse.csr_array]:
    """Return what each food's kin lend it, and 1 + the index of the one that lends most."""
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
    """Return the partners that the lenders share, rather than one lender's favourites."""
    total = np.maximum(lenders.sum(axis=1), TINY)
    mean = (times_rows(lenders, 1 / total) @ partners.power(1 / ACCORD)).power(ACCORD)
    return times_rows(mean, total)
