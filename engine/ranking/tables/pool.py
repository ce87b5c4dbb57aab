"""Scoring the written recipes for a menu: each by itself, and beside the dishes already chosen."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from engine.counts import Scores
from engine.knowledge.diets import Mask
from engine.knowledge.dishes import Dish
from engine.knowledge.lexicon import Ingredient
from engine.knowledge.recipes import MealPart
from engine.knowledge.seasons import PRODUCE, months_asked
from engine.query import Query
from engine.ranking.tables.plates import Plate
from engine.resources import Resources


class Settings(NamedTuple):
    """What each consideration adds to a recipe's score, or takes from it."""

    fame: float = 1.0
    asked_food: float = 6.0  # that defines the dish, and that no dish on the table has yet
    asked_again: float = 2.5  # among several dinners
    minor_food: float = 0.4  # the share of those two for a food that does not define the dish
    asked_kind: float = 5.0
    asked_cuisine: float = 5.0
    home_cuisine: float = 1.2
    same_cuisine: float = 1.5  # as the other courses
    no_cuisine: float = 0.6  # such a course is at home beside any
    in_season: float = 0.35
    asked_season: float = 5.0  # times that, and times what is out of season
    out_of_season: float = -0.5
    at_hand: float = 1.2  # for the share of its shopping that the pantry has
    shared: float = 1.0  # and that the other dinners need too
    per_purchase: float = -0.03
    per_hour: float = -0.25  # for a dinner
    same_kind: float = -1.2
    cuisine_again: float = -0.25  # among dinners
    both_rich: float = -0.5  # times the share of the other dishes that are rich
    deep_fried: float = -0.4  # it keeps the cook at the stove
    light_main: float = -0.8  # a sandwich, a salad or a soup as the main course
    borrowed: float = -0.5  # a dish that was written for another place on the table


SETTINGS = Settings()
# A dish is about its defining foods of these roles, and two on one menu may not share one.
MAIN_FOOD_ROLES = frozenset({
    "protein", "seafood", "vegetable", "fruit", "legume", "starch", "cheese", "nut", "sweet",
})  # fmt: skip
NOT_MAIN_FOODS = frozenset({"flour", "lemon", "lime"})
LIGHT_KINDS = frozenset({"soup", "salad"})  # which can start a meal, without these:
FILLING_ROLES = frozenset({"protein", "seafood", "starch"})
CASUAL_KINDS = LIGHT_KINDS | {"sandwich", "burger", "wrap", "toast", "omelette", "egg dish", "hash"}
BOWL_KINDS = ("soup", "stew", "chili", "dal")  # which count as one kind
UNSEASONABLE = {
    "summer": ("stew", "braise", "casserole", "gratin"),
    "winter": ("ice cream", "sorbet"),
}
AT_THEIR_BEST = 20  # foods of a season
BAKERY_KINDS = frozenset({"cookies", "muffins", "scones", "sweet bread", "candy", "doughnuts"})


def main_foods(dish: Dish) -> set[Ingredient]:
    """Return what the dish is about, by its widest names: chicken for a chicken thigh."""
    bases = {food.base for food in dish.defining if food.role in MAIN_FOOD_ROLES}
    return {food for food in bases if food.name not in NOT_MAIN_FOODS}


class Pool:
    """Every written recipe, in columns that can be scored at once."""

    def __init__(self, resources: Resources) -> None:
        self._seasons, self._lexicon = resources.seasons, resources.lexicon
        self._tastes = resources.written.tastes
        self._staples = self._lexicon.mask(resources.written.equivalents.staples)
        recipes = resources.dishes.recipes
        self.rows = np.array(list(recipes), int)
        self.dishes = [resources.dishes[row] for row in recipes]
        self.keys = resources.dishes.arrays.keys[self.rows]
        self._foods = self._padded([dish.ingredients for dish in self.dishes])
        self._defining = self._padded([dish.defining for dish in self.dishes])
        self._main_foods = self._padded([main_foods(dish) for dish in self.dishes])
        self._places = np.array([recipe.place for recipe in recipes.values()])
        self._minutes = np.array([recipe.minutes for recipe in recipes.values()])
        self._kinds = np.array([dish.kind or "" for dish in self.dishes])
        self._cuisines = np.array([_cuisine(dish) for dish in self.dishes])
        self._is_rich = np.array([self._is_heavy(dish) for dish in self.dishes])
        # The repertoire's rows are in order of how often real recipes bear their names.
        self._fame = 1 - np.arange(len(recipes)) / max(len(recipes), 1)
        self._purchases = self._count(self._foods, ~self._staples)
        self._for_season = lru_cache(32)(self._find_for_season)
        self.for_place = lru_cache(8)(self._find_for_place)

    def scores(self, query: Query, pantry: Mask, month: int | None) -> Scores:
        """Score each recipe by itself, for the cook's cuisine, season, pantry and time."""
        weights = SETTINGS
        scores = weights.fame * self._fame + weights.per_purchase * self._purchases
        scores += weights.deep_fried * (self._kinds == "fried dish")
        scores += weights.at_hand * self._share(pantry)
        if query.cuisine:
            scores += weights.asked_cuisine * (self._cuisines == query.cuisine)
        elif query.lean:
            scores += weights.home_cuisine * (self._cuisines == query.lean)
        if season := query.season or (month and str(month)):
            seasonal = self._for_season(Query(season=season, region=query.region))
            scores += seasonal * (weights.asked_season if query.season else 1)
        if query.meals:
            scores += weights.per_hour * np.minimum(self._minutes, 180) / 60
        if query.minutes:
            scores[self._minutes > query.minutes] = -np.inf
        found: Scores = scores
        return found

    def beside(self, others: Sequence[Dish], query: Query, place: MealPart) -> Scores:
        """Score each recipe for a place on a table that has these dishes already."""
        weights, is_dinner = SETTINGS, bool(query.meals)
        scores = self.for_place(place) + self._for_foods(others, query)
        if query.dish_kind and (is_dinner or all(d.kind != query.dish_kind for d in others)):
            scores += weights.asked_kind * (self._kinds == query.dish_kind)
        for dish in others:
            kinds = BOWL_KINDS if dish.kind in BOWL_KINDS else (dish.kind or "",)
            scores += weights.same_kind * np.isin(self._kinds, kinds)
            is_same = (self._cuisines == _cuisine(dish)) & (self._cuisines != "")
            if is_dinner:
                scores += weights.cuisine_again * is_same
            else:
                is_neutral = self._cuisines == ""
                fit = weights.same_cuisine * is_same + weights.no_cuisine * is_neutral
                scores += fit / len(others)
            scores += weights.both_rich * self._is_rich * self._is_heavy(dish) / len(others)
        if is_dinner:
            bought = self._lexicon.mask(food for dish in others for food in dish.ingredients)
            scores += weights.shared * self._share(bought)
        taken = {food for dish in others for food in main_foods(dish)}
        if is_dinner and len(query.ingredients) == 1:  # "five chicken dinners"
            taken.discard(query.ingredients[0].base)
        scores[self._count(self._main_foods, self._lexicon.mask(taken)) > 0] = -np.inf
        scores[np.isin(self.keys, [dish.key for dish in others])] = -np.inf
        return scores

    def holding(self, foods: Mask) -> Mask:
        """Mark the recipes that have any of these foods."""
        return self._count(self._foods, foods) > 0

    def _for_foods(self, others: Sequence[Dish], query: Query) -> Scores:
        weights, scores = SETTINGS, np.zeros(len(self.dishes), np.float32)
        for food in query.ingredients:
            kinds = self._lexicon.mask(food.with_kinds())
            is_on_table = any(kinds[held.index] for dish in others for held in dish.defining)
            if not is_on_table or query.meals:
                defines = self._count(self._defining, kinds) > 0
                share = np.where(defines, 1, weights.minor_food * self.holding(kinds))
                scores += (weights.asked_again if is_on_table else weights.asked_food) * share
        return scores

    def _find_for_season(self, when: Query) -> Scores:
        """Score each recipe by its produce, and by whether it is food for that weather."""
        weights, produce = SETTINGS, self._lexicon.of_roles(PRODUCE)
        best = self._lexicon.mask(
            kind
            for entry in self._seasons.best(when, produce, AT_THEIR_BEST).entries
            for kind in entry.ingredient.with_kinds()
        )
        fresh = self._count(self._defining, best & self._seasons.in_season(when)) > 0
        stale = self._count(self._defining, produce & self._seasons.out_of_season(when)) > 0
        months = set(months_asked(when))
        for season, kinds in UNSEASONABLE.items():
            if months <= set(months_asked(replace(when, season=season))):
                stale |= np.isin(self._kinds, kinds)
        scores: Scores = weights.in_season * (fresh & ~stale) + weights.out_of_season * stale
        return scores

    def _find_for_place(self, place: MealPart) -> Scores:
        """Score a recipe that was written for the place at 0, and one that cannot fill it at -∞."""
        scores = np.where(self._places == place, 0, -np.inf).astype(np.float32)
        if place is MealPart.STARTER:
            is_light = np.isin(self._kinds, list(LIGHT_KINDS)) & (self._places != place)
            is_filling = self._count(self._main_foods, self._lexicon.of_roles(FILLING_ROLES)) > 0
            scores[is_light & ~is_filling] = SETTINGS.borrowed
            scores[self._places == MealPart.SIDE] += 2 * SETTINGS.borrowed
        elif place is MealPart.MAIN:
            scores[np.isin(self._kinds, list(CASUAL_KINDS))] += SETTINGS.light_main
        elif place is MealPart.DESSERT:
            scores[np.isin(self._kinds, list(BAKERY_KINDS))] += 2 * SETTINGS.borrowed
        return scores

    def _is_heavy(self, dish: Dish) -> bool:
        return "rich" in Plate.of(dish).traits(self._tastes)

    def _share(self, foods: Mask) -> Scores:
        """Return the share of each recipe's purchases that are among these foods."""
        share: Scores = self._count(self._foods, foods & ~self._staples) / (self._purchases + 1)
        return share

    def _padded(self, lists: Sequence[Collection[Ingredient]]) -> np.ndarray:
        """Put each recipe's foods in a row, filled up with an index one past the lexicon's."""
        table = np.full((len(lists), max(map(len, lists), default=0)), len(self._lexicon))
        for row, foods in zip(table, lists, strict=True):
            row[: len(foods)] = [food.index for food in foods]
        return table

    @staticmethod
    def _count(table: np.ndarray, foods: Mask) -> np.ndarray:
        return np.asarray(np.append(foods, False)[table].sum(axis=1))


def _cuisine(dish: Dish) -> str:
    """Return the cuisine that can be asked for, or else the recipe's own, such as american."""
    return dish.cuisine or (dish.recipe.cuisine if dish.recipe else "")
