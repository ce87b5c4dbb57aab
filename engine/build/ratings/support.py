"""Which pairs have evidence enough to be listed at all."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from engine.build.counts.counting import Recipes, as_matrix, together
from engine.build.ratings.appeal import basics
from engine.build.sparse_rows import best_of, cells_of, times_columns, times_rows, with_values
from engine.counts import Corpus, Scores
from engine.knowledge.lexicon import Lexicon

FEWEST_RECIPES = 3
DEVIATIONS = 1.5  # standard deviations above chance
MANY_RECIPES = 30  # these need not be above chance
FEWEST_TITLES = 2
FEWEST_DISHES = 2
# An ice cream has egg yolk whatever its flavour, so a basic needs more.
BASIC_RECIPES = 15
BASIC_DISHES = 3
DEFINING_BONUS = 1.5  # for defining a dish together, where nothing else is known of the food
THIN_PARTNERS = 3  # per food and course, so that no list spells out one dish


class Support(NamedTuple):
    """Each is ingredients × answers, true or false."""

    firm: sparse.csr_array
    thin: sparse.csr_array  # one dish holds both, and one of them defines it
    defining: sparse.csr_array  # both define a dish, and the answer is no basic
    in_classics: sparse.csr_array

    def applied(
        self, partners: sparse.csr_array, appeal: Scores, trust: Scores
    ) -> sparse.csr_array:
        """Those with support. What a rare food's dishes are about leads what they also hold."""
        best_thin = best_of(times_columns(partners * self.thin, appeal), THIN_PARTNERS) > 0
        lead = times_rows(partners * self.defining, DEFINING_BONUS * (1 - trust))
        return partners * (self.firm + best_thin) + lead


def support_of(recipes: Recipes, corpus: Corpus, lexicon: Lexicon) -> Support:
    classics, is_basic = np.flatnonzero(recipes.is_classic), basics(lexicon)
    pairs, titles = (as_matrix(p, len(lexicon)) for p in (corpus.pairs, corpus.titles))
    defining, beside, dishes = (
        together(asked, answer, classics)
        for asked, answer in (
            (recipes.headliners, recipes.headliners),
            (recipes.headliners, recipes.foods),
            (recipes.foods, recipes.foods),
        )
    )
    striking = _above_chance(pairs * (pairs >= FEWEST_RECIPES), corpus)
    chosen = (defining > 0) + (titles >= FEWEST_TITLES)
    often = (striking >= BASIC_RECIPES) + (beside >= BASIC_DISHES)
    repeated = (striking > 0) + (pairs >= MANY_RECIPES) + (dishes >= FEWEST_DISHES)
    firm = chosen + often + (times_columns(repeated, ~is_basic) > 0)
    once = times_columns(beside + beside.T.tocsr(), ~is_basic) > 0
    return Support(firm, once > firm, times_columns(defining, ~is_basic) > 0, dishes > 0)


def _above_chance(pairs: sparse.csr_array, corpus: Corpus) -> sparse.csr_array:
    chance = corpus.by_chance(*cells_of(pairs))
    return with_values(pairs, pairs.data * (pairs.data >= chance + DEVIATIONS * np.sqrt(chance)))
