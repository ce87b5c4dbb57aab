"""Which ingredients are alike: in flavour, and in how recipes use them."""

from collections import defaultdict
from heapq import nlargest

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from engine.build.sparse_rows import TINY, best_of, row_of, rows_of, strongest, times_rows
from engine.knowledge.diets import Mask
from engine.knowledge.lexicon import Lexicon
from engine.model import Links, Model

Neighbours = list[dict[int, float]]  # per ingredient: other -> similarity, nearest first

PER_PROFILE = 8  # thousands may borrow one profile; only its best-known holders are neighbours


def by_flavour(
    model: Model, lexicon: Lexicon, fame: NDArray[np.number], min_compounds: int = 1
) -> Neighbours:
    """Profiles of one or two compounds make unrelated foods identical, hence the minimum."""
    profiles = {name: at for at, name in enumerate(model.json("flavour")["profiles"])}
    sizes = model.arrays["flavour.shared"].diagonal()
    nearest = model.table("flavour.neighbours", Links)
    holders = defaultdict(list)
    for ingredient in lexicon.ingredients:
        if ingredient.profile in profiles and sizes[profiles[ingredient.profile]] >= min_compounds:
            holders[profiles[ingredient.profile]].append(ingredient.index)
    known = {at: nlargest(PER_PROFILE, held, fame.__getitem__) for at, held in holders.items()}
    neighbours: Neighbours = [{} for _ in lexicon.ingredients]
    for profile, indices in holders.items():
        near = {profile: 1.0} | row_of(nearest, profile)
        others = {other: weight for at, weight in near.items() for other in known.get(at, ())}
        for index in indices:
            neighbours[index] = {other: w for other, w in others.items() if other != index}
    return neighbours


def by_use(partners: sparse.csr_array, candidates: Mask, count: int) -> Links:
    """The cosine between rows of partners: alike are those that have the same ones."""
    rows = partners.sqrt()
    rows = times_rows(rows, 1 / np.maximum(np.sqrt(partners.sum(axis=1)), TINY)).toarray()
    cosines = rows @ rows.T * candidates
    np.fill_diagonal(cosines, 0)
    return strongest(rows_of(best_of(sparse.csr_array(cosines), count)), count)
