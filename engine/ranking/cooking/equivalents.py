"""What a food at hand does for in a dish: itself, its family, its ordinary kinds, or another."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import data
from engine.counts import Scores
from engine.knowledge.dishes import Part
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.knowledge.stand_ins import Replacement, StandIns
from engine.knowledge.tables import read_lists

Slots = NDArray[np.intp]  # a slot is a food in one `Part`: see `slot`

# How fully a food at hand does for the one that a dish names.
SAME, AS_FAMILY, AS_KIND, AS_STAND_IN = 1.0, 0.95, 0.9, 0.5
# Any other tip warns that the dish would turn out differently.
HARMLESS_TIPS = frozenset({
    None, "less_salt", "more_salt", "hotter", "less_hot", "dried_third", "no_boil", "low_heat",
    "drain", "not_for_preserving",
})  # fmt: skip
PRODUCE = ("vegetable", "fruit")  # only close kin will do: kale for chard, not carrot for celery
PARTS = len(Part)
COOKED_PARTS = (Part.USED, Part.DEFINING)


def slot(index: int, part: Part) -> int:
    return index * PARTS + part


class Cover(NamedTuple):
    slots: Slots
    closeness: Scores


class Equivalents:
    """docs/cooking.md explains the lists of `data/foods/equivalents.tsv`."""

    def __init__(self, lexicon: Lexicon, stand_ins: StandIns) -> None:
        lists = {
            key: {lexicon.by_name[name] for name in names}
            for key, names in read_lists(data.FOODS / "equivalents.tsv").items()
        }
        self.staples = lists["staple"]
        self._ordinary = lists["ordinary"]
        self._distinct = lists["distinct"]
        self._vague = lists["vague"]
        self._stand_ins = stand_ins
        self._stands_in_for: dict[Ingredient, list[Ingredient]] = defaultdict(list)
        for name in stand_ins.rows:
            for stand_in in self._interchangeable(lexicon.by_name[name]):
                self._stands_in_for[stand_in].append(lexicon.by_name[name])
        self.cover = cache(self._find_cover)

    def stand_ins(self, food: Ingredient, purpose: str | None = None) -> list[Ingredient]:
        """Single foods that take its place with no more ado, best first."""
        return [
            replacement.portions[0].food
            for replacement in self._stand_ins.written(food)
            if purpose in replacement.purposes or _is_plain(replacement)
            if len(replacement.portions) == 1
        ]

    def _interchangeable(self, food: Ingredient) -> list[Ingredient]:
        """The best one, and those for which it would stand in too: the rest are makeshifts."""
        return [
            other
            for place, other in enumerate(self.stand_ins(food))
            if other.role == food.role and (place == 0 or food in self.stand_ins(other))
            if food.role not in PRODUCE or other.family is food.family
        ]

    def _find_cover(self, food: Ingredient) -> Cover:
        found: dict[int, float] = {}
        families = list(self._families(food))
        for form in (food, *(family for family in families if not family.is_group)):
            for other in self._stands_in_for.get(form, ()):
                if other in self.staples:
                    continue
                found[slot(other.index, Part.USED)] = AS_STAND_IN
                # Haddock does for cod, and one mince for another.
                is_kin = other.family is form.family and other in self._interchangeable(form)
                if is_kin or {other, form} <= self._distinct:
                    found[slot(other.index, Part.DEFINING)] = AS_STAND_IN
        kinds = [k for k in food.with_kinds() if k in self._ordinary]
        for others, closeness in ((kinds, AS_KIND), (families, AS_FAMILY), ([food], SAME)):
            found |= {slot(o.index, part): closeness for o in others for part in COOKED_PARTS}
        return Cover(np.array([*found], np.intp), np.array([*found.values()], np.float32))

    def _families(self, food: Ingredient) -> Iterator[Ingredient]:
        """Cheddar is cheese, but tomato paste is no tomato, nor ground beef a joint."""
        kind = food
        for family in food.ancestors():
            if kind in self._distinct or not (family.is_group or family.role == food.role):
                return
            if (kind := family) not in self._vague:
                yield family


def _is_plain(replacement: Replacement) -> bool:
    return not replacement.purposes and replacement.tip in HARMLESS_TIPS
