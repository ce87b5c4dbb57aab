"""Styles of drink, the drinks that belong to a dish, and what a meal's parts mean for a drink."""

from collections import defaultdict
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

import data
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.knowledge.tables import cells, read_table
from engine.knowledge.tastes import BOLD, MILD, Tastes, Traits

# How much say a part of a meal has in the choice of drink.
SAYS = {"main": 1.0, "strong": 0.7, "side": 0.45, "accent": 0.2}
# The weight of a mild, lean food in each role, from 1 to 5, and what each step adds to it.
WEIGHTS = {
    "protein": 2.7,
    "seafood": 1.5,
    "vegetable": 1.9,
    "fruit": 1.9,
    "cheese": 1.7,
    "sweet": 2.7,
}
USUAL_WEIGHT, PER_STRENGTH, PER_FAT, IF_HEARTY = 2.3, 0.55, 0.2, 0.7


class Subject(StrEnum):
    """What a name in the tables is the name of."""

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
        """The ingredient through which a typed name reaches it."""
        return self.ingredients[0]

    @property
    def is_alcohol_free(self) -> bool:
        return all("alcohol" not in (part.contains or ()) for part in self.ingredients)


class Taste(NamedTuple):
    say: float
    weight: float
    traits: Traits


class Drinks:
    def __init__(self, lexicon: Lexicon, tastes: Tastes) -> None:
        self._tastes = tastes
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
        self.contexts = {
            (Subject(row["subject"]), name): Taste(
                SAYS[row["say"]], float(row["weight"]), frozenset(cells(row["traits"]))
            )
            for row in read_table(data.FOODS / "context_tastes.tsv")
            for name in cells(row["names"])
        }
        places = {style.key: place for place, style in enumerate(self.styles)}
        self._own = {
            f" {title} ": [places[key] for key in cells(row["styles"])]
            for row in read_table(data.DRINKS / "own_drinks.tsv")
            for title in cells(row["titles"])
        }

    def own_drinks(self, title: str) -> list[int]:
        """Return the places of the styles that custom serves with a dish of this English title."""
        words = f" {title.casefold().replace(',', '')} "
        return next((places for phrase, places in self._own.items() if phrase in words), [])

    def taste_of(self, food: Ingredient) -> Taste | None:
        """Work out a food's say and weight from its profile. Water and leavening have none."""
        profile, traits = self._tastes.profile(food), self._tastes.traits(food)
        if not profile or profile.use == "none":
            return None
        role = next(trait[5:] for trait in traits if trait.startswith("role:"))
        weight = WEIGHTS.get(role, USUAL_WEIGHT) + PER_FAT * profile.level("fat")
        weight += PER_STRENGTH * (min(profile.strength, BOLD) - MILD)
        if "red-meat" in traits or (role == "vegetable" and traits & {"earthy", "starchy"}):
            weight += IF_HEARTY
        return Taste(SAYS[_say(role, traits)], min(weight, 5), traits)

    def styles_of(self, drink: Ingredient) -> list[Style]:
        """Return those that a name means: one for Chianti, many for red wine, none for a food."""
        is_drink = any(family.name == "drink" for family in drink.ancestors())
        meant = set(drink.with_kinds()) if is_drink else {drink}
        found = [style for style in self.styles if style.ingredient in meant]
        if not found and is_drink and drink.family and not drink.family.is_group:
            return self.styles_of(drink.family)
        return found


def _say(role: str, traits: Traits) -> str:
    if role in ("protein", "seafood"):
        is_garnish = traits & {"batter", "use:crisp-fry", "pungent"}
        return "side" if is_garnish else "strong" if "salty" in traits else "main"
    if role in ("legume", "sweet") or "mushroom" in traits or {"role:cheese", "bold"} <= traits:
        return "strong"
    return "side" if role in ("vegetable", "fruit", "cheese") else "accent"
