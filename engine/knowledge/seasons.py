"""When produce is at its best. The table is for the temperate north; the south is shifted."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

import data
from engine.counts import Integers
from engine.knowledge.diets import Mask
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.knowledge.tables import cells, read_table
from engine.query import Query, Region

MONTHS = 12
NORTHERN_SEASONS = {
    "spring": (3, 4, 5),
    "summer": (6, 7, 8),
    "autumn": (9, 10, 11),
    "winter": (12, 1, 2),
}
SHIFTS = {Region.NORTH: 0, Region.SOUTH: MONTHS // 2}
NO_SEASON = "none"  # keeps a preserved kind from inheriting: canned tomato
OFF_PEAK = 0.5
LENGTH_EXPONENT = 0.6  # a food is marked down by this power of its season's length
POPULARITY_EXPONENT = 0.5  # and marked up by this power of its number of recipes,
WELL_KNOWN = 2500  # up to so many
# People ask about fruit and vegetables, and cook with herbs and onions all year.
PRODUCE = frozenset({"vegetable", "fruit"})
NOT_PRODUCE = 0.6
REPEAT = 0.5  # for a second kind of one food: cherry tomato after tomato


class Seasonal(Struct, frozen=True):
    ingredient: Ingredient
    months: tuple[int, ...]  # in the region asked about, from the season's first to its last
    score: float


class InSeason(Struct, frozen=True):
    months: tuple[int, ...]  # those asked about
    region: Region
    entries: list[Seasonal]


class _Row(NamedTuple):
    food: Ingredient
    months: tuple[int, ...]
    peak: tuple[int, ...]


class Seasons:
    def __init__(self, lexicon: Lexicon, recipes: Integers) -> None:
        self._lexicon = lexicon
        self._popularity = (np.minimum(recipes, WELL_KNOWN) / WELL_KNOWN) ** POPULARITY_EXPONENT
        self._rows = {
            food: _Row(food, _months(row["months"]), _months(row["peak"]))
            for row in read_table(data.FOODS / "seasons.tsv")
            for food in map(lexicon.by_name.__getitem__, cells(row["food"]))
        }
        self._by_month = np.zeros((MONTHS + 1, len(lexicon)), dtype=bool)
        for food in lexicon.ingredients:
            if months := self.months(food):
                self._by_month[list(months), food.index] = True
        self.seasonal: Mask = np.logical_or.reduce(self._by_month)
        self._ranked = lru_cache(64)(self._rank)

    def months(self, food: Ingredient, region: Region = Region.NORTH) -> tuple[int, ...]:
        """Return the food's months, or its nearest family's. Empty if it has no season."""
        row = next((self._rows[f] for f in (food, *food.ancestors()) if f in self._rows), None)
        return _shifted(row.months, region) if row else ()

    def in_season(self, query: Query) -> Mask:
        """Mark the produce that is in season in any of the query's months."""
        northern = _shifted(months_asked(query), query.region)
        mask: Mask = np.logical_or.reduce(self._by_month[list(northern)])
        return mask

    def out_of_season(self, query: Query) -> Mask:
        """Mark the produce that is out of season. Flour is neither in season nor out of it."""
        return self.seasonal & ~self.in_season(query)

    def best(self, query: Query, allowed: Mask, count: int) -> InSeason:
        months = months_asked(query)
        ranked = self._ranked(months, query.region)
        entries = [entry for entry in ranked if allowed[entry.ingredient.index]]
        return InSeason(months, query.region, entries[:count])

    def _rank(self, months: tuple[int, ...], region: Region) -> list[Seasonal]:
        """Rank by how commonly a food is bought, and how much of its best falls in the months."""
        asked = set(_shifted(months, region))
        found = []
        for food, season, peak in self._rows.values():
            overlap = sum(1 if m in (peak or season) else OFF_PEAK for m in asked & set(season))
            if overlap and not food.is_group:
                score = overlap / len(asked) / len(season) ** LENGTH_EXPONENT
                score *= self._popularity[food.index] * (1 if food.role in PRODUCE else NOT_PRODUCE)
                found.append(Seasonal(food, _shifted(season, region), float(score)))
        found.sort(key=lambda entry: -entry.score)
        first = {entry.ingredient.base: entry for entry in reversed(found)}
        for place, entry in enumerate(found):
            if first[entry.ingredient.base] is not entry:
                found[place] = replace(entry, score=entry.score * REPEAT)
        return sorted(found, key=lambda entry: -entry.score)


def months_asked(query: Query) -> tuple[int, ...]:
    """The engine reads no clock, so the caller turns "now" into a month."""
    if query.season in NORTHERN_SEASONS:
        return _shifted(NORTHERN_SEASONS[query.season], query.region)
    if query.season and query.season.isdecimal() and 1 <= int(query.season) <= MONTHS:
        return (int(query.season),)
    raise ValueError(f"A month or a season is needed, not {query.season!r}")


def _shifted(months: tuple[int, ...], region: Region) -> tuple[int, ...]:
    """Half a year leads both ways, from north to south and back."""
    return tuple((month - 1 + SHIFTS[region]) % MONTHS + 1 for month in months)


def _months(text: str) -> tuple[int, ...]:
    """Read spans such as `4-6|9` or `11-2`."""
    months: list[int] = []
    for span in cells("" if text == NO_SEASON else text):
        first, _, last = span.partition("-")
        length = (int(last or first) - int(first)) % MONTHS + 1
        months += ((int(first) - 1 + step) % MONTHS + 1 for step in range(length))
    return tuple(months)
