"""How well each style of drink suits a meal, and for which reasons."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.knowledge.drinks import Drinks, Style, Subject, Taste
from engine.knowledge.lexicon import Ingredient
from engine.knowledge.principles import GLASS, Principle, Principles
from engine.knowledge.tastes import Condition
from engine.query import Course

Scores = NDArray[np.float64]  # one for each style

CLASSIC, SUITS, SUITS_DISH, AT_HOME = 2.4, 1.4, 1.3, 1.0
PER_GENERATION = 0.9  # what is left of a family's match for its kinds
PER_MEMBER = 0.35  # what is still lacking of a group's match after each member that suits
FAME = 0.22  # for each of its steps
WEIGHT_GAP = 0.45  # the cost of a squared step between the food's weight and the drink's
WRONG_COURSE = 3.0  # a dry wine with dessert, a sweet one with dinner
TEA_AT_DINNER = 1.0
EXCUSED_COURSE, EXCUSED_GAP = 0.11, 0.33  # what is left of these costs for a written match
PRESENT = 0.4  # how strong a trait must be for a reason to cite it
LIGHT, FULL, LIKE_WEIGHT = 2.3, 3.6, 1.0
CHILI, DESSERT = "chili", "dessert"  # traits
OWN = 10.0  # what a dish's own drink gains, which puts it first
NEUTRAL = Taste(0.45, 3.0, frozenset())


class MatchReason(StrEnum):
    """The reasons that no principle gives."""

    CLASSIC = "classic"
    AT_HOME = "at_home"
    OFTEN_SERVED = "often_served"
    LIGHT_ENOUGH = "light_enough"
    SAME_WEIGHT = "same_weight"
    FULL_ENOUGH = "full_enough"
    NEAREST = "nearest"


class Component(NamedTuple):
    """Something that has a say in the drink: a food, the kind of dish, the cuisine."""

    taste: Taste
    listed: Scores  # what the table says of each style with it
    food: Ingredient | None = None


class Meal(NamedTuple):
    parts: Sequence[Component]
    weight: float
    course: Course
    at_home: Scores  # with the cuisine
    own: Sequence[int] = ()  # the places of the dish's own drinks


class Fitter:
    def __init__(self, table: Drinks, principles: Principles) -> None:
        self._table = table
        styles = table.styles
        self._weights = np.array([style.weight for style in styles])
        self._fame = FAME * np.array([style.fame for style in styles])
        self._principles = {
            principle: np.array([principle.partner.holds(style.traits) for style in styles])
            for principle in principles.of(GLASS)
        }
        sweet, teatime = self._having("sweet"), self._having("teatime")
        self._at_dinner = -WRONG_COURSE * sweet - TEA_AT_DINNER * teatime
        self._with_dessert = -WRONG_COURSE * (1 - sweet - teatime - self._having("off-dry") / 2)
        self.food_part = lru_cache(1024)(self._find_food_part)

    def meal(
        self,
        foods: Sequence[Component],
        kind: str | None,
        cuisine: str | None,
        course: Course | None,
    ) -> Meal | None:
        """Put a meal together, unless nothing is known of any of it."""
        parts, tastes = list(foods), self._table.contexts
        at_home = self._listed(Subject.CUISINE, cuisine, AT_HOME)
        if kind:
            listed = self._listed(Subject.DISH, kind, SUITS_DISH)
            parts.append(Component(tastes.get((Subject.DISH, kind), NEUTRAL), listed))
        if cuisine and (
            taste := tastes.get((Subject.CUISINE, cuisine), None if parts else NEUTRAL)
        ):
            parts.append(Component(taste, at_home))
        if not parts and (taste := tastes.get((Subject.COURSE, course or ""))):
            parts.append(Component(taste, np.zeros_like(at_home)))
        if not parts:
            return None
        top = max(part.taste.say for part in parts)
        is_dessert = all(DESSERT in part.taste.traits for part in parts if part.taste.say == top)
        is_sweet = course is Course.SWEET if course else is_dessert
        shares = [part.taste.say**2 for part in parts]
        weight = sum(s * p.taste.weight for s, p in zip(shares, parts, strict=True)) / sum(shares)
        return Meal(parts, weight, Course.SWEET if is_sweet else Course.SAVOURY, at_home)

    def scores(self, meal: Meal) -> Scores:
        says = np.array([part.taste.say for part in meal.parts])
        listed = np.array([part.listed for part in meal.parts])
        # The leading part counts in full, and a long list of others does not outvote it.
        scores: Scores = says @ listed / np.sqrt(says @ says)
        # A written match outranks the course: Sauternes with Roquefort.
        is_written = listed[says == says.max()].max(axis=0) > 0
        course = self._with_dessert if meal.course is Course.SWEET else self._at_dinner
        is_excused = is_written & (
            len(meal.parts) == 1 and DESSERT not in meal.parts[0].taste.traits
        )
        scores += np.where(is_excused, course * EXCUSED_COURSE, course)
        for principle, styles in self._principles.items():
            scores += _presence(principle, meal) * principle.worth * styles
        gap = WEIGHT_GAP * (self._weights - meal.weight) ** 2
        scores += self._fame + meal.at_home - np.where(is_written, gap * EXCUSED_GAP, gap)
        scores[list(meal.own)] = OWN - np.arange(len(meal.own))
        return scores

    def reasons(self, place: int, meal: Meal) -> Iterator[tuple[str, Ingredient | None]]:
        """Yield all that are true of the style in this place, best first, each with its food."""
        style = self._table.styles[place]
        parts = sorted(meal.parts, key=lambda part: -part.taste.say)
        if place in meal.own:
            yield MatchReason.CLASSIC, None
            return
        if len(parts) == 1 and parts[0].listed[place] > SUITS:  # oysters are a dish by themselves
            yield MatchReason.CLASSIC, parts[0].food
        for principle, styles in self._principles.items():
            if principle.reason and styles[place] and _presence(principle, meal) >= PRESENT:
                holding = (part.food for part in parts if principle.food.holds(part.taste.traits))
                yield principle.reason, next(holding, None)
        if meal.at_home[place]:
            yield MatchReason.AT_HOME, None
        if abs(style.weight - meal.weight) <= LIKE_WEIGHT:
            yield _weight_reason(style), parts[0].food
        for part in parts:
            if part.listed[place] and part.listed is not meal.at_home:
                yield MatchReason.OFTEN_SERVED, part.food

    def _having(self, trait: str) -> Scores:
        return np.array([float(trait in style.traits) for style in self._table.styles])

    def _listed(self, subject: Subject, name: str | None, worth: float) -> Scores:
        listed = np.zeros(len(self._weights))
        listed[self._table.suiting.get((subject, name or ""), [])] = worth
        return listed

    def _find_food_part(self, food: Ingredient) -> Component | None:
        worths = {f: PER_GENERATION**step for step, f in enumerate((food, *food.ancestors()))}
        listed = np.zeros(len(self._weights))
        for place, style in enumerate(self._table.styles):
            for named, worth in ((style.classics, CLASSIC), (style.foods, SUITS)):
                for family in worths.keys() & named:
                    listed[place] = max(listed[place], worth * worths[family])
            if food.is_group:  # "fish" takes what suits many fish
                held = sum(food in kind.ancestors() for kind in (*style.classics, *style.foods))
                listed[place] = max(listed[place], SUITS * (1 - PER_MEMBER**held))
        taste = self._table.taste_of(food)
        return Component(taste or NEUTRAL, listed, food) if taste or listed.any() else None


def _presence(principle: Principle, meal: Meal) -> float:
    """Return how far the meal has what a principle speaks of, from 0 to 1."""
    is_sweet = meal.course is Course.SWEET
    if principle.food == Condition.parse(DESSERT):
        return float(is_sweet)
    says = [part.taste.say for part in meal.parts if principle.food.holds(part.taste.traits)]
    if principle.food == Condition.parse(CHILI):  # a little is felt through any dish but a sweet
        return float(bool(says) and not is_sweet)
    return min(sum(says) / max(part.taste.say for part in meal.parts), 1)


def _weight_reason(style: Style) -> str:
    if style.weight <= LIGHT:
        return MatchReason.LIGHT_ENOUGH
    return MatchReason.FULL_ENOUGH if style.weight >= FULL else MatchReason.SAME_WEIGHT
