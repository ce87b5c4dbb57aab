"""What to drink with a meal, and what to eat with a drink."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import hypot

import numpy as np
from msgspec import Struct

from engine.knowledge.diets import Allowance, Mask
from engine.knowledge.dishes import Dish
from engine.knowledge.drinks import Drinks, Style
from engine.knowledge.lexicon import Ingredient
from engine.knowledge.principles import Principles
from engine.query import Course, Query
from engine.ranking.drink_fit import CLASSIC, SUITS, Component, Fitter, MatchReason, Meal, Scores

GOOD = 0.9  # a style that scores less is offered only where nothing else is left
SAME_FAMILY, SAME_INGREDIENT = 0.35, 0.9  # what a style loses for each such one above it
ALSO_FREE = 1.5  # and for another drink without alcohol
FREE_HANDICAP = 0.6  # such a drink has a place anyway, so it needs more to lead
POOR = 0.5  # below this, the reason says that it is only the nearest
BACKGROUND = 0.35  # the say of a dish's food that does not define it
PER_PLACE = 0.96  # a style's foods are written best first


class Match(Struct, frozen=True):
    style: Style
    food: Ingredient | None  # None where the kind of dish or the cuisine decided
    reason: str  # a key of the word tables' kind "match"
    score: float


class DrinkMatcher:
    def __init__(self, table: Drinks, principles: Principles, dish_courses: dict[str, str]) -> None:
        self.table = table
        self._dish_courses = dish_courses
        self._fitter = Fitter(table, principles)
        styles = table.styles
        self._parts = np.array([part.index for style in styles for part in style.ingredients])
        self._starts = np.cumsum([0, *(len(style.ingredients) for style in styles[:-1])])
        main = self._parts[self._starts]
        self._is_free = np.array([style.is_alcohol_free for style in styles])
        self._is_offered = np.array([style.fame > 0 for style in styles])
        families = np.array([style.ingredient.base.index for style in styles])
        self._likeness = SAME_FAMILY * np.equal.outer(families, families)
        self._likeness += SAME_INGREDIENT * np.equal.outer(main, main)
        self._likeness += ALSO_FREE * np.outer(self._is_free, self._is_free)
        self._meant = lru_cache(1024)(self._find_meant)
        self._foods = lru_cache(256)(self._rank_foods)

    def drinks(
        self, query: Query, dish: Dish | None, allowance: Allowance, count: int
    ) -> list[Match]:
        """List the best drinks. If all have alcohol, the last place goes to one without."""
        # "Salmon, white wine" asks which white wine.
        named = [f for f in query.ingredients if (self._meant(f) & ~self._is_free).any()]
        eaten = [f for f in query.ingredients if f not in named and not _is_alcoholic_drink(f)]
        meal = self._meal(query, eaten, dish)
        if not meal or count < 1:
            return []
        allowed = np.logical_and.reduceat(allowance.foods[self._parts], self._starts)
        asked = np.zeros_like(allowed)
        for drink in filter(None, (*named, query.kind)):
            asked |= self._meant(drink)
        offered = self._is_offered.copy()
        offered[list(meal.own)] = True
        wanted = allowed & (asked if asked.any() else offered)
        scores = self._fitter.scores(meal)
        free = allowed & self._is_free
        if not (wanted & ~free).any():
            places = self._varied(scores, wanted if wanted.any() else free, count)
        else:
            places = self._varied(scores, wanted, count)
            if free.any() and not free[places].any():
                places[count - 1 :] = self._varied(scores, free, 1)
        return list(self._explained(places, meal, scores, allowance.foods))

    def foods_for(self, query: Query, allowed: Mask, count: int) -> list[Match]:
        if not all(self._meant(food).any() for food in query.ingredients):
            return []
        found: list[Match] = []
        used: Counter[str] = Counter()
        covered: set[Ingredient] = set()  # no "shellfish" after the oysters
        for score, place, food in self._foods(query.ingredients):
            if len(found) >= count:
                break
            is_new = allowed[food.index] and food not in covered
            meal = self._meal(Query(), [food], None) if is_new else None
            if meal and query.course in (None, meal.course):
                reason, _ = _least_used(self._fitter.reasons(place, meal), used)
                found.append(Match(self.table.styles[place], food, reason, score))
                covered.update(family for family in food.ancestors() if family.is_group)
        return found

    def _meal(self, query: Query, foods: list[Ingredient], dish: Dish | None) -> Meal | None:
        parts = [part for food in foods if (part := self._fitter.food_part(food))]
        kind, cuisine, course = query.dish_kind, query.cuisine, query.course
        if dish:
            parts += self._parts_of(dish)
            kind, cuisine = kind or dish.kind, cuisine or dish.cuisine
            course = course or dish.course
        if not course and kind in self._dish_courses:
            course = Course(self._dish_courses[kind])
        meal = None if course is Course.DRINK else self._fitter.meal(parts, kind, cuisine, course)
        return meal._replace(own=self.table.own_drinks(dish.title)) if meal and dish else meal

    def _parts_of(self, dish: Dish) -> Iterator[Component]:
        for food in dish.ingredients:
            if part := self._fitter.food_part(food):
                share = 1 if food in (dish.defining or dish.ingredients) else BACKGROUND
                yield part._replace(taste=part.taste._replace(say=part.taste.say * share))

    def _varied(self, scores: Scores, wanted: Mask, count: int) -> list[int]:
        """Pick the best, and then the good ones, each held back by its like above it."""
        left = np.where(wanted, scores - FREE_HANDICAP * self._is_free, -np.inf)
        places: list[int] = []
        while len(places) < count and left[place := int(left.argmax())] > -np.inf:
            if not places:
                left[scores < GOOD] = -np.inf
            places.append(place)
            left -= self._likeness[place]
            left[place] = -np.inf
        return places

    def _explained(
        self, places: list[int], meal: Meal, scores: Scores, allowed: Mask
    ) -> Iterator[Match]:
        used: Counter[str] = Counter()
        for place in places:
            reasons = self._fitter.reasons(place, meal) if scores[place] >= POOR else ()
            reason, food = _least_used(reasons, used)
            shown = food if food and allowed[food.index] else None
            yield Match(self.table.styles[place], shown, reason, float(scores[place]))

    def _find_meant(self, drink: Ingredient) -> Mask:
        meant = self.table.styles_of(drink)
        return np.array([style in meant for style in self.table.styles])

    def _rank_foods(self, drinks: tuple[Ingredient, ...]) -> list[tuple[float, int, Ingredient]]:
        """Rank foods, each with its score and best style. Every style that suits one adds to it."""
        votes: dict[Ingredient, list[tuple[float, int]]] = {}
        for place, style in enumerate(self.table.styles):
            if any(self._meant(drink)[place] for drink in drinks):
                for rank, food in enumerate((*style.classics, *style.foods)):
                    worth = CLASSIC if food in style.classics else SUITS
                    vote = worth * PER_PLACE**rank * (1 + style.fame)
                    votes.setdefault(food, []).append((vote, place))
        ranked = [
            (hypot(*(vote for vote, _ in cast)), max(cast)[1], food) for food, cast in votes.items()
        ]
        return sorted(ranked, key=lambda found: -found[0])


def _is_alcoholic_drink(food: Ingredient) -> bool:
    return food.role == "drink" and "alcohol" in (food.contains or ())


def _least_used(
    reasons: Iterable[tuple[str, Ingredient | None]], used: Counter[str]
) -> tuple[str, Ingredient | None]:
    """Return the true reason that a list has given least, and count it in `used`."""
    reason, food = min(
        reasons,
        key=lambda found: (found[0] == MatchReason.OFTEN_SERVED, used[found[0]]),
        default=(MatchReason.NEAREST, None),
    )
    used[reason] += 1
    return reason, food
