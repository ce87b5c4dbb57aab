"""What using a food is worth, what lacking it costs, and how likely a dish is to be wanted."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np

from engine.counts import Integers, Scores
from engine.knowledge.catalogue import Language
from engine.knowledge.dishes import Dishes, Part, Provenance, dish_key
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.knowledge.tables import read_rows

# How much of a meal a food makes.
SUBSTANCE = {
    "protein": 1.2, "seafood": 1.2, "legume": 1.0, "vegetable": 1.0, "starch": 1.0, "fruit": 0.9,
    "cheese": 0.8, "prepared": 0.8, "drink": 0.6, "sweet": 0.7, "nut": 0.6, "dairy": 0.6,
    "aromatic": 0.5, "herb": 0.45, "condiment": 0.45, "acid": 0.45,
}  # fmt: skip
LEAST_SUBSTANCE = 0.35
USE_BY_PART = {Part.MENTIONED: 0.0, Part.USED: 0.65, Part.DEFINING: 1.0}
LACK_BY_PART = {Part.MENTIONED: 0.0, Part.USED: 1.0, Part.DEFINING: 2.2}
LACK_OF_ANY = 0.25
LACK_OF_RARE = 0.22  # for each tenfold step in rarity
EVERYDAY_SHARE = 0.1  # of recipes: a food in as many is likely to be in the house anyway
EVERYDAY_RELIEF = 0.5

NOT_MEALS = (
    "sauce", "dressing", "salsa", "chutney", "pickle", "marinade", "spice mix", "dip", "jam",
    "sweet sauce", "infusion",
)  # fmt: skip
SIDES = (
    None, "side dish", "snack", "bread", "flatbread", "mash", "stuffing", "platter", "pâté",
    "candy", "sausages",
)  # fmt: skip
NOT_A_MEAL, A_SIDE = -4.0, -0.9
BY_PROVENANCE = {Provenance.REPERTOIRE: 0.0, Provenance.LINKED: -0.9, Provenance.OWN: 0.0}
UNCLEAR = -1.0  # it may lack more than is known
FAMOUS = 1.2  # with a name in every language
NAMED_ABROAD = 3  # languages, from which a dish counts as famous
OFTEN_TITLED, OFTEN_TITLED_ROWS = 0.7, 900  # the repertoire comes best known first


class Worth(NamedTuple):
    """By slot."""

    used: Scores
    lacking: Scores


def substance(food: Ingredient) -> float:
    """A group is judged by its first member: "fish" by a fish."""
    while food.is_group and food.kinds:
        food = food.kinds[0]
    return SUBSTANCE.get(food.role, LEAST_SUBSTANCE)


def worth_of_foods(lexicon: Lexicon, recipes: Integers, staples: Collection[Ingredient]) -> Worth:
    substances = np.array([substance(food) for food in lexicon.ingredients])
    shares = (recipes + 1) / (recipes.max() + 1)
    rarity = np.log10(EVERYDAY_SHARE / shares).clip(0)
    relief = 1 - EVERYDAY_RELIEF * (shares / (2 * EVERYDAY_SHARE)).clip(max=1)
    lacking = LACK_OF_ANY + substances**2 * relief + LACK_OF_RARE * rarity
    lacking[lexicon.mask(staples)] = 0
    return Worth(_by_slot(substances, USE_BY_PART), _by_slot(lacking, LACK_BY_PART))


def _by_slot(by_food: Scores, by_part: dict[Part, float]) -> Scores:
    return np.outer(by_food, [by_part[part] for part in Part]).ravel().astype(np.float32)


def appeal_of_kinds(dishes: Dishes) -> Scores:
    """By a kind's place in `dishes.kinds`."""
    appeal = dict.fromkeys(NOT_MEALS, NOT_A_MEAL) | dict.fromkeys(SIDES, A_SIDE)
    return np.array([appeal.get(kind, 0) for kind in dishes.kinds], dtype=np.float32)


def appeal_of_dishes(dishes: Dishes, languages: Iterable[Language]) -> Scores:
    """A cook picks a dish that they know."""
    arrays = dishes.arrays
    appeal = np.array([BY_PROVENANCE[p] for p in Provenance], np.float32)[arrays.provenance]
    appeal[arrays.is_clear == 0] += UNCLEAR
    classics = np.flatnonzero(arrays.provenance == Provenance.REPERTOIRE)
    named = Counter(
        title
        for language in languages
        for path in language.folder.glob("dishes.tsv")
        for title, *_ in read_rows(path)
    )
    fame = {dish_key(title): min(times / NAMED_ABROAD, 1) for title, times in named.items()}
    appeal[classics] += FAMOUS * np.array([fame.get(k, 0) for k in arrays.keys[classics].tolist()])
    appeal[classics] += OFTEN_TITLED * (1 - np.arange(len(classics)) / OFTEN_TITLED_ROWS).clip(0)
    return appeal
