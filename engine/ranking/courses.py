"""Which course a query leans to: how its foods are mostly meant."""

from functools import cached_property, lru_cache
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
DOUBT = 0.01  # no food rules a course out altogether


class Courses:
    def __init__(self, meant: Scores, dish_kinds: dict[str, str]) -> None:
        """`meant` is ingredients × courses, in shares."""
        self.meant = meant
        self._doubted = meant.astype(float) + DOUBT
        self._dish_kinds = dish_kinds
        self._odds = lru_cache(16)(self._find_odds)  # one answer asks more than once

    def mix(self, query: Query) -> Mix:
        """Apple is mostly sweet, but savoury enough for pork to count."""
        if query.course:
            return {query.course: 1.0}
        if query.dish_kind:
            return {Course(self._dish_kinds[query.dish_kind]): 1.0}
        odds = self._odds(query.ingredients)
        return {course: odd for course, odd in odds.items() if odd >= FAINT}

    def others(self, query: Query, main: Course) -> tuple[Course, ...]:
        odds = self._odds(query.ingredients)
        least = AT_HOME * sum(odds.values())
        return tuple([course for course in COURSES if course is not main and odds[course] >= least])

    def share(self, food: Ingredient, course: Course) -> float:
        return self.meant.item(food.index, COURSES.index(course))

    def at_home(self, mix: Mix) -> Scores:
        """For each ingredient, from 0 to 1: how far it belongs to these courses."""
        weights = np.array([mix.get(course, 0) for course in COURSES], dtype=np.float32)
        at_home: Scores = np.minimum(weights**2 @ self._belongs, 1)
        return at_home

    @cached_property
    def _belongs(self) -> Scores:
        """Courses × ingredients."""
        return np.ascontiguousarray(np.minimum(self.meant.T / np.float32(WHOLLY), 1) ** 2)

    def _find_odds(self, foods: tuple[Ingredient, ...]) -> Mix:
        """Several foods settle it together."""
        shares = [self._doubted[food.index].tolist() for food in foods]
        return by_weight(list(map(prod, zip(*shares, strict=True))))


def by_weight(weights: list[float]) -> Mix:
    """From a weight for each of `COURSES`."""
    ranked = sorted(zip(COURSES, weights, strict=True), key=itemgetter(1), reverse=True)
    most = ranked[0][1] or 1
    return {course: weight / most for course, weight in ranked}
