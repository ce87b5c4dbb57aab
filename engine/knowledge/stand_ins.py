"""The written stand-ins: how much of what replaces a food, and for which purposes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

import data
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.knowledge.measures import PIECE, Weights, as_meant, ratio, scaled
from engine.knowledge.tables import cells, read_table
from engine.knowledge.weights import WeightTable
from engine.query import UNITS, Amount

NOTHING_SAFE = "none"
_PORTION = re.compile(rf"(?:([\d.]+) ({'|'.join(UNITS)})\b ?)?([^()]*?) ?(?:\((\w+)\))?")


class Portion(NamedTuple):
    food: Ingredient
    amount: Amount | None = None
    state: str | None = None  # juice, dried, melted: a key of the word table's kind "state"

    @property
    def measure(self) -> Amount | None:
        """The amount, if a stand-in's can be worked out from it: grams, but not cloves."""
        return self.amount if self.amount and self.amount.unit in UNITS else None


class Replacement(Struct, frozen=True):
    """A stand-in or a mixture of them. Without amounts, it is used one for one."""

    replaces: Portion
    portions: tuple[Portion, ...]  # the main one first
    purposes: tuple[str, ...]  # empty: wherever the food is used
    tip: str | None


class StandIns:
    """A food's rows are parsed when it is first asked about."""

    def __init__(self, lexicon: Lexicon, own: Mapping[str, list[str]]) -> None:
        self._own = own
        self._by_name = lexicon.by_name
        self.rows: dict[str, list[dict[str, str]]] = defaultdict(list)
        for row in read_table(data.FOODS / "stand_ins.tsv"):
            for name in cells(row["food"]):
                self.rows[name].append(row)
        self.dish_rows: dict[str, list[dict[str, str]]] = defaultdict(list)
        for row in read_table(data.FOODS / "stand_ins_in_dishes.tsv"):
            for name in cells(row["food"]):
                self.dish_rows[name].append(row)
        self.weight_table = WeightTable(lexicon)
        self.written = lru_cache(1024)(lambda food: self.parse(self.rows.get(food.name, ()), food))

    def own(self, food: Ingredient) -> list[Ingredient]:
        """Return the stand-ins that the operator gave."""
        return [self._by_name[name] for name in self._own.get(food.name, ())]

    def has_nothing_safe(self, food: Ingredient) -> bool:
        rows = self.rows.get(food.name, ())
        return food.role == "hazard" or any(row["stand_ins"] == NOTHING_SAFE for row in rows)

    def weights(self, portion: Portion) -> Weights:
        return self.weight_table.of(portion.food, portion.state)

    def measured(
        self, written: Replacement, asked: Amount | None
    ) -> tuple[Portion, tuple[Portion, ...]]:
        """Scale to the amount asked about, or keep the table's where the two do not compare."""
        replaces, weights = written.replaces, self.weights(written.replaces)
        measure = replaces.amount
        if not asked or asked.value <= 0:
            return replaces, written.portions
        asked = as_meant(asked, replaces.food)
        if not measure:
            same: Amount | None = asked
            if asked.unit == PIECE:  # an onion is not replaced by one shallot
                grams = Amount(weights.per_piece, "g")
                same = scaled(grams, asked.value, "g", weights) if weights.per_piece else None
            portions = tuple(part._replace(amount=same) for part in written.portions)
            return replaces._replace(amount=same and asked), portions
        if (factor := ratio(asked, measure, weights)) is None:
            return replaces, written.portions
        return replaces._replace(amount=asked), tuple(
            part._replace(amount=scaled(part.amount, factor, asked.unit, self.weights(part)))
            for part in written.portions
            if part.amount
        )

    def parse(self, rows: Iterable[dict[str, str]], food: Ingredient) -> tuple[Replacement, ...]:
        """Read a food's rows in order. One that serves several foods may name it, in vain."""
        found = []
        for row in rows:
            replaces, purposes = self._portion(row["measure"], food), tuple(cells(row["purposes"]))
            for mixture in cells(row["stand_ins"]) if row["stand_ins"] != NOTHING_SAFE else ():
                parts = (self._portion(part, food) for part in mixture.split(" + "))
                portions = tuple(p._replace(amount=p.amount or replaces.amount) for p in parts)
                if portions[0].food is not food:
                    found.append(Replacement(replaces, portions, purposes, row["tip"] or None))
        return tuple(found)

    def _portion(self, text: str, unnamed: Ingredient) -> Portion:
        """Read text such as `1 tbsp lemon (juice)`, of which any part may be missing."""
        if not (match := _PORTION.fullmatch(text)):
            raise ValueError(f"Not a portion: {text!r}")
        value, unit, name, state = match.groups()
        amount = Amount(float(value), unit) if value else None
        return Portion(self._by_name[name] if name else unnamed, amount, state)
