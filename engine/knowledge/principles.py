"""What one trait does beside another, for foods and drinks alike: acid cuts fat."""

from collections import defaultdict

from msgspec import Struct

import data
from engine.knowledge.tables import cells, read_table
from engine.knowledge.tastes import Condition, Conditions, Traits, rows_in

GLASS = "glass"  # the setting of a drink beside a meal; the other settings are the courses


class Principle(Struct, frozen=True):
    partner: Condition  # on what is added
    food: Condition  # on what is there
    worth: float  # how much it matters; below zero the two fight, and it has no reason
    reason: str  # a key of the labels' kind "match"
    quality: str  # what the partner supplies, if that is one of `query.QUALITIES`


class Principles:
    def __init__(self) -> None:
        rows = sorted(read_table(data.FOODS / "principles.tsv"), key=lambda r: -float(r["worth"]))
        self._all: list[Principle] = []
        self._by_setting: dict[str, int] = defaultdict(int)  # its rows, as bits
        for place, row in enumerate(rows):
            partner, food = Condition.parse(row["partner"]), Condition.parse(row["food"])
            self._all.append(
                Principle(partner, food, float(row["worth"]), row["reason"], row["quality"])
            )
            for setting in cells(row["settings"]):
                self._by_setting[setting] |= 1 << place
        self._partners = Conditions(each.partner for each in self._all)
        self._foods = Conditions(each.food for each in self._all)

    def of(self, setting: str) -> list[Principle]:
        return self._among(self._by_setting[setting])

    def helping(self, food: Traits, setting: str) -> list[Principle]:
        """Return what any partner could do for the food, the weightiest first."""
        return self._among(self._by_setting[setting] & self._foods.met(food))

    def between(self, partner: Traits, food: Traits, setting: str) -> list[Principle]:
        """Return what the partner does for the food, the weightiest first."""
        rows = self._by_setting[setting] & self._foods.met(food) & self._partners.met(partner)
        return self._among(rows)

    def _among(self, rows: int) -> list[Principle]:
        return [self._all[row] for row in rows_in(rows)]
