"""How welcome a borrowed partner is in the cuisines that a food comes from."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from engine.build.counts.counting import Recipes
from engine.build.sparse_rows import cells_of, with_values
from engine.counts import Scores

CLASSIC_AS_RECIPES = 5
ANYWHERE = 1  # recipes of no cuisine in particular, granted to every food


class Origins(NamedTuple):
    """Each is ingredients × cuisines. The first column is for none, where all are at home."""

    shares: Scores
    at_home: Scores  # from 0 to 1

    def weigh(self, borrowed: sparse.csr_array, least: float = 0) -> sparse.csr_array:
        """Branston pickle is a chutney, but has no use for chutney's chaat masala."""
        foods, answers = cells_of(borrowed)
        by_cuisine = zip(self.shares.T, self.at_home.T, strict=True)
        welcome = sum(shares[foods] * at_home[answers] for shares, at_home in by_cuisine)
        return with_values(borrowed, borrowed.data * welcome * (welcome >= least))


def origins_of(recipes: Recipes) -> Origins:
    cuisines = int(recipes.cuisine.max(initial=0)) + 1
    written, classics = (
        recipes.foods.totals(np.flatnonzero(rows), recipes.cuisine, cuisines)
        for rows in (~recipes.is_classic, recipes.is_classic)
    )
    uses = (written + CLASSIC_AS_RECIPES * classics).astype(np.float32)
    by_chance = np.outer(uses.sum(axis=1), uses.sum(axis=0) / max(uses.sum(), 1))
    at_home = np.minimum((uses + 1) / (by_chance + 1), 1) ** 2
    at_home[:, 0] = 1
    uses[:, 0] += ANYWHERE
    return Origins(uses / uses.sum(axis=1, keepdims=True), at_home)
