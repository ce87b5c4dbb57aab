"""Leaning an ingredient's ratings towards a cuisine or a kind of dish."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import data
from engine.counts import Corpus, Integers, Pairs, Scores, span
from engine.knowledge.lexicon import Lexicon
from engine.knowledge.tables import cells, read_rows
from engine.model import Model
from engine.ranking.association import strength
from engine.ranking.weights import WEIGHTS

HALF_TRUST = 20  # recipes at which the context's own count as much as all the others
MOST_TRUST = 0.8
OWN_WEIGHT = 1.5
DISH_AS_RECIPES = 4
BEST_FIT, FIT_POWER = 1.5, 0.8
SEEN_ANYWAY, EXPECTED_ANYWAY = 0.2, 2  # recipes; so a food too rare to tell counts as a stranger
LEAST_USE = 2  # recipes
SCALED_BY = 10  # the strongest associations, whose mean counts as 1
THIN = 30  # recipes


class ContextArrays(NamedTuple):
    """A context is a cuisine or a kind of dish: see `Contexts.names`."""

    sizes: Integers  # recipes per context
    ends: Integers  # of each context's pairs
    keys: NDArray[np.uint32]
    counts: Integers


class Usage(NamedTuple):
    """What one context cooks with."""

    used: NDArray[np.intp]  # the ingredients worth advising in it
    fit: Scores  # how much at home each ingredient is: 0 to BEST_FIT
    weight: Scores  # less than 1 for what a cuisine is not written to have
    hallmarks: list[int]  # the foods that it is written to have, the most telling first


class Contexts:
    def __init__(self, model: Model, corpus: Corpus, lexicon: Lexicon) -> None:
        labels = model.json("labels")
        self.cuisines: list[str] = labels["cuisines"]
        self.kinds: list[str] = labels["kinds"]
        self.names = [*self.cuisines, *self.kinds]
        self.places = {name: place for place, name in enumerate(self.names)}
        self._arrays = model.table("contexts", ContextArrays)
        self.sizes = self._arrays.sizes
        # Ingredients × contexts: the recipes that hold it.
        self.totals: Integers = model.per_food("contexts.totals", len(lexicon))
        self._usual_share = (corpus.recipes / max(corpus.size, 1)).astype(np.float32)
        self._lexicon = lexicon
        self._signatures = dict(read_rows(data.FOODS / "signatures.tsv")[1:])
        self._usage = cache(self._find_usage)
        self.pairs = cache(self._find_pairs)

    def _find_pairs(self, name: str) -> Pairs:
        """Return the context's counts, which lack rare pairs and those that no list could show."""
        places = span(self._arrays.ends, self.places[name])
        return Pairs(self._arrays.keys[places], self._arrays.counts[places])

    def recipes(self, name: str, index: int) -> int:
        return self.totals.item(index, self.places[name])

    def fit(self, name: str) -> Scores:
        return self._usage(name).fit

    def leaned(
        self, scores: Scores, name: str, index: int, in_dishes: Scores, appeal: Scores
    ) -> Scores:
        """Add the context's own association to the scores, weighted by what is at home in it.

        `in_dishes` counts the named dishes of this context that each food shares with `index`.
        """
        used, fit, weight, hallmarks = self._usage(name)
        together = in_dishes * DISH_AS_RECIPES
        together[used] += self.pairs(name).many(index, used)
        seen = self.recipes(name, index) + in_dishes[index] * DISH_AS_RECIPES
        trust = np.float32(seen / (seen + HALF_TRUST))
        leaned = scores * fit * (1 - MOST_TRUST * trust)
        met = (together * appeal > 0).nonzero()[0]
        own = strength(together[met], seen * self._usual_share[met])
        if total := sum(best := np.sort(own)[-SCALED_BY:].tolist()):
            leaned[met] += own * appeal[met] * (OWN_WEIGHT * trust * len(best) / total)
        # A cuisine's hallmarks rise, the more so where they suit the food in any cuisine.
        welcome = np.minimum(appeal[hallmarks], 1)
        suits = np.sqrt(scores[hallmarks] / (scores.max() or 1) + WEIGHTS.hallmark_floor)
        gain = WEIGHTS.hallmark * welcome * suits * WEIGHTS.hallmark_decay ** welcome.cumsum()
        leaned *= weight
        leaned[hallmarks] += gain * (leaned.max() or 1)
        return leaned

    def _find_usage(self, name: str) -> Usage:
        place = self.places[name]
        totals = self.totals[:, place]
        lift = (totals + SEEN_ANYWAY) / (self._usual_share * self.sizes[place] + EXPECTED_ANYWAY)
        fit = np.minimum(lift**FIT_POWER, BEST_FIT).astype(np.float32)
        weight = np.ones_like(fit)
        named = filter(None, map(self._lexicon.by_name.get, cells(self._signatures.get(name, ""))))
        if own := [food.index for food in named]:
            fit[own] = fit[own].clip(WEIGHTS.signature)
            weight[:], weight[own] = WEIGHTS.foreign, 1
        return Usage(
            np.flatnonzero(self._lexicon.advisable & (totals >= LEAST_USE)), fit, weight, own
        )
