"""What to serve beside a dish: by custom first, then by recipes' titles, pairings and balance."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from engine.counts import Scores
from engine.knowledge.diets import Mask
from engine.knowledge.lexicon import Ingredient
from engine.knowledge.sides import Accompaniments, Custom, Side, SidePart, SideTable
from engine.query import Course, Query
from engine.questions.pairings import Pairings
from engine.ranking.tables.plates import STARCHY_KINDS, Plate
from engine.resources import Resources


class Settings(NamedTuple):
    """What each kind of evidence adds to a side's score, and what multiplies it."""

    dish: float = 4.0
    kind_in_cuisine: float = 2.0
    kind: float = 1.0
    cuisine: float = 1.3
    home_cuisine: float = 0.8  # the asker's, where the dish has none
    food: float = 1.0
    titles: float = 0.2
    pairing: float = 0.12
    balance: float = 0.06
    per_place: float = 0.88  # down a custom's list
    overruled: float = 0.2  # for a custom that a more particular one outranks
    foreign: float = 0.5  # for a side that belongs to another cuisine
    second_starch: float = 0.3
    same_part: float = 0.85  # for each such side above it in the list
    same_food: float = 0.7
    least: float = 0.15  # the score below which a side is offered only to one who narrows


SETTINGS = Settings()
PARTNERS_ASKED = 15
# These say how a main food is cooked, and leave the choice of sides to that food.
METHODS = frozenset({
    "roast", "grill", "skewers", "braise", "fried dish", "meatballs", "cutlets", "stew",
})  # fmt: skip
# A side's trait answers the first of these that the dish has. Any trait is also a reason alone.
ANSWERS = {
    "sharp": ("sweet", "rich"), "fresh": ("rich",), "cooling": ("hot",), "crunchy": ("soft",),
    "soaks": ("saucy", "savoury"), "mild": ("hot",), "creamy": ("lean",),
    "sweet": ("hot", "savoury"), "green": ("rich",), "bitter": ("rich",),
}  # fmt: skip


class Suggestion(Struct, frozen=True):
    side: Side
    reason: str  # a key of the labels' kind "side_reason"
    score: float


class SideList(Struct, frozen=True):
    entries: list[Suggestion]
    is_by_custom: bool = False  # the dish itself has one, and not only its kind or cuisine


class SideRanker:
    def __init__(self, resources: Resources, pairings: Pairings) -> None:
        self.table = SideTable(resources.lexicon, resources.dishes)
        self._pairings, self._tastes = pairings, resources.written.tastes
        self._kinds = resources.catalogue.dish_kinds
        sides, model = self.table.sides, resources.model
        self._bases = [side.dish.defining[0].base for side in sides]
        self._foods = np.array([food.index for food in self._bases], int)
        self._among = resources.lexicon.mask(self._bases)
        self._parts = np.array([side.part for side in sides])
        self._cuisines = np.array([side.dish.cuisine or "" for side in sides])
        self._is_sweet = self._parts == SidePart.TOPPING
        self._size = len(resources.lexicon)
        has_titles = "accompaniments.counts" in model.arrays
        self._titles = model.table("accompaniments", Accompaniments) if has_titles else None
        self._balance = lru_cache(128)(self._find_balance)

    def rank(
        self, plate: Plate, query: Query, allowed: Mask, count: int, *, is_narrowed: bool = False
    ) -> SideList:
        """Return the best of the allowed sides, each unlike those above it."""
        own = self.own_custom(plate)
        traits = plate.traits(self._tastes)
        scores = self.by_custom(plate, query.cuisine, query.lean)
        is_same_course = self._is_sweet == (plate.course is Course.SWEET)
        counted = self._by_titles(plate) + self._by_pairing(plate) + self._balance(traits)
        scores += counted * is_same_course * (plate.course is not Course.DRINK)
        scores *= allowed & ~self.repeating(plate, own)
        scores[scores < (0 if is_narrowed else SETTINGS.least)] = 0
        entries: list[Suggestion] = []
        while len(entries) < count and scores.any():
            best = int(scores.argmax())
            side = self.table.sides[best]
            reasons = list(_reasons(side, traits))
            given = {entry.reason for entry in entries}
            reason = next((each for each in reasons if each not in given), reasons[0])
            entries.append(Suggestion(side, reason, float(scores[best])))
            scores[self._parts == side.part] *= SETTINGS.same_part
            scores[self._foods == self._foods[best]] *= SETTINGS.same_food
            scores[best] = 0
        return SideList(entries, bool(own))

    def own_custom(self, plate: Plate) -> list[int]:
        """Return the sides that are written for the dish by its name."""
        by_dish = self.table.by_dish
        for name in plate.names(self._kinds):
            if sides := by_dish.get(name) or by_dish.get(name.removesuffix("s")):
                is_sweet = bool(self._is_sweet[sides[0]])
                if is_sweet == (plate.course is Course.SWEET) and plate.course is not Course.DRINK:
                    return sides
        return []

    def by_custom(self, plate: Plate, asked: str | None = None, lean: str | None = None) -> Scores:
        """Score each side by the customs of the dish, its kind, its main food and its cuisine."""
        weights, customs = SETTINGS, self.table.by_kind
        kind, cuisine = plate.kind or "", asked or plate.cuisine or ""
        of_kind = customs.get(Custom(kind)) if kind else None
        is_open = not of_kind or kind in METHODS  # the kind leaves the choice to food and cuisine
        scores = np.zeros(len(self._foods), np.float32)

        def add(sides: list[int] | None, weight: float) -> None:
            for place, side in enumerate(sides or ()):
                scores[side] += weight * weights.per_place**place

        local = customs.get(Custom(kind, cuisine=cuisine or lean or "")) if kind else None
        local = None if local is of_kind else local
        add(of_kind, weights.kind * (weights.overruled if local else 1))
        if is_open and (food := plate.main_food):
            families = (customs.get(Custom(food=each.name)) for each in (food, *food.ancestors()))
            add(next(filter(None, families), None), weights.food)
        if cuisine:
            scores[(self._cuisines != cuisine) & (self._cuisines != "")] *= weights.foreign
        add(local, weights.kind_in_cuisine if cuisine else weights.home_cuisine)
        if plate.course is Course.SAVOURY:
            weight = weights.cuisine if cuisine else weights.home_cuisine
            weight *= weights.dish if asked else 1 if is_open else weights.overruled
            add(customs.get(Custom(cuisine=cuisine or lean or "")), weight)
        if kind in STARCHY_KINDS or any(food.base.name == "potato" for food in plate.defining):
            scores[self._parts == SidePart.STARCH] *= weights.second_starch
        # A name such as "steak" says less than a cuisine does: a Korean steak takes rice.
        is_generic = cuisine and is_open and self._is_foreign(self.own_custom(plate), cuisine)
        add(self.own_custom(plate), weights.food if is_generic else weights.dish)
        return scores

    def repeating(self, plate: Plate, own: list[int]) -> Mask:
        """Mark the sides that the dish is, or already has: no fries beside fish and chips."""
        title = plate.title.casefold()
        has = np.isin(self._foods, [food.base.index for food in plate.defining])
        is_starch = self._parts == SidePart.STARCH
        has[[side for side in own if not is_starch[side]]] = False
        is_named = [side.dish.title.casefold() in title for side in self.table.sides]
        repeats: Mask = has | is_named
        return repeats

    def holding(self, members: Mask) -> Mask:
        """Mark the sides whose first food is among these."""
        return np.array([members[side.dish.defining[0].index] for side in self.table.sides], bool)

    def _is_foreign(self, sides: list[int], cuisine: str) -> bool:
        """Whether a custom shares no side with the cuisine's own."""
        return set(sides[:4]).isdisjoint(self.table.by_kind.get(Custom(cuisine=cuisine), sides))

    def _by_titles(self, plate: Plate) -> Scores:
        counts = np.zeros(self._size, np.float32)
        if self._titles and (food := plate.main_food):
            rows = slice(*np.searchsorted(self._titles.mains, food.base.index + np.arange(2)))
            counts[self._titles.sides[rows]] = self._titles.counts[rows]
        return SETTINGS.titles * _scaled(np.sqrt(counts[self._foods]))

    def _by_pairing(self, plate: Plate) -> Scores:
        scores = np.zeros(self._size, np.float32)
        food: Ingredient | None = plate.main_food
        if food:
            listing = self._pairings.pair(Query((food,)), PARTNERS_ASKED, among=self._among)
            for entry in listing.entries:
                scores[entry.ingredient.index] = max(entry.score, 0)
        return SETTINGS.pairing * _scaled(scores[self._foods])

    def _find_balance(self, traits: frozenset[str]) -> Scores:
        """Score the sides that answer something in the dish, and all others a little."""
        particular = traits - {"savoury"}
        answers = ["_" in next(_reasons(side, particular)) for side in self.table.sides]
        return SETTINGS.balance * np.where(answers, 1, 0.1).astype(np.float32)


def _reasons(side: Side, traits: frozenset[str]) -> Iterator[str]:
    """Yield the keys of the side's reasons. Those that answer something in the dish lead."""
    for trait in side.traits:
        if answered := next((each for each in ANSWERS.get(trait, ()) if each in traits), None):
            yield f"{trait}_{answered}"
    yield from side.traits


def _scaled(values: Scores) -> Scores:
    scaled: Scores = values / (values.max(initial=0) or 1)
    return scaled
