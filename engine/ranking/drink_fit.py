"""How well each style of drink suits a meal, and for which reasons."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.knowledge.drinks import Drinks, Rule, Style, Subject, Taste
from engine.knowledge.lexicon import Ingredient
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
CARRYING = frozenset({"hot"})  # a little chili is felt through a whole dish
NEUTRAL = Taste(0.45, 3.0, frozenset())


class MatchReason(StrEnum):
    """The reasons that no rule of `matches.tsv` gives."""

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
    traits: dict[str, float]  # each from 0 to 1
    at_home: Scores  # with the cuisine

    @property
    def course(self) -> Course:
        return Course.SWEET if self.traits["dessert"] else Course.SAVOURY


class Fitter:
    def __init__(self, table: Drinks) -> None:
        self._table = table
        styles = table.styles
        self._weights = np.array([style.weight for style in styles])
        self._fame = FAME * np.array([style.fame for style in styles])
        self._by_trait: dict[str, Scores] = {}
        for rule in table.rules:
            worth = rule.worth * self._having(rule.drink)
            self._by_trait[rule.food] = self._by_trait.get(rule.food, 0) + worth
        self._rules = [
            sorted((r for r in table.rules if r.reason and r.drink in style.traits), key=_by_worth)
            for style in styles
        ]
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
        """None if nothing is known of any of it."""
        parts, tastes = list(foods), self._table.tastes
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
        traits: dict[str, float] = {}
        for taste, *_ in parts:
            for trait in taste.traits:
                strength = 1.0 if trait in CARRYING else taste.say / top
                traits[trait] = min(traits.get(trait, 0) + strength, 1)
        leading = [part.taste for part in parts if part.taste.say == top]
        is_dessert = all("dessert" in taste.traits for taste in leading)
        traits["dessert"] = float(course is Course.SWEET if course else is_dessert)
        if traits["dessert"]:
            traits.pop("hot", None)  # a cuisine's heat is not in its sweets
        shares = [part.taste.say**2 for part in parts]
        weight = sum(s * p.taste.weight for s, p in zip(shares, parts, strict=True)) / sum(shares)
        return Meal(parts, weight, traits, at_home)

    def scores(self, meal: Meal) -> Scores:
        says = np.array([part.taste.say for part in meal.parts])
        listed = np.array([part.listed for part in meal.parts])
        # The leading part counts in full, and a long list of others does not outvote it.
        scores: Scores = says @ listed / np.sqrt(says @ says)
        # A written match outranks the course: Sauternes with Roquefort.
        is_written = listed[says == says.max()].max(axis=0) > 0
        course = self._with_dessert if meal.course is Course.SWEET else self._at_dinner
        is_excused = is_written & (
            len(meal.parts) == 1 and "dessert" not in meal.parts[0].taste.traits
        )
        scores += np.where(is_excused, course * EXCUSED_COURSE, course)
        for trait, strength in meal.traits.items():
            if trait in self._by_trait:
                scores += strength * self._by_trait[trait]
        gap = WEIGHT_GAP * (self._weights - meal.weight) ** 2
        scores += self._fame + meal.at_home - np.where(is_written, gap * EXCUSED_GAP, gap)
        return scores

    def reasons(self, place: int, meal: Meal) -> Iterator[tuple[str, Ingredient | None]]:
        """All that are true of the style in this place, best first, each with its food."""
        style = self._table.styles[place]
        parts = sorted(meal.parts, key=lambda part: -part.taste.say)
        for part in parts:
            is_leading = part.taste.say >= PRESENT * parts[0].taste.say
            if is_leading and part.listed[place] > SUITS:
                yield MatchReason.CLASSIC, part.food
        for rule in self._rules[place]:
            if meal.traits.get(rule.food, 0) >= PRESENT:
                yield (
                    rule.reason,
                    next((p.food for p in parts if rule.food in p.taste.traits), None),
                )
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


def _by_worth(rule: Rule) -> float:
    return -rule.worth


def _weight_reason(style: Style) -> str:
    if style.weight <= LIGHT:
        return MatchReason.LIGHT_ENOUGH
    return MatchReason.FULL_ENOUGH if style.weight >= FULL else MatchReason.SAME_WEIGHT
