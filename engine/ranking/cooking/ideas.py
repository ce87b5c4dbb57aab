"""The kinds of dish that recipes with some foods turn out to be."""

from collections.abc import Sequence

import numpy as np

from engine.counts import Integers, Scores
from engine.knowledge.lexicon import Ingredient

PRIOR_RECIPES = 30  # a food is taken to have been seen as often, in the usual mix of kinds
INDEPENDENT_FOODS = 4  # more foods than this repeat each other's evidence
UNUSED_CHANCE = 0.5  # that a dish leaves out a food of a long list
FEW = 4
MOST_FOODS = 50  # of a longer list, a sample says as much


class Ideas:
    """Naive Bayes, on the recipes whose title names a kind of dish."""

    def __init__(self, totals: Integers, sizes: Integers) -> None:
        """`totals` is ingredients × kinds, and `sizes` gives each kind's recipes."""
        self._totals = totals
        self.usual = ((sizes + 1) / (sizes + 1).sum()).astype(np.float32)

    def chances(self, foods: Sequence[Ingredient]) -> Scores:
        """Per kind; they sum to 1."""
        foods = foods[:: len(foods) // MOST_FOODS + 1]
        seen = self._totals[[food.index for food in foods]].astype(np.float32)
        expected = seen.sum(axis=1, keepdims=True) + PRIOR_RECIPES
        lifts = (seen / self.usual + PRIOR_RECIPES) / expected
        unused = UNUSED_CHANCE * (1 - FEW / max(len(foods), FEW))
        evidence = np.log(unused + (1 - unused) * lifts).sum(axis=0)
        evidence *= (INDEPENDENT_FOODS / max(len(foods), INDEPENDENT_FOODS)) ** 0.5
        odds: Scores = self.usual * np.exp(evidence - evidence.max())
        odds /= odds.sum()
        return odds
