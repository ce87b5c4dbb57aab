"""Whose partners an ingredient borrows in the reverse pass, and how much."""

from itertools import islice

import numpy as np

from engine.build.links import strongest
from engine.build.neighbours import Neighbours
from engine.counts import Integers, Scores
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.model import Links

KIN = 4
STAND_INS = 3
WELL_KNOWN = 0.5  # trust from which an ingredient's partners are worth borrowing
# Red onion is an onion however well it is known; a stand-in is only the next best thing.
WIDER_AT_LEAST = 0.1
DISTANT = 0.25
SIMILAR = 0.15  # Jaccard index
FLAVOUR_RELATIVES = 5


def kin(lexicon: Lexicon, trust: Scores, *, from_index: int = 0) -> Links:
    """The written relatives. These alone may bring in an answer that has no evidence."""
    # Found once per family, however many thousand kinds it has.
    best_known = {
        family: sorted((k for k in family.kinds if not k.is_group), key=lambda k: -trust[k.index])[
            :2
        ]
        for family in lexicon.ingredients
        if family.kinds
    }

    def lenders(food: Ingredient) -> dict[int, float]:
        doubt = 1 - float(trust[food.index])
        shares, left = {}, 1.0
        for wider in food.ancestors():
            if not wider.is_group:
                shares[wider.index] = left * trust[wider.index] * max(doubt, WIDER_AT_LEAST)
                left *= 1 - trust[wider.index]
        near = [other for other in _near(food, best_known) if trust[other.index] >= WELL_KNOWN]
        for place, other in enumerate(near[:STAND_INS]):
            shares.setdefault(other.index, left * DISTANT * doubt**2 / (1 + place))
        return shares

    return strongest(
        (lenders(f) if f.index >= from_index else {} for f in lexicon.ingredients), KIN
    )


def _near(food: Ingredient, best_known: dict[Ingredient, list[Ingredient]]) -> list[Ingredient]:
    """Its stand-ins and its source, if they do the same job; failing those, its siblings."""
    written = (*food.stand_ins, *food.made_with[:1])
    alike = [o for o in written if o.role == food.role or o.family is food.family]
    siblings = best_known[food.family] if food.family and not alike else []
    return [other for other in (*alike, *siblings) if not other.is_group and other is not food]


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
