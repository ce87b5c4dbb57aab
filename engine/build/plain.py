"""The two tables of the plain method."""

import numpy as np
from scipy import sparse

from engine.build.links import best_of, cells_of, rows_of, strongest, with_values
from engine.counts import Integers
from engine.knowledge.diets import Mask
from engine.model import Links
from engine.ranking.association import pmi
from engine.ranking.plain import FORWARD_PARTNERS


def plain_partners(pairs: sparse.csr_array, totals: Integers, is_food: Mask) -> Links:
    """Each ingredient's ten partners of highest PMI, all sources taken as one."""
    rows, columns = cells_of(pairs)
    together = (pairs.data * ((rows != columns) & is_food[columns])).astype(np.float64)
    mentions, all_pairs = totals[is_food].sum(), together[is_food[rows]].sum() / 2
    values = pmi(together, totals[rows], totals[columns], mentions, all_pairs)
    best = best_of(with_values(pairs, values.astype(np.float32)), FORWARD_PARTNERS)
    return strongest(rows_of(best), FORWARD_PARTNERS)
