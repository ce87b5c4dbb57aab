"""Whose partners an ingredient borrows in the reverse pass, and how much."""

from collections.abc import Callable
from functools import cache
from heapq import nlargest
from itertools import compress, islice
from typing import NamedTuple

import numpy as np
from scipy import sparse

from engine.build.neighbours import Neighbours
from engine.build.ratings.appeal import basics
from engine.build.sparse_rows import as_sparse, best_of, strongest, times_columns
from engine.counts import Integers, Scores
from engine.knowledge.diets import Mask
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.model import Links

WIDER_KIN = 2
DISTANT_KIN = 4
FAR = 0.2  # the distrust that its wider foods must leave, for a food to turn to distant kin
# A relative is used alike if this share of a food's leading partners are among its usual ones.
ALIKE, LEADING, USUAL = 0.4, 10, 60
ALIKE_ROLES = frozenset({"fruit", "nut", "cheese", "seafood", "protein"})  # siblings may lend
WHOLE_FOODS = ALIKE_ROLES | {"vegetable", "legume", "herb"}
KNOWN = 0.3  # trust from which a written relative may lend
WELL_KNOWN = 0.5  # trust from which a mere look-alike may
# Red onion is an onion however well it is known; a stand-in is only the next best thing.
WIDER_AT_LEAST = 0.3
DISTANT = 0.6
FALL_PER_PLACE = 0.5  # so the third of the distant kin lends half as much as the first
SIMILAR = 0.15  # Jaccard index
FULLY_SIMILAR = 0.5  # from this index, relatives in flavour lend at full weight
FLAVOUR_RELATIVES = 5
# Any one of these alone makes a food's own evidence half trusted.
HALF_TRUST_RECIPES, HALF_TRUST_TITLES, HALF_TRUST_CLASSICS = 100, 30, 4


class Kin(NamedTuple):
    """The written relatives. These alone may bring in an answer that has no evidence."""

    wider: Links  # the foods that it is a kind of
    distant: Links  # those of its stand-ins and siblings that are used as it is
    lendable: Mask  # the answers that may be borrowed

    def matrix(self) -> sparse.csr_array:
        return as_sparse(self.wider) + as_sparse(self.distant)

    def in_course(self, shares: Scores) -> "Kin":
        """A stand-in has little to say in a course that the food is seldom meant for."""
        weight = self.distant.weight * shares[:, None] ** 2
        return self._replace(distant=self.distant._replace(weight=weight))


def kin(lexicon: Lexicon, trust: Scores, may_borrow: Mask, partners: sparse.csr_array) -> Kin:
    """The less is known of a food, the more it borrows. `partners` are each food's own."""
    lenders = DistantKin(trust, times_columns(partners, ~basics(lexicon)))
    return _kin(lexicon, trust, may_borrow, lenders.of)


def declared_kin(lexicon: Lexicon, trust: Scores, is_new: Mask) -> Kin:
    """An operator's ingredient has no partners to check a lender by, so its row is believed."""
    known = [i for i in lexicon.ingredients if trust[i.index] >= KNOWN and not i.is_group]
    known.sort(key=lambda food: -trust[food.index])
    by_profile = {food.profile: food for food in reversed(known) if food.profile}

    @cache
    def members(family: Ingredient) -> list[Ingredient]:
        return list(islice((food for food in known if family in food.ancestors()), DISTANT_KIN))

    def lenders(food: Ingredient) -> list[Ingredient]:
        stand_ins = (other for other in food.stand_ins if trust[other.index] >= KNOWN)
        siblings = next(filter(None, map(members, food.ancestors())), [])
        found = dict.fromkeys(filter(None, (by_profile.get(food.profile), *stand_ins, *siblings)))
        return [other for other in found if other is not food][:DISTANT_KIN]

    return _kin(lexicon, trust, is_new, lenders)


def _kin(
    lexicon: Lexicon,
    trust: Scores,
    may_borrow: Mask,
    lenders: Callable[[Ingredient], list[Ingredient]],
) -> Kin:
    wider: list[dict[int, float]] = [{} for _ in lexicon.ingredients]
    distant: list[dict[int, float]] = [{} for _ in lexicon.ingredients]
    for food in compress(lexicon.ingredients, may_borrow):
        distrust, left = 1 - float(trust[food.index]), 1.0
        for family in food.ancestors():
            if not family.is_group:
                wider[food.index][family.index] = (
                    left * trust[family.index] * max(distrust, WIDER_AT_LEAST)
                )
                left *= 1 - trust[family.index]
        for place, other in enumerate(lenders(food) if left * distrust >= FAR else ()):
            distant[food.index][other.index] = (
                DISTANT * left * distrust / (1 + place * FALL_PER_PLACE)
            )
    return Kin(strongest(wider, WIDER_KIN), strongest(distant, DISTANT_KIN), ~basics(lexicon))


class DistantKin:
    """Finds the stand-ins and siblings that are used as a food is."""

    def __init__(self, trust: Scores, partners: sparse.csr_array) -> None:
        self._trust = trust
        self._leading, self._usual = best_of(partners, LEADING), best_of(partners, USUAL)
        self._best_known = cache(self._find_best_known)

    def of(self, food: Ingredient) -> list[Ingredient]:
        """One fish is cooked much as the next; a sauce or a flour only as one of its family.

        A food with no partners of its own cannot be so strict.
        """
        own = _answers(self._leading, food)
        is_role_enough = not own or food.role in WHOLE_FOODS

        def may_lend(other: Ingredient) -> bool:
            return (
                (other.family is food.family or (is_role_enough and other.role == food.role))
                and not (other.is_group or other is food)
                and self._trust[other.index] >= KNOWN
                and len(own & _answers(self._usual, other)) >= ALIKE * (len(own) - 1)
            )

        stand_ins = list(filter(may_lend, food.stand_ins))
        if stand_ins or not food.family or food.role not in ALIKE_ROLES:
            return stand_ins[:DISTANT_KIN]
        siblings = list(filter(may_lend, self._best_known(food.family)))
        return siblings[:DISTANT_KIN] if len(siblings) > 1 or not own else []  # one is no family

    def _find_best_known(self, family: Ingredient) -> list[Ingredient]:
        kinds = (kind for kind in family.kinds if not kind.is_group)
        return nlargest(DISTANT_KIN + 1, kinds, lambda kind: self._trust[kind.index])


def _answers(partners: sparse.csr_array, food: Ingredient) -> set[int]:
    start, end = partners.indptr[food.index : food.index + 2]
    return set(partners.indices[start:end].tolist())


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
        scale = min(1, max(found.values(), default=0) / FULLY_SIMILAR) / (sum(found.values()) or 1)
        return {other: weight * scale for other, weight in found.items()}

    return strongest(map(lenders, lexicon.ingredients), FLAVOUR_RELATIVES)


def trust_in_own(recipes: Integers, titles: Integers, classics: Integers) -> Scores:
    """From 0 to 1, by the recipes that hold a food, and the titles and classics that name it."""
    evidence = (
        recipes / HALF_TRUST_RECIPES + titles / HALF_TRUST_TITLES + classics / HALF_TRUST_CLASSICS
    )
    return np.asarray(evidence / (evidence + 1), dtype=np.float32)
