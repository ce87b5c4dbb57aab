"""Which ingredients are alike: in flavour, and in how recipes use them."""

from collections import defaultdict
from heapq import nlargest

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.neighbors import NearestNeighbors

from engine.build.links import row_of
from engine.knowledge.lexicon import Lexicon
from engine.model import Model

Neighbours = list[dict[int, float]]  # per ingredient: other -> similarity, nearest first

PER_PROFILE = 8  # thousands may borrow one profile; only its best-known holders are neighbours


def by_flavour(
    model: Model, lexicon: Lexicon, recipes: NDArray[np.int64], min_compounds: int = 1
) -> Neighbours:
    """Profiles of one or two compounds make unrelated foods identical, hence the minimum."""
    profiles = {name: at for at, name in enumerate(model.json("flavour")["profiles"])}
    sizes, nearest = model.arrays["flavour.shared"].diagonal(), model.links("flavour.neighbours")
    holders = defaultdict(list)
    for ingredient in lexicon.ingredients:
        if ingredient.profile and sizes[profiles[ingredient.profile]] >= min_compounds:
            holders[profiles[ingredient.profile]].append(ingredient.index)
    known = {at: nlargest(PER_PROFILE, held, recipes.__getitem__) for at, held in holders.items()}
    neighbours: Neighbours = [{} for _ in lexicon.ingredients]
    for profile, indices in holders.items():
        near = {profile: 1.0} | row_of(nearest, profile)
        others = {other: weight for at, weight in near.items() for other in known.get(at, ())}
        for index in indices:
            neighbours[index] = {other: w for other, w in others.items() if other != index}
    return neighbours


def by_use(association: sparse.csr_array, candidates: NDArray[np.bool_], count: int) -> Neighbours:
    """The cosine between rows of association: alike are those with the same partners."""
    neighbours: Neighbours = [{} for _ in range(association.shape[0])]
    known, used = np.flatnonzero(candidates), np.flatnonzero(np.diff(association.indptr))
    if not len(known) or not len(used):
        return neighbours
    rows = association.sqrt()
    search = NearestNeighbors(metric="cosine").fit(rows[known])
    distances, found = search.kneighbors(rows[used], min(count + 1, len(known)))
    for index, others, similarities in zip(used, known[found], 1 - distances, strict=True):
        pairs = zip(others.tolist(), similarities.round(4).tolist(), strict=True)
        neighbours[index] = {other: w for other, w in pairs if other != index and w > 0}
    return neighbours
