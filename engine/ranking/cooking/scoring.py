"""A score for every dish: what it uses, less what it lacks, and how likely it is to be wanted."""

from typing import NamedTuple

import numpy as np

from engine.counts import Scores
from engine.knowledge.catalogue import Catalogue
from engine.knowledge.diets import Mask
from engine.knowledge.dishes import Dishes, Provenance
from engine.query import Course, Query
from engine.ranking.cooking.appeal import appeal_of_dishes, appeal_of_kinds
from engine.ranking.cooking.at_hand import AtHand
from engine.ranking.cooking.index import DishIndex, Holders, Rows
from engine.ranking.cooking.worth import Worth

WITHIN_REACH = 3  # missing foods
OUT_OF_REACH = 0.5  # for each one beyond
OTHER_COURSE = {Course.SAVOURY: -1.0, Course.SWEET: -3.0, Course.DRINK: -4.5}
HOME_CUISINE = 0.9
LIKELY_KIND, MOST_LIFT = 0.35, 6
MENDED = -0.9
HANDY_UP_TO = 5  # foods: of more, the best dishes lack little anyway
HANDY_WITHIN = 7.0  # of the best score
HANDY_TRIED = 5
OWN_FITS_WITHIN = 3.0  # of the best fit
OWN_LEADS = 8.0
BROWSING_STRICTNESS = 0.1  # with no foods named, it only favours the simpler dish


class Leaning(NamedTuple):
    """What recipes with the cook's foods tend to be."""

    course: Course
    lifts: Scores  # per kind of dish: how many times as often as other recipes


class Scored(NamedTuple):
    """The arrays go by `rows`, but for `gains`, which goes by slot."""

    rows: Rows
    scores: Scores
    missing: Scores  # how many foods
    gains: Scores
    handy: list[int]  # rows within reach that seem to use the most foods, best first


class Scorer:
    def __init__(
        self, dishes: Dishes, index: DishIndex, worth: Worth, catalogue: Catalogue
    ) -> None:
        self._dishes = dishes
        self._worth = worth
        self.kind_appeal = appeal_of_kinds(dishes)
        self.needed: Mask = worth.lacking > 0
        self._needs = index.sums(self.needed)
        self._costs = index.sums(worth.lacking)
        self._appeal = appeal_of_dishes(dishes, self._needs, catalogue)
        self._is_own = dishes.arrays.provenance == Provenance.OWN

    def score(
        self,
        rows: Rows,
        query: Query,
        at_hand: AtHand,
        holders: Holders,
        leaning: Leaning,
        is_mended: Mask,
    ) -> Scored:
        strictness = at_hand.strictness if at_hand.foods else BROWSING_STRICTNESS
        gains = at_hand.gains(self._worth.used)
        relief = self._worth.lacking * np.sqrt(at_hand.closeness)
        fit = (holders.sums(gains + strictness * relief) - strictness * self._costs).take(rows)
        missing = (self._needs - holders.sums(self.needed)).take(rows)
        fit -= strictness * OUT_OF_REACH * np.maximum(missing - WITHIN_REACH, 0)
        fit += self._fit_of_context(rows, query, leaning) + np.float32(MENDED) * is_mended
        scores = fit + self._appeal.take(rows)
        is_own = self._is_own.take(rows)
        if is_own.any():
            is_in_reach = (missing <= WITHIN_REACH) | (not at_hand.foods)
            scores[is_own & is_in_reach & (fit >= fit.max() - OWN_FITS_WITHIN)] += OWN_LEADS
        handy = []
        if 1 < len(at_hand.leading) <= HANDY_UP_TO and len(rows):
            near = np.flatnonzero(
                (missing <= WITHIN_REACH) & (scores >= scores.max() - HANDY_WITHIN)
            )
            used = holders.sums(at_hand.by_leading)[rows[near]].clip(max=len(at_hand.leading))
            handy = rows[near[np.lexsort((-scores[near], -used))[:HANDY_TRIED]]].tolist()
        return Scored(rows, scores, missing, gains, handy)

    def _fit_of_context(self, rows: Rows, query: Query, leaning: Leaning) -> Scores:
        dishes, arrays = self._dishes, self._dishes.arrays
        by_course = [
            OTHER_COURSE[c] if c and c is not leaning.course else 0 for c in dishes.courses
        ]
        fit = np.array(by_course, dtype=np.float32).take(arrays.course.take(rows))
        if not query.dish_kind:
            by_kind = self.kind_appeal.copy()
            by_kind[1:] += LIKELY_KIND * np.log(leaning.lifts.clip(1 / MOST_LIFT, MOST_LIFT))
            fit += by_kind.take(arrays.kind.take(rows))
        if query.lean and query.lean in dishes.cuisines:
            fit[arrays.cuisine.take(rows) == dishes.cuisines.index(query.lean)] += HOME_CUISINE
        return fit
