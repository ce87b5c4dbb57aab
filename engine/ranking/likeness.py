"""Which foods taste alike, by their profiles and their compounds: the path of the forward pass."""

from functools import cache

import numpy as np

from engine.counts import Corpus, Scores
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.knowledge.tastes import RAW_USES, Profile, Tastes
from engine.ranking.flavours import Flavours
from engine.ranking.plain import FORWARD_NEIGHBOURS, FORWARD_PARTNERS
from engine.ranking.weights import WEIGHTS

FEWEST_SHARE = 0.0005  # of all recipes; a rarer food is too hard to find to be offered
FAR_APART = 6  # steps of taste and strength, at which two profiles have no taste in common
TASTE, AROMA, TEXTURE = 0.45, 0.4, 0.15  # their shares of a likeness of profiles


class Likeness:
    def __init__(
        self, lexicon: Lexicon, tastes: Tastes, flavours: Flavours, corpus: Corpus
    ) -> None:
        self._lexicon = lexicon
        self._tastes = tastes
        self._flavours = flavours
        self._is_offered = lexicon.advisable & (corpus.recipes > FEWEST_SHARE * corpus.size)
        self.nearest = cache(self._find_nearest)

    def between(self, a: Ingredient, b: Ingredient) -> float:
        """Return how alike two foods taste, from 0 to 1. A raw food is not like a cooked one."""
        first, second = self._tastes.profile(a), self._tastes.profile(b)
        if not (first and second) or (first.use in RAW_USES) != (second.use in RAW_USES):
            return 0.0
        alike, jaccard = _of_profiles(first, second), self._flavours.jaccard(a, b)
        return alike if jaccard is None else alike + WEIGHTS.compounds * jaccard * (1 - alike)

    def forward(self, scores: Scores) -> tuple[Scores, dict[int, Ingredient]]:
        """Rate what tastes like the best partners, and give the partner that each is like."""
        ratings, like = np.zeros_like(scores), {}
        best = np.argpartition(-scores, min(FORWARD_PARTNERS, len(scores) - 1))[:FORWARD_PARTNERS]
        for partner in map(self._lexicon.ingredients.__getitem__, best):
            for place, (index, likeness) in enumerate(self.nearest(partner)):
                rating = scores[partner.index] * likeness * WEIGHTS.likeness_decay**place
                if rating > ratings[index]:
                    ratings[index], like[index] = rating, partner
        ratings[best] = 0
        return ratings, like

    def _find_nearest(self, food: Ingredient) -> list[tuple[int, float]]:
        """Look among its siblings and stand-ins, as profiles alone would liken dill to basil."""
        family = food.base.family
        relatives = dict.fromkeys((*food.stand_ins, *(family.kinds if family else ())))
        found = [
            (other.index, likeness)
            for other in relatives
            if self._is_offered[other.index] and other.role == food.role != "starch"
            if other.index not in self._lexicon.forms(food)
            if WEIGHTS.least_likeness <= (likeness := self.between(food, other)) < WEIGHTS.twins
        ]
        return sorted(found, key=lambda pair: -pair[1])[:FORWARD_NEIGHBOURS]


def _of_profiles(a: Profile, b: Profile) -> float:
    steps = sum(abs(x - y) for x, y in zip(a.levels, b.levels, strict=True))
    taste = max(1 - (steps + abs(a.strength - b.strength)) / FAR_APART, 0)
    either = {*a.aromas, *b.aromas}
    aroma = len(set(a.aromas).intersection(b.aromas)) / len(either) if either else 1
    return TASTE * taste + AROMA * aroma + TEXTURE * (a.texture == b.texture)
