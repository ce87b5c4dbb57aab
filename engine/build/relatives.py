"""Whose partners an ingredient borrows in the reverse pass, and how much."""

from functools import cache
from heapq import nlargest
from itertools import compress, islice
from typing import NamedTuple

import numpy as np
from scipy import sparse

from engine.build.links import as_sparse, strongest
from engine.build.neighbours import Neighbours
from engine.counts import Integers, Scores
from engine.knowledge.diets import Mask
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.model import Links

WIDER_KIN = 2
DISTANT_KIN = 3
FAR = 0.3  # the doubt that its wider foods must leave, for a food to turn to distant kin
WELL_KNOWN = 0.5  # trust from which an ingredient's partners are worth borrowing
# Red onion is an onion however well it is known; a stand-in is only the next best thing.
WIDER_AT_LEAST = 0.3
DISTANT = 0.06
SIMILAR = 0.15  # Jaccard index
FLAVOUR_RELATIVES = 5


class Kin(NamedTuple):
    """The written relatives. These alone may bring in an answer that has no evidence."""

    wider: Links  # the foods that it is a kind of
    distant: Links  # its stand-ins, its source and its best-known siblings

    def matrix(self) -> sparse.csr_array:
        return as_sparse(self.wider) + as_sparse(self.distant)


def kin(lexicon: Lexicon, trust: Scores, may_borrow: Mask, is_in_need: Mask) -> Kin:
    """The less is known of a food, the more it borrows. Only one in need turns to distant kin."""

    @cache
    def best_known(family: Ingredient) -> list[Ingredient]:
        kinds = (kind for kind in family.with_kinds() if kind.base is kind and not kind.is_group)
        return nlargest(DISTANT_KIN + 1, kinds, lambda kind: trust[kind.index])

    wider: list[dict[int, float]] = [{} for _ in lexicon.ingredients]
    distant: list[dict[int, float]] = [{} for _ in lexicon.ingredients]
    for food in compress(lexicon.ingredients, may_borrow):
        doubt, left = 1 - float(trust[food.index]), 1.0
        for family in food.ancestors():
            if not family.is_group:
                wider[food.index][family.index] = (
                    left * trust[family.index] * max(doubt, WIDER_AT_LEAST)
                )
                left *= 1 - trust[family.index]
        siblings = best_known(food.family) if food.family else []
        near = [
            other
            for other in dict.fromkeys((*food.stand_ins, *food.made_with[:1], *siblings))
            if _does_same_job(other, food) and trust[other.index] >= WELL_KNOWN
        ]
        for place, other in enumerate(
            near[:DISTANT_KIN] if is_in_need[food.index] and left >= FAR else ()
        ):
            distant[food.index][other.index] = DISTANT * left * doubt / (1 + place / 2)
    return Kin(strongest(wider, WIDER_KIN), strongest(distant, DISTANT_KIN))


def _does_same_job(other: Ingredient, food: Ingredient) -> bool:
    is_alike = other.role == food.role or other.family is food.family
    return is_alike and not other.is_group and other is not food


def by_flavour(lexicon: Lexicon, near: Neighbours, trust: Scores) -> Links:
    """Beer shares much with chocolate, but its partners are no advice for it."""

    def lenders(food: Ingredient) -> dict[int, float]:
        def may_lend(other: Ingredient) -> bool:
            is_plain = other.base is other and (not other.made_with or bool(food.made_with))
            is_like = other.role == food.role and other is not food.base
            return is_plain and is_like and trust[other.index] >= WELL_KNOWN

        similar = ((o, w) for o, w in near[food.index].items() if w >= SIMILAR)
        usable = ((o, w) for o, w in similar if may_lend(lexicon.ingredients[o]))
        found = dict(islice(usable, FLAVOUR_RELATIVES))
        scale = min(1, 2 * max(found.values(), default=0)) / (sum(found.values()) or 1)
        return {other: weight * scale for other, weight in found.items()}

    return strongest(map(lenders, lexicon.ingredients), FLAVOUR_RELATIVES)


def trust_in_own(recipes: Integers, titles: Integers, classics: Integers) -> Scores:
    """From 0 to 1, by the recipes that hold a food, and the titles and classics that name it."""
    evidence = recipes / 100 + titles / 30 + classics / 4
    return np.asarray(evidence / (evidence + 1), dtype=np.float32)
