"""Leaning an ingredient's ratings towards one cuisine."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.counts import PairCounts
from engine.knowledge.lexicon import Lexicon
from engine.ranking.association import strength
from engine.ranking.passes import Scores

HALF_TRUST = 20  # recipes at which the cuisine's own count as much as all the others
THIN = 30


class Pantry(NamedTuple):
    group: int
    used: NDArray[np.intp]  # the ingredients worth advising in it
    usual_share: NDArray[np.float64]  # of those, in labelled recipes of any cuisine
    fit: Scores  # how much at home each ingredient is: 0 to 1.5


class Cuisines:
    def __init__(self, counts: PairCounts, lexicon: Lexicon) -> None:
        self.counts = counts
        self._advisable = lexicon.advisable
        self._pantry = cache(self._stock_pantry)

    def recipes(self, cuisine: str, index: int) -> int:
        return int(self.counts.totals[self._pantry(cuisine).group, index])

    def together(self, cuisine: str, a: NDArray[np.intp], b: NDArray[np.intp]) -> NDArray[np.int32]:
        return self.counts.together(self._pantry(cuisine).group, a, b)

    def lean(self, parts: Scores, cuisine: str, index: int) -> Scores:
        """Reweights the parts in place. Returns the cuisine's own share of the first part."""
        pantry, recipes = self._pantry(cuisine), self.recipes(cuisine, index)
        trust = recipes / (recipes + HALF_TRUST)
        together = self.counts.together(pantry.group, index, pantry.used)
        association = strength(together, recipes * pantry.usual_share)
        own = np.zeros(parts.shape[1], dtype=np.float32)
        if association.any():
            own[pantry.used] = association * (1.5 * trust / np.sort(association)[-10:].mean())
        parts *= pantry.fit * np.float32(1 - 0.8 * trust)
        parts[0] += own
        return own

    def fit(self, cuisine: str) -> Scores:
        return self._pantry(cuisine).fit

    def _stock_pantry(self, cuisine: str) -> Pantry:
        group, totals = self.counts.groups.index(cuisine), self.counts.totals
        usual_share = totals.sum(axis=0) / max(self.counts.recipes.sum(), 1)
        lift = (totals[group] + 0.2) / (usual_share * self.counts.recipes[group] + 2)
        used = np.flatnonzero(self._advisable & (totals[group] >= 2))
        fit = np.minimum(lift**0.8, 1.5).astype(np.float32)
        return Pantry(group, used, usual_share[used], fit)
