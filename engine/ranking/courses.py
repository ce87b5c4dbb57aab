"""Which course a query leans to, by the courses that its foods are mostly used in."""

from functools import cache, cached_property
from math import prod
from operator import itemgetter

import numpy as np

from engine.counts import Scores
from engine.knowledge.dishes import COURSES
from engine.knowledge.lexicon import Ingredient
from engine.query import Course, Query

Mix = dict[Course, float]  # the weight of each course that counts, the main one first, at 1

FAINT = 0.25  # a course that weighs less, beside the main one, is left out
AT_HOME = 0.08  # the share from which another course is worth offering
WHOLLY = 0.4  # the share from which a food belongs wholly to a course
SMOOTHING = 0.01  # no food rules a course out altogether


class Courses:
    def __init__(self, shares: Scores, dish_kinds: dict[str, str]) -> None:
        """`shares` is ingredients × courses: how much of each food's use is in each course."""
        self.shares = shares
        self._smoothed = shares.astype(float) + SMOOTHING
        self._dish_kinds = dish_kinds
        self.shares_of = cache(self._find_shares)

    def mix(self, query: Query) -> Mix:
        """Weigh the courses. Apple is mostly sweet, but savoury enough for pork to count."""
        if query.course:
            return {query.course: 1.0}
        if query.dish_kind:
            return {Course(self._dish_kinds[query.dish_kind]): 1.0}
        weights = self._weights(query.ingredients)
        return {course: weight for course, weight in weights.items() if weight >= FAINT}

    def others(self, query: Query, main: Course) -> tuple[Course, ...]:
        weights = self._weights(query.ingredients)
        least = AT_HOME * sum(weights.values())
        return tuple(
            [course for course in COURSES if course is not main and weights[course] >= least]
        )

    def share(self, food: Ingredient, course: Course) -> float:
        return self.shares_of(food)[course]

    def _find_shares(self, food: Ingredient) -> Mix:
        return dict(zip(COURSES, self.shares[food.index].tolist(), strict=True))

    def at_home(self, mix: Mix) -> Scores:
        """Return how far each ingredient belongs to these courses, from 0 to 1."""
        weights = np.array([mix.get(course, 0) for course in COURSES], dtype=np.float32)
        at_home: Scores = np.minimum(weights**2 @ self._belongs, 1)
        return at_home

    @cached_property
    def _belongs(self) -> Scores:
        """How far each ingredient belongs to each course, as courses × ingredients."""
        return np.ascontiguousarray(np.minimum(self.shares.T / np.float32(WHOLLY), 1) ** 2)

    def _weights(self, foods: tuple[Ingredient, ...]) -> Mix:
        """Multiply the foods' shares, so that several settle the course together."""
        shares = [self._smoothed[food.index].tolist() for food in foods]
        return by_weight(list(map(prod, zip(*shares, strict=True))))


def by_weight(weights: list[float]) -> Mix:
    """Turn a weight for each of `COURSES` into a mix."""
    ranked = sorted(zip(COURSES, weights, strict=True), key=itemgetter(1), reverse=True)
    most = ranked[0][1] or 1
    return {course: weight / most for course, weight in ranked}
