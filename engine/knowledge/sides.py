"""The side dishes, and the customs that say which are served with what."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from msgspec import Struct

import data
from engine.counts import Integers
from engine.knowledge.dishes import Dish, Dishes, Provenance, dish_key
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.knowledge.tables import cells, read_table

FOLDER = data.DISHES / "sides"


class SidePart(StrEnum):
    STARCH = auto()
    VEGETABLE = auto()
    SALAD = auto()
    BREAD = auto()
    SAUCE = auto()
    EXTRA = auto()  # a pickle, a garnish or a small soup
    TOPPING = auto()  # for something sweet


class Side(Struct, frozen=True):
    dish: Dish
    part: SidePart
    traits: tuple[str, ...]  # what it brings, the plainest first
    row: int | None = None  # in `Dishes`; None for a food that is simply bought
    food: Ingredient | None = None  # that food


class Custom(NamedTuple):
    """What a row of `by_kind.tsv` applies to. A blank field is for any dish."""

    kind: str = ""
    food: str = ""
    cuisine: str = ""


class Accompaniments(NamedTuple):
    """How many recipes' titles have one food before "with", and another after it."""

    mains: Integers  # ingredient indices, in order
    sides: Integers
    counts: Integers


class SideTable:
    """Customs give their sides as places in `sides`, the commonest first."""

    def __init__(self, lexicon: Lexicon, dishes: Dishes) -> None:
        rows = read_table(FOLDER / "sides.tsv")
        found = {row["name"]: _side(row, lexicon, dishes) for row in rows}
        # A model that was built without the repertoire lacks the dishes.
        self.sides = [side for side in found.values() if side]
        places = {name: at for at, name in enumerate(name for name in found if found[name])}

        def listed(names: Iterable[str]) -> list[int]:
            return [places[name] for name in names if found[name]]

        self.by_dish = {
            phrase: listed(cells(row["sides"]))
            for row in read_table(FOLDER / "by_dish.tsv")
            for phrase in cells(row["dishes"])
        }
        self.by_kind = {
            Custom(row["kind"], row["food"], row["cuisine"]): listed(cells(row["sides"]))
            for row in read_table(FOLDER / "by_kind.tsv")
        }


def _side(row: dict[str, str], lexicon: Lexicon, dishes: Dishes) -> Side | None:
    """A name in lower case is a food of the lexicon, and any other is a dish."""
    name, part, traits = row["name"], SidePart(row["part"]), tuple(cells(row["traits"]))
    if name[0].islower():
        food = lexicon.by_name[name]
        plain = Dish(name[0].upper() + name[1:], (food,), (food,), Provenance.REPERTOIRE)
        return Side(plain, part, traits, food=food)
    place = dishes.row_of(dish_key(name))
    return None if place is None else Side(dishes[place], part, traits, place)
