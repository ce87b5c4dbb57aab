"""Styles of drink, how foods taste, and the rules by which the two suit each other."""

from collections import defaultdict
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

import data
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.knowledge.tables import cells, read_table

# How much say a part of a meal has in the choice of drink.
SAYS = {"main": 1.0, "strong": 0.7, "side": 0.45, "accent": 0.2}


class Subject(StrEnum):
    """What a name in the tables is the name of."""

    FOOD = "food"
    DISH = "dish"
    CUISINE = "cuisine"
    COURSE = "course"


class Style(Struct, frozen=True, eq=False):
    key: str  # its name is in the word tables, under the kind "drink"
    ingredients: tuple[Ingredient, ...]  # whose tags it carries
    weight: float  # from 1, the lightest, to 5
    fame: int  # from 1 to 3, found in any shop; 0 is offered only on request
    traits: frozenset[str]
    classics: tuple[Ingredient, ...]
    foods: tuple[Ingredient, ...]  # that it suits, with their kinds

    @property
    def ingredient(self) -> Ingredient:
        """Through which a typed name reaches it."""
        return self.ingredients[0]

    @property
    def is_alcohol_free(self) -> bool:
        return all("alcohol" not in (part.contains or ()) for part in self.ingredients)


class Taste(NamedTuple):
    say: float
    weight: float
    traits: frozenset[str]


class Rule(NamedTuple):
    drink: str  # a trait of each
    food: str
    worth: float  # below zero for a clash, which has no reason
    reason: str


class Drinks:
    def __init__(self, lexicon: Lexicon) -> None:
        self.styles: list[Style] = []
        # The styles, by their places, that suit a kind of dish or a cuisine.
        self.suiting: dict[tuple[Subject, str], list[int]] = defaultdict(list)
        for place, row in enumerate(read_table(data.DRINKS / "styles.tsv")):
            ingredients, classics, foods = (
                tuple(lexicon.by_name[name] for name in cells(row[column]))
                for column in ("ingredients", "classics", "foods")
            )
            weight, fame, traits = float(row["weight"]), int(row["fame"]), cells(row["traits"])
            self.styles.append(
                Style(row["style"], ingredients, weight, fame, frozenset(traits), classics, foods)
            )
            for subject, column in ((Subject.DISH, "dishes"), (Subject.CUISINE, "cuisines")):
                for name in cells(row[column]):
                    self.suiting[subject, name].append(place)
        self.tastes = {
            (Subject(row["subject"]), name): Taste(
                SAYS[row["say"]], float(row["weight"]), frozenset(cells(row["traits"]))
            )
            for row in read_table(data.DRINKS / "tastes.tsv")
            for name in cells(row["names"])
        }
        self.rules = [
            Rule(row["drink"], row["food"], float(row["worth"]), row["reason"])
            for row in read_table(data.DRINKS / "matches.tsv")
        ]

    def taste_of(self, food: Ingredient) -> Taste | None:
        """Its own or its nearest family's. Water and baking powder have none."""
        keys = ((Subject.FOOD, family.name) for family in (food, *food.ancestors()))
        return next((self.tastes[key] for key in keys if key in self.tastes), None)

    def styles_of(self, drink: Ingredient) -> list[Style]:
        """Those that a name means: one for Chianti, many for red wine, none for a food."""
        is_drink = any(family.name == "drink" for family in drink.ancestors())
        meant = set(drink.with_kinds()) if is_drink else {drink}
        found = [style for style in self.styles if style.ingredient in meant]
        if not found and is_drink and drink.family and not drink.family.is_group:
            return self.styles_of(drink.family)
        return found
