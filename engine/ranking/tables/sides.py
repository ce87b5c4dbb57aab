"""What to serve beside a dish: by custom first, then by recipes' titles, pairings and balance."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from engine.counts import Scores
from engine.knowledge.diets import Mask
from engine.knowledge.dishes import Dish
from engine.knowledge.sides import Accompaniments, Custom, Side, SidePart, SideTable
from engine.query import Course, Query
from engine.questions.pairings import Pairings
from engine.questions.standings import Standings
from engine.ranking.tables.plates import STARCHY_KINDS, Plate
from engine.resources import Resources
from engine.standing import Standing


class Settings(NamedTuple):
    """What each kind of evidence adds to a side's score, and what multiplies it."""

    dish: float = 2.5
    kind: float = 1.0
    cuisine: float = 1.2  # the dish's, or else the asker's
    food: float = 1.0
    titles: float = 0.15
    pairing: float = 0.08
    balance: float = 0.06
    per_place: float = 0.88  # down a custom's list
    overruled: float = 0.3  # for a custom that a more particular one outranks
    foreign: float = 0.5  # for a side that belongs to another cuisine
    garnish: float = 0.8  # for a sauce or an extra that is simply bought: mustard, a lemon
    second_starch: float = 0.3
    same_part: float = 0.9  # for each such side above it in the list
    same_food: float = 0.8
    least: float = 0.15  # the score below which a side is offered only to one who narrows


SETTINGS = Settings()
PARTNERS_ASKED = 15
USUAL_SIDES = 3  # the first of a custom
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
    def __init__(self, resources: Resources, pairings: Pairings, standings: Standings) -> None:
        self.table = SideTable(resources.lexicon, resources.dishes)
        self._pairings, self._standings = pairings, standings
        self._tastes = resources.written.tastes
        self._kinds = resources.catalogue.dish_kinds
        sides, model = self.table.sides, resources.model
        self._bases = [side.dish.defining[0].base for side in sides]
        self._foods = np.array([food.index for food in self._bases], int)
        self._among = resources.lexicon.mask(self._bases)
        self._parts = np.array([side.part for side in sides])
        self._cuisines = np.array([side.dish.cuisine or "" for side in sides])
        self._is_sweet = self._parts == SidePart.TOPPING
        self._names = [side.dish.title.casefold() for side in sides]
        is_bought = np.array([side.food is not None for side in sides], bool)
        self._is_garnish = is_bought & np.isin(self._parts, [SidePart.SAUCE, SidePart.EXTRA])
        self._size = len(resources.lexicon)
        has_titles = "accompaniments.counts" in model.arrays
        self._titles = model.table("accompaniments", Accompaniments) if has_titles else None
        self._custom_of = lru_cache(1024)(lambda dish: self._own_custom(Plate.of(dish)))
        self._balance = lru_cache(128)(self._find_balance)

    def rank(
        self, plate: Plate, query: Query, allowed: Mask, count: int, *, is_narrowed: bool = False
    ) -> SideList:
        """Return the best of the allowed sides, each unlike those above it."""
        own = self._own_custom(plate)
        traits = plate.traits(self._tastes)
        scores = self._by_custom(plate, own, query)
        is_same_course = self._is_sweet == (plate.course is Course.SWEET)
        counted = self._by_titles(plate) + self._by_pairing(plate) + self._balance(traits)
        scores += counted * is_same_course * (plate.course is not Course.DRINK)
        scores *= allowed & ~self._repeating(plate, own)
        scores[self._is_sweet] *= plate.course is not Course.SAVOURY
        scores[self._is_garnish] *= SETTINGS.garnish
        least = SETTINGS.least * (SETTINGS.overruled if query.is_restricted else 1)
        scores[scores < (0 if is_narrowed else least)] = 0
        entries: list[Suggestion] = []
        while len(entries) < count and scores.any():
            best = int(scores.argmax())
            side = self.table.sides[best]
            if not (side.food or is_cleared(side.dish, query, self._standings)):
                scores[best] = 0
                continue
            reasons = list(_reasons(side, traits))
            given = {entry.reason for entry in entries}
            reason = next((each for each in reasons if each not in given), reasons[0])
            entries.append(Suggestion(side, reason, float(scores[best])))
            scores[self._parts == side.part] *= SETTINGS.same_part
            scores[self._foods == self._foods[best]] *= SETTINGS.same_food
            scores[best] = 0
        return SideList(entries, bool(own))

    def _own_custom(self, plate: Plate) -> list[int]:
        """Return the sides that are written for the dish by its name."""
        by_dish = self.table.by_dish
        for name in plate.names(self._kinds):
            if sides := by_dish.get(name) or by_dish.get(name.removesuffix("s")):
                are_sweet = self._is_sweet[sides]
                suits = are_sweet.any() if plate.course is Course.SWEET else not are_sweet[0]
                if suits and plate.course is not Course.DRINK:
                    return sides
        return []

    def _by_custom(self, plate: Plate, own: list[int], query: Query) -> Scores:
        """Score each side by the dish's own custom, with the wider ones to fill the list."""
        weights, cuisine = SETTINGS, query.cuisine or plate.cuisine
        scores = self._by_wider_customs(plate, query)
        local = self.table.by_kind.get(Custom(cuisine=cuisine or ""), own)
        # Part of a name says less than a cuisine does: a Korean steak takes rice.
        is_whole_name = plate.is_named and plate.title.casefold() in self.table.by_dish
        is_foreign = not is_whole_name and set(own[:5]).isdisjoint(local)
        if own and not (is_foreign or query.cuisine):
            scores *= weights.overruled if plate.is_named or not query.lean else 1
            scores += self._listed(own, weights.dish)
        else:
            scores += self._listed(own, weights.food * weights.foreign)
        if plate.has_its_starch:
            scores[self._parts == SidePart.STARCH] *= weights.second_starch
        return scores

    def _by_wider_customs(self, plate: Plate, query: Query) -> Scores:
        """Score each side by the customs of the dish's kind, main food and cuisine."""
        weights, customs = SETTINGS, self.table.by_kind
        kind, cuisine = plate.kind or "", query.cuisine or plate.cuisine
        home = cuisine or (None if plate.is_named else query.lean)
        of_kind = customs.get(Custom(kind))
        is_open = not of_kind or kind in METHODS  # the kind leaves the choice to food and cuisine
        scores = self._listed(of_kind, weights.kind)
        if is_open and (food := plate.main_food):
            families = (customs.get(Custom(food=each.name)) for each in (food, *food.ancestors()))
            scores += self._listed(next(filter(None, families), None), weights.food)
        if home and plate.course is Course.SAVOURY:
            if cuisine:
                scores[(self._cuisines != cuisine) & (self._cuisines != "")] *= weights.foreign
            if local := kind and customs.get(Custom(kind, cuisine=home)):
                scores = scores * weights.overruled + self._listed(local, weights.cuisine)
            elif is_open:
                scores *= weights.overruled if cuisine else weights.foreign
            weight = weights.cuisine * (1 if is_open and not local else weights.overruled)
            scores += self._listed(customs.get(Custom(cuisine=home)), weight)
        if kind in STARCHY_KINDS:
            scores[self._parts == SidePart.STARCH] *= weights.second_starch
        return scores

    def _listed(self, sides: list[int] | None, weight: float) -> Scores:
        """Score the sides of one custom, each a little below the one before."""
        scores = np.zeros(len(self._foods), np.float32)
        scores[sides or []] = weight * SETTINGS.per_place ** np.arange(len(sides or []))
        return scores

    def _repeating(self, plate: Plate, own: list[int]) -> Mask:
        """Mark the sides that the dish is, or already has: no fries beside fish and chips."""
        title = plate.title.casefold()
        has = np.isin(self._foods, [food.base.index for food in plate.defining])
        has[own] &= plate.has_its_starch & (self._parts[own] == SidePart.STARCH)
        repeats: Mask = has | [name in title for name in self._names]
        return repeats

    def mains_for(self, plate: Plate, mains: Iterable[Dish]) -> Iterator[Suggestion]:
        """If the plate is itself a side, yield the mains that are served with it."""
        title, food = plate.title.casefold(), None if plate.is_named else plate.foods[:1]
        itself = {
            at
            for at, side in enumerate(self.table.sides)
            if self._names[at] == title or side.dish.defining[:1] == food
        }
        for dish in mains if itself else ():
            if not itself.isdisjoint(self._custom_of(dish)[:USUAL_SIDES]):
                yield Suggestion(Side(dish, SidePart.EXTRA, ()), "usual", 1.0)

    def holding(self, members: Mask) -> Mask:
        """Mark the sides whose first food is among these."""
        return np.array([members[side.dish.defining[0].index] for side in self.table.sides], bool)

    def _by_titles(self, plate: Plate) -> Scores:
        counts = np.zeros(self._size, np.float32)
        if self._titles and (food := plate.main_food):
            rows = slice(*np.searchsorted(self._titles.mains, food.base.index + np.arange(2)))
            counts[self._titles.sides[rows]] = self._titles.counts[rows]
        return SETTINGS.titles * _scaled(np.sqrt(counts[self._foods]))

    def _by_pairing(self, plate: Plate) -> Scores:
        scores = np.zeros(self._size, np.float32)
        if food := plate.main_food:
            listing = self._pairings.pair(Query((food,)), PARTNERS_ASKED, among=self._among)
            for entry in listing.entries:
                scores[entry.ingredient.index] = max(entry.score, 0)
        return SETTINGS.pairing * _scaled(scores[self._foods])

    def _find_balance(self, traits: frozenset[str]) -> Scores:
        """Score the sides that answer something in the dish, and all others a little."""
        particular = traits - {"savoury"}
        answers = ["_" in next(_reasons(side, particular)) for side in self.table.sides]
        return SETTINGS.balance * np.where(answers, 1, 0.1).astype(np.float32)


def is_cleared(dish: Dish, query: Query, standings: Standings) -> bool:
    """Our own recipe is all that goes in. A dish without one is cooked as others make it."""
    if dish.recipe or not query.is_restricted:
        return True
    return standings.of_dish(dish, query).standing is Standing.NOT_FOUND


def _reasons(side: Side, traits: frozenset[str]) -> Iterator[str]:
    """Yield the keys of the side's reasons. Those that answer something in the dish lead."""
    for trait in side.traits:
        if answered := next((each for each in ANSWERS.get(trait, ()) if each in traits), None):
            yield f"{trait}_{answered}"
    yield from side.traits


def _scaled(values: Scores) -> Scores:
    scaled: Scores = values / (values.max(initial=0) or 1)
    return scaled
