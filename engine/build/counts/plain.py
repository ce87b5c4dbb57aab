"""The two tables of the plain method."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from engine.build.sparse_rows import best_of, cells_of, rows_of, strongest, with_values
from engine.counts import Integers
from engine.knowledge.diets import Mask
from engine.model import Links
from engine.ranking.association import pmi
from engine.ranking.plain import FORWARD_PARTNERS

ROWS_AT_ONCE = 100  # all at once would take 70 MB, beside a running bot


def plain_partners(pairs: sparse.csr_array, totals: Integers, is_food: Mask) -> Links:
    """Each ingredient's ten partners of highest PMI, all sources taken as one."""
    weights = is_food.astype(np.float64)
    mentions, all_pairs = totals[is_food].sum(), weights @ (pairs @ weights) / 2

    def best_rows() -> Iterator[dict[int, float]]:
        for start in range(0, pairs.shape[0], ROWS_AT_ONCE):
            some = pairs[start : start + ROWS_AT_ONCE]
            rows, columns = cells_of(some)
            together = some.data * weights[columns]
            values = pmi(together, totals[rows + start], totals[columns], mentions, all_pairs)
            yield from rows_of(best_of(with_values(some, values), FORWARD_PARTNERS))

    return strongest(best_rows(), FORWARD_PARTNERS)
