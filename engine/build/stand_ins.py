"""Ranking what can do an ingredient's job in a dish."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from engine.build.links import strongest
from engine.build.neighbours import Neighbours
from engine.lexicon import Ingredient, Lexicon
from engine.model import Links

WIDTH = 40
FLOOR = 0.2


def stand_ins(
    lexicon: Lexicon, recipes: NDArray[np.int64], by_use: Neighbours, by_flavour: Neighbours
) -> Links:
    at_hand = np.minimum(np.log10(recipes + 1) / 3, 1)  # a stand-in must be in the cupboard
    replaces = defaultdict(list)
    for ingredient in lexicon.ingredients:
        for other in ingredient.stand_ins:
            replaces[other].append(ingredient)

    def row(ingredient: Ingredient) -> dict[int, float]:
        listed = ingredient.stand_ins or ingredient.base.stand_ins
        likeness = _kinship(ingredient)
        for other in replaces[ingredient]:
            likeness[other] += 0.4
        for other in {second for first in listed for second in first.stand_ins}:
            likeness[other] += 0.3
        for index, similarity in by_use[ingredient.index].items():
            other = lexicon.ingredients[index]
            if other in likeness or other.role == ingredient.role:
                likeness[other] += similarity * (0.7 if other in likeness else 0.4)
        scores = {
            other.index: (value + 0.2 * by_flavour[ingredient.index].get(other.index, 0))
            * (0.3 + 0.7 * at_hand[other.index])
            for other, value in likeness.items()
            if _may_stand_in(other, ingredient)
        }
        for place, other in enumerate(listed):
            scores[other.index] = scores.get(other.index, 0) + 0.9 * 0.85**place
        return {i: s for i, s in scores.items() if s >= FLOOR and i != ingredient.index}

    return strongest(map(row, lexicon.ingredients), WIDTH)


def _kinship(ingredient: Ingredient) -> defaultdict[Ingredient, float]:
    """Siblings count most, then cousins. A top-level family is too wide to count."""
    kinship: defaultdict[Ingredient, float] = defaultdict(float)
    if ingredient.is_group:
        kinship.update(dict.fromkeys(ingredient.with_kinds(), 0.3))
    for closeness, family in zip((0.45, 0.25), ingredient.ancestors(), strict=False):
        if family.family or family is ingredient.family:
            for other in family.with_kinds():
                kinship.setdefault(other, closeness if family.family else 0.2)
    return kinship


def _may_stand_in(other: Ingredient, ingredient: Ingredient) -> bool:
    if other.is_group or (not ingredient.is_group and ingredient in other.ancestors()):
        return False  # whoever is out of onions is out of red ones too
    return other.base is other or other.base is ingredient.base
