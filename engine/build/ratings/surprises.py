"""Partners that few would think of, and that some cook has chosen on purpose."""

import numpy as np

from engine.build.counts.counting import Recipes, together
from engine.build.ratings.appeal import BACKGROUND
from engine.build.ratings.listable import ListablePairs
from engine.build.ratings.partners import scaled
from engine.build.ratings.parts import Parts, as_ratings
from engine.build.ratings.passes import borrow
from engine.build.ratings.relatives import Kin
from engine.build.sparse_rows import cells_of, with_values
from engine.counts import Integers, Scores
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.ranking.flavours import Flavours
from engine.ranking.ratings import Ratings

DEPTH = 90
CLASSIC_AS_TITLES = 3
ENOUGH = 1.5  # titles, as weighted: one from an edited source, or several from others
SATURATION = 4  # titles, beyond which more say little
EXPECTED = 60  # titles, at which a pair is half as surprising
COMMONPLACE = 1500  # recipes
NOVELTY = 0.6  # how strongly a surprise shuns what is in every recipe
CHEMISTRY = 2.0  # what two identical profiles would add
SHRINKAGE = 0.1  # see `Association.shrinkage`
BORROWED = 0.3  # what a relative's surprise counts for
LENT_FROM_AFAR = 25  # the first of them are often usual answers
DULL_ROLES = frozenset({"stock", "starch", "fat"})
DULL = {*BACKGROUND, "onion", "garlic", "parsley", "potato", "cream", "dessert"}


def surprises(
    recipes: Recipes,
    weights: Scores,
    lexicon: Lexicon,
    listable: ListablePairs,
    flavours: Flavours,
    totals: Integers,
    kin: Kin,
) -> Ratings:
    weights = np.where(recipes.is_classic, np.float32(CLASSIC_AS_TITLES), weights)
    headliners, everything = recipes.headliners, np.arange(len(weights))
    chosen = listable.only(together(headliners, headliners, everything, weights))
    answer = chosen.indices
    is_dull = lexicon.mask(filter(_is_dull, lexicon.ingredients))
    novelty = (1 + totals / COMMONPLACE) ** -NOVELTY * ~is_dull
    evidence = (chosen.data >= ENOUGH) * chosen.data / (chosen.data + SATURATION)
    evidence /= 1 + chosen.data / EXPECTED
    own = scaled(with_values(chosen, evidence * novelty[answer]), SHRINKAGE)
    likeness = CHEMISTRY * _jaccard(flavours, lexicon, *cells_of(own))
    borrowed, lenders = borrow(own, kin, from_afar=LENT_FROM_AFAR)
    is_own = own > 0
    parts = Parts(
        own,
        with_values(own, own.data * likeness),
        listable.only(borrowed - borrowed * is_own) * BORROWED,
        lenders - lenders * is_own,
    )
    return as_ratings(parts, parts.total, DEPTH)


def _is_dull(food: Ingredient) -> bool:
    return food.role in DULL_ROLES or any(f.name in DULL for f in (food, *food.ancestors()))


def _jaccard(flavours: Flavours, lexicon: Lexicon, a: Integers, b: Integers) -> Scores:
    """0 where the chemistry of either is unknown."""
    profiles = np.array(
        [-1 if p is None else p for p in map(flavours.profile, lexicon.ingredients)]
    )
    lower, higher = np.minimum(profiles[a], profiles[b]), np.maximum(profiles[a], profiles[b])
    shared = flavours.shared.astype(np.float32)
    both = shared[lower, higher]
    either = shared[lower, lower] + shared[higher, higher] - both
    return np.where(lower >= 0, both / np.maximum(either, 1), np.float32(0))
