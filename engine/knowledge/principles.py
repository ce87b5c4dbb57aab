"""What one trait does beside another, for foods and drinks alike: acid cuts fat."""

from functools import lru_cache

from msgspec import Struct

import data
from engine.knowledge.tables import cells, read_table
from engine.knowledge.tastes import Condition, Traits

GLASS = "glass"  # the setting of a drink beside a meal; the other settings are the courses


class Principle(Struct, frozen=True):
    partner: Condition  # on what is added
    food: Condition  # on what is there
    worth: float  # how much it matters; below zero the two fight, and it has no reason
    reason: str  # a key of the labels' kind "match"
    quality: str  # what the partner supplies, if that is one of `query.QUALITIES`


class Principles:
    def __init__(self) -> None:
        self.by_setting: dict[str, list[Principle]] = {}
        rows = read_table(data.FOODS / "principles.tsv")
        for row in sorted(rows, key=lambda row: -float(row["worth"])):
            partner, food = Condition.parse(row["partner"]), Condition.parse(row["food"])
            principle = Principle(partner, food, float(row["worth"]), row["reason"], row["quality"])
            for setting in cells(row["settings"]):
                self.by_setting.setdefault(setting, []).append(principle)
        self.helping = lru_cache(256)(self._find_helping)

    def between(self, partner: Traits, food: Traits, setting: str) -> list[Principle]:
        """Return what the partner does for the food, the weightiest first."""
        return [each for each in self.helping(food, setting) if each.partner.holds(partner)]

    def _find_helping(self, food: Traits, setting: str) -> list[Principle]:
        """Return what any partner could do for the food, the weightiest first."""
        return [each for each in self.by_setting[setting] if each.food.holds(food)]
