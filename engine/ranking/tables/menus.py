"""Filling a table: three courses and a drink, or several dinners."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from engine.counts import Scores
from engine.knowledge.diets import Allowance, Mask
from engine.knowledge.dishes import Dish, dish_key
from engine.knowledge.recipes import MealPart
from engine.query import Course, Query
from engine.ranking.drinks import Match
from engine.ranking.tables.pool import Pool

COURSES = (MealPart.STARTER, MealPart.MAIN, MealPart.DESSERT)
NIBBLES = (MealPart.SNACK, MealPart.SAUCE, MealPart.BREAD)  # which can start a meal
MOST_DINNERS = 7
EMPTY = 0  # the key of a place that nothing can fill
ALTERNATIVES = 12  # that taps on one dish go round
AS_GOOD = 0.6  # another menu varies its lesser courses among those this near to the best
STILL_FITTING = 3.0  # an alternative that is further off has lost what was asked for
MAIN_FIRST = 1.5  # the main course carries what was asked for, unless another does so much better


class Table(Struct, frozen=True):
    places: tuple[MealPart, ...]
    dishes: tuple[Dish | None, ...]  # None where nothing suits
    drink: Match | None = None

    @property
    def served(self) -> list[Dish]:
        return [dish for dish in self.dishes if dish]

    @property
    def keys(self) -> tuple[int, ...]:
        """What a button holds to lay the same table again. The drink is last."""
        drink = (drink_key(self.drink),) if self.drink else ()
        return (*(dish.key if dish else EMPTY for dish in self.dishes), *drink)


class Earlier(NamedTuple):
    """The table that was on show, and what is to change."""

    keys: Sequence[int] = ()
    changing: int | None = None  # a place in `keys`
    variant: int = 0  # without keys: 0 is the best menu, 1 the next, and so on


def drink_key(match: Match) -> int:
    return dish_key(match.style.key)


class Planner:
    """Fills one table. `scores` rates each recipe by itself, with -∞ for one that is ruled out."""

    def __init__(self, pool: Pool, query: Query, scores: Scores, allowance: Allowance) -> None:
        self._pool, self._query, self._scores, self._allowance = pool, query, scores, allowance
        dinners = min(query.meals or 0, MOST_DINNERS)
        self._places = (MealPart.MAIN,) * dinners or COURSES
        self._dishes: list[Dish | None] = [None] * len(self._places)

    def plan(self, named: Dish | None, earlier: Earlier) -> Table:
        """Keep the earlier dishes that still suit, or else the named one, and fill the rest."""
        for at, key in enumerate(earlier.keys[: len(self._places)]):
            self._dishes[at] = named if named and named.key == key else self._kept(key, at)
        if named and not earlier.keys:
            self._dishes[self._place_of(named)] = named
        if earlier.changing is not None and earlier.changing < len(self._places):
            self._change(earlier.changing)
        if not any(self._dishes):
            self._begin(earlier.variant)
        # The main course is chosen first, as the others follow it.
        for at in sorted(range(len(self._places)), key=lambda at: self._places[at] != "main"):
            if not self._dishes[at] and (best := self._best(at, AS_GOOD)):
                self._dishes[at] = best[earlier.variant % len(best)]
        return Table(self._places, tuple(self._dishes))

    def _kept(self, key: int, at: int) -> Dish | None:
        """Another member of a group may tap, and restrictions may have changed since."""
        rows = np.flatnonzero((self._pool.keys == key) & np.isfinite(self._scores))
        is_kept = len(rows) and not self._kept_apart(at)[rows[0]]
        return self._pool.dishes[rows[0]] if is_kept else None

    def _place_of(self, dish: Dish) -> int:
        place = dish.recipe.place if dish.recipe else MealPart.MAIN
        place = MealPart.DESSERT if dish.course is Course.SWEET else place
        place = MealPart.STARTER if place in NIBBLES else place
        return self._places.index(place if place in self._places else MealPart.MAIN)

    def _begin(self, variant: int) -> None:
        """Start from the course that best carries what was asked: a dessert, for strawberries."""
        places = dict.fromkeys(map(self._places.index, self._places))
        bias = {at: MAIN_FIRST * (self._places[at] is MealPart.MAIN) for at in places}
        at = max(places, key=lambda at: self._rated(at).max(initial=-np.inf) + bias[at])
        if best := self._best(at, STILL_FITTING):
            self._dishes[at] = best[variant % len(best)]

    def _change(self, at: int) -> None:
        best = self._best(at, STILL_FITTING)
        if best in ([], [self._dishes[at]]):
            best = self._best(at, np.inf)
        after = best.index(current) + 1 if (current := self._dishes[at]) in best else 0
        self._dishes[at] = best[after % len(best)] if best else current

    def _best(self, at: int, margin: float) -> list[Dish]:
        """Return the best dishes for a place, down to a margin below the first."""
        scores = self._rated(at)
        rows = np.argsort(-scores, kind="stable")[:ALTERNATIVES]
        rows = rows[scores[rows] > scores.max(initial=-np.inf) - margin]
        return [self._pool.dishes[row] for row in rows]

    def _rated(self, at: int) -> Scores:
        scores = self._scores + self._pool.beside(self._others(at), self._query, self._places[at])
        scores[self._kept_apart(at)] = -np.inf
        return scores

    def _kept_apart(self, at: int) -> Mask:
        """Mark what a kosher meal cannot add: dairy after meat, or meat after dairy."""
        barred = np.zeros(len(self._scores), bool)
        if self._allowance.apart and not self._query.meals:
            held = [food.index for dish in self._others(at) for food in dish.ingredients]
            for side, other in (self._allowance.apart, self._allowance.apart[::-1]):
                barred |= side[held].any() & self._pool.holding(other)
        return barred

    def _others(self, at: int) -> list[Dish]:
        return [dish for place, dish in enumerate(self._dishes) if dish and place != at]


def with_drink(table: Table, drinks: Sequence[Match], earlier: Earlier) -> Table:
    """Pour the earlier drink if it still suits the main course, or the next one if it is to go."""
    if not drinks:
        return table
    keys, place = list(map(drink_key, drinks)), len(table.dishes)
    poured = next((keys.index(key) for key in earlier.keys[place:] if key in keys), None)
    at = 0 if poured is None else (poured + (earlier.changing == place)) % len(drinks)
    return replace(table, drink=drinks[at])
