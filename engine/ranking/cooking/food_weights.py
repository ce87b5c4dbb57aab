"""What using a food in a dish is worth, and what lacking it costs."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from engine.counts import Integers, Scores
from engine.knowledge.dishes import Part
from engine.knowledge.lexicon import Ingredient, Lexicon

# How much of a meal a food makes.
SUBSTANCE = {
    "protein": 1.4, "seafood": 1.4, "legume": 1.0, "vegetable": 1.0, "starch": 1.0, "fruit": 0.9,
    "cheese": 0.8, "prepared": 0.8, "drink": 0.6, "sweet": 0.7, "nut": 0.6, "dairy": 0.6,
    "aromatic": 0.5, "herb": 0.45, "condiment": 0.45, "acid": 0.45,
}  # fmt: skip
LEAST_SUBSTANCE = 0.35
LESSER_PROTEINS = {"egg": 0.9, "egg yolk": 0.5, "egg white": 0.5, "bacon": 1.0, "anchovy": 0.6}
USE_OF_ANY = 0.35
USE_BY_PART = {Part.MENTIONED: 0.0, Part.USED: 0.75, Part.DEFINING: 1.0}
LACK_BY_PART = {Part.MENTIONED: 0.0, Part.USED: 1.0, Part.DEFINING: 2.2}
LACK_OF_ANY = 0.25
LACK_OF_RARE = 0.22  # for each tenfold step in rarity
EVERYDAY_SHARE = 0.1  # of recipes: a food in as many is likely to be in the house anyway
EVERYDAY_RELIEF = 0.5


class FoodWeights(NamedTuple):
    """Each array has a value for every slot."""

    used: Scores
    lacking: Scores


def substance(food: Ingredient) -> float:
    """A group is judged by its first member: "fish" by a fish."""
    while food.is_group and food.kinds:
        food = food.kinds[0]
    return LESSER_PROTEINS.get(food.name) or SUBSTANCE.get(food.role, LEAST_SUBSTANCE)


def food_weights(
    lexicon: Lexicon, recipes: Integers, staples: Collection[Ingredient]
) -> FoodWeights:
    substances = np.array([substance(food) for food in lexicon.ingredients])
    shares = (recipes + 1) / (recipes.max() + 1)
    rarity = np.log10(EVERYDAY_SHARE / shares).clip(0)
    relief = 1 - EVERYDAY_RELIEF * (shares / (2 * EVERYDAY_SHARE)).clip(max=1)
    lacking = (LACK_OF_ANY + substances**2) * relief + LACK_OF_RARE * rarity
    lacking[lexicon.mask(staples)] = 0
    return FoodWeights(
        _by_slot(USE_OF_ANY + substances, USE_BY_PART), _by_slot(lacking, LACK_BY_PART)
    )


def _by_slot(by_food: Scores, by_part: dict[Part, float]) -> Scores:
    return np.outer(by_food, [by_part[part] for part in Part]).ravel().astype(np.float32)
