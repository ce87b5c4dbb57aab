"""Pairs so common in one of the operator's files that each leads the other's list."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from scipy import sparse

HOUSE_RECIPES = 30
HOUSE_SHARE = 0.03


def house_pairs(collections: Iterable[sparse.csr_array]) -> Counter[tuple[int, int]]:
    """The recipes that hold each house pair, by the ingredients' indices in either order.

    Each collection is recipes × ingredients.
    """
    pairs: Counter[tuple[int, int]] = Counter()
    for held in collections:
        enough = max(HOUSE_RECIPES, HOUSE_SHARE * held.shape[0])
        common = np.flatnonzero(np.bincount(held.indices) >= enough)
        if len(common) > 1:
            held = held[:, common].astype(np.int32)
            together = (held.T @ held).toarray()
            for a, b in np.argwhere(together >= enough):
                if a != b:
                    pairs[common.item(a), common.item(b)] += together.item(a, b)
    return pairs
