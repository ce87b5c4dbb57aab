"""A score for every dish: what it uses, less what it lacks, and how likely it is to be wanted."""

from typing import NamedTuple

import numpy as np

from engine.counts import Scores
from engine.knowledge.diets import Mask
from engine.knowledge.dishes import Provenance
from engine.query import Course, Query
from engine.ranking.cooking.at_hand import AtHand
from engine.ranking.cooking.food_weights import FoodWeights
from engine.ranking.cooking.index import DishIndex, Holders, Rows
from engine.ranking.cooking.priors import Priors
from engine.ranking.cooking.settings import WEIGHTS
from engine.resources import Resources

OTHER_COURSE = {
    Course.SAVOURY: WEIGHTS.other_savoury,
    Course.SWEET: WEIGHTS.other_sweet,
    Course.DRINK: WEIGHTS.other_drink,
}
MOST_LIFT = 6
BROWSING_STRICTNESS = 0.1  # with no foods named, it only favours the simpler dish


class Expectation(NamedTuple):
    """What the cook probably has in mind."""

    course: Course
    lifts: Scores  # per kind of dish: how many times as often recipes with their foods are of it
    language: str


class Scored(NamedTuple):
    """The arrays go by `rows`, but for `gains`, which goes by slot."""

    rows: Rows
    scores: Scores
    missing: Scores  # how many foods
    gains: Scores


class Scorer:
    def __init__(self, resources: Resources, index: DishIndex, foods: FoodWeights) -> None:
        self._dishes = resources.dishes
        self._foods = foods
        self.needed: Mask = foods.lacking > 0
        self._needs = index.sums(self.needed)
        self._costs = index.sums(foods.lacking)
        self._main_slots = index.main_slots()
        self.priors = Priors(resources, self._needs)

    def score(
        self,
        rows: Rows,
        query: Query,
        at_hand: AtHand,
        holders: Holders,
        expected: Expectation,
        is_mended: Mask,
    ) -> Scored:
        strictness = at_hand.strictness if at_hand.foods else BROWSING_STRICTNESS
        gains = at_hand.gains(self._foods.used)
        relief = self._foods.lacking * np.sqrt(at_hand.closeness)
        fit = (holders.sums(gains + strictness * relief) - strictness * self._costs)[rows]
        missing = (self._needs - holders.sums(self.needed))[rows]
        beyond = np.maximum(missing - WEIGHTS.most_missing, 0) * bool(at_hand.foods)
        fit += strictness * WEIGHTS.each_further_missing * beyond
        fit += WEIGHTS.out_of_reach * (beyond > 0) + WEIGHTS.needs_stand_in * is_mended
        if at_hand.foods:
            is_lacking = self.needed & ~at_hand.covered
            fit += WEIGHTS.main_food_missing * is_lacking[self._main_slots[rows]]
        else:
            fit += self.priors.as_meal[rows] * (not query.dish_kind)  # so it counts twice
        fit += self._fit_of_context(rows, query, expected)
        unreadable, cost = self.priors.unreadable(expected.language)
        scores = (fit + self.priors.general[rows] + cost * unreadable[rows]).astype(np.float32)
        is_own = self._dishes.arrays.provenance[rows] == Provenance.OWN
        if is_own.any():
            fits = (beyond == 0) & (fit >= fit.max() - WEIGHTS.own_within)
            scores[is_own & fits] += WEIGHTS.own_recipe
        return Scored(rows, scores, missing, gains)

    def _fit_of_context(self, rows: Rows, query: Query, expected: Expectation) -> Scores:
        dishes, arrays = self._dishes, self._dishes.arrays
        by_course = [
            OTHER_COURSE[c] if c and c is not expected.course else 0 for c in dishes.courses
        ]
        fit = np.array(by_course, dtype=np.float32)[arrays.course[rows]]
        if not query.dish_kind:
            lifts = np.log([1, *expected.lifts.clip(1 / MOST_LIFT, MOST_LIFT)], dtype=np.float32)
            fit += self.priors.as_meal[rows] + WEIGHTS.likely_kind * lifts[arrays.kind[rows]]
        if query.lean:
            fit += WEIGHTS.home_cuisine * self.priors.homely(query.lean, expected.language)[rows]
        return fit
