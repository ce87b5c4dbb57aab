"""Ranking what can do an ingredient's job in a dish."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from heapq import nlargest

import numpy as np
from numpy.typing import NDArray

from engine.build.links import strongest
from engine.build.neighbours import Neighbours
from engine.knowledge.lexicon import NEVER_ADVISED, Ingredient, Lexicon
from engine.model import Links

WIDTH = 100  # more than there are cheeses, so that a vegan is left with some
PER_FAMILY = 260  # its best-known members; comparing all with all would not scale

Members = Callable[[Ingredient], list[Ingredient]]


def stand_ins(
    lexicon: Lexicon, recipes: NDArray[np.int64], by_use: Neighbours, by_flavour: Neighbours
) -> Links:
    # A stand-in must be in the cupboard.
    at_hand = np.minimum(np.log10(recipes + 1) / 3, 1).tolist()
    replaces = defaultdict(list)
    for ingredient in lexicon.ingredients:
        for other in ingredient.stand_ins:
            replaces[other].append(ingredient)

    @cache
    def members(family: Ingredient) -> list[Ingredient]:
        return nlargest(PER_FAMILY, family.with_kinds(), lambda kind: recipes[kind.index])

    def row(ingredient: Ingredient) -> dict[int, float]:
        listed = ingredient.stand_ins or ingredient.base.stand_ins
        likeness = _kinship(ingredient, members)
        aisles = {_root(food) for food in (ingredient, *listed)}
        second_hand = {second for first in listed for second in first.stand_ins}
        for others, worth in ((replaces[ingredient], 0.4), (second_hand, 0.3)):
            for other in others:
                # Chickpeas may replace cod for a vegan, but that makes cod no stand-in for them.
                if _does_same_job(other, ingredient):
                    likeness[other] += worth
                elif other.role != "filler" or _root(other) in aisles:
                    likeness[other] += worth / 3
        for first in listed:  # a reserve, for when a diet rules the better ones out
            if (family := first.base.family) and family.family and first.role == ingredient.role:
                for other in members(family):
                    if other.family is family:
                        likeness[other] += 0.05
        for index, similarity in by_use[ingredient.index].items():
            if (other := lexicon.ingredients[index]) in likeness:
                likeness[other] *= 1 + 1.5 * similarity
        scores = {
            other.index: (value + 0.2 * by_flavour[ingredient.index].get(other.index, 0))
            * (0.3 + 0.7 * at_hand[other.index])
            for other, value in likeness.items()
            if _may_stand_in(other, ingredient)
        }
        for place, other in enumerate(listed):
            scores[other.index] = scores.get(other.index, 0) + 0.9 * 0.85**place
        return {i: s for i, s in scores.items() if i != ingredient.index}

    return strongest(map(row, lexicon.ingredients), WIDTH)


def _kinship(ingredient: Ingredient, members: Members) -> defaultdict[Ingredient, float]:
    """Siblings count most, then cousins. A top-level family is too wide to count for much."""
    kinship: defaultdict[Ingredient, float] = defaultdict(float)
    kinship.update(dict.fromkeys(members(ingredient), 0.5 if ingredient.is_group else 0.3))
    for closeness, family in zip((0.45, 0.25), ingredient.ancestors(), strict=False):
        for other in members(family):
            if _does_same_job(other, ingredient) or (family.family and other.family is family):
                kinship.setdefault(other, closeness if family.family else 0.12)
    return kinship


def _does_same_job(other: Ingredient, ingredient: Ingredient) -> bool:
    if other.role != ingredient.role:
        return False
    if other.role in NEVER_ADVISED:  # these roles say nothing of the job
        return other.base.family is ingredient.base.family
    return _root(other) is _root(ingredient)


def _root(ingredient: Ingredient) -> Ingredient:
    while ingredient.family:
        ingredient = ingredient.family
    return ingredient


def _may_stand_in(other: Ingredient, ingredient: Ingredient) -> bool:
    """Of another food, only the plain form: rum, and not dark rum after it."""
    return not other.is_group and (other.base is other or other.base is ingredient.base)
