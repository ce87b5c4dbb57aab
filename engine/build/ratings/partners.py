"""Each ingredient's own partners, course by course: what recipes, titles and classics say."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from data.sources import read_sources
from engine.build.counts.counting import Recipes, Side, together
from engine.build.ratings.listable import ListablePairs
from engine.build.settings import Settings
from engine.build.sparse_rows import cells_of, mean_of_best, times_rows, with_values
from engine.counts import Integers, Scores
from engine.knowledge.lexicon import Lexicon
from engine.ranking.association import strength

# Edited recipes count for more. Ahn's rows are coarse, and many repeat another source's.
SITE_WEIGHTS = {"recipebook www.epicurious.com": 4.0, "ahn epicurious": 3.0}
SHORTCUTS = frozenset({"garlic powder", "onion powder", "margarine", "shortening"})
FEWEST = 1  # a line in a recipe or so, as weighted, may be there by a slip
BEST = 10  # each association is scaled so that an ingredient's best ten average 1


class Association(NamedTuple):
    asked: Side
    answer: Side
    weight: float
    shrinkage: float  # added to the scale, so that little evidence counts for little
    is_classic: bool = False  # counted in the repertoire, not in recipes


def associations(recipes: Recipes, settings: Settings) -> list[Association]:
    foods, headliners = recipes.foods, recipes.headliners
    return [
        Association(foods, foods, settings.lines, shrinkage=12),
        Association(headliners, headliners, settings.titles, shrinkage=6),
        Association(headliners, foods, settings.headlined, shrinkage=10),
        Association(foods, headliners, settings.seasoned, shrinkage=10),
        Association(headliners, headliners, settings.classics, shrinkage=0.7, is_classic=True),
        Association(headliners, foods, settings.classic_lines, shrinkage=0.7, is_classic=True),
        Association(foods, headliners, settings.classic_seasoned, shrinkage=0.7, is_classic=True),
        Association(foods, foods, settings.classic_extras, shrinkage=1, is_classic=True),
    ]


def own_partners(
    recipes: Recipes, course: int, weights: Scores, listable: ListablePairs, settings: Settings
) -> sparse.csr_array:
    """Chance is worked out within the course, so that eggs' many cakes hide no omelette."""
    partners = sparse.csr_array(recipes.foods.families.shape, dtype=np.float32)
    for one in associations(recipes, settings):
        rows = np.flatnonzero((recipes.course == course) & (recipes.is_classic == one.is_classic))
        if one.weight and len(rows):
            counts = listable.only(together(one.asked, one.answer, rows, weights))
            if not one.is_classic:
                fewest = FEWEST if one.answer is recipes.foods else 0
                counts = counts * (counts > fewest)
            chance = _by_chance(one, recipes, rows, weights, cells_of(counts))
            partners += (
                scaled(with_values(counts, strength(counts.data, chance)), one.shrinkage)
                * one.weight
            )
    return partners


def scaled(strengths: sparse.csr_array, shrinkage: float) -> sparse.csr_array:
    return times_rows(strengths, 1 / (mean_of_best(strengths, BEST) + np.float32(shrinkage)))


def recipe_weights(recipes: Recipes, lexicon: Lexicon, settings: Settings) -> Scores:
    """They change the ranking only: the counts in a reply are plain counts."""
    configured = read_sources()

    def of_source(source: str) -> float:
        name = source.partition(" ")[0]
        is_weighed = settings.by_source and name in configured
        return configured[name].weight * SITE_WEIGHTS.get(source, 1) if is_weighed else 1

    packaged = lexicon.mask(
        i for i in lexicon.ingredients if i.role == "prepared" or i.name in SHORTCUTS
    )
    is_packaged = (recipes.foods.named @ packaged.astype(np.float32) > 0) & ~recipes.is_classic
    weights = np.array(list(map(of_source, recipes.sources)))[recipes.source]
    return np.where(is_packaged, weights * settings.packaged, weights).astype(np.float32)


def _by_chance(
    one: Association,
    recipes: Recipes,
    rows: Integers,
    weights: Scores,
    cells: tuple[Integers, Integers],
) -> Scores:
    """Source by source, as a source that lacks a word is no evidence against it."""
    chance = np.zeros(len(cells[0]), dtype=np.float32)
    for source in np.unique(recipes.source[rows]):
        some = rows[recipes.source[rows] == source]
        asked, answer = (weights[some] @ side.of(some) for side in (one.asked, one.answer))
        chance += asked[cells[0]] * (answer / weights[some].sum())[cells[1]]
    return chance
