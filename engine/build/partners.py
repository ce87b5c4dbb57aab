"""Each ingredient's own partners, course by course: what recipes, titles and classics say."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from data.sources import read_sources
from engine.build.counting import Recipes, Side, together
from engine.build.links import cells_of, mean_of_best, times_rows, values_at, with_values
from engine.build.settings import Settings
from engine.counts import Integers, Scores
from engine.knowledge.diets import Mask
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
    is_classic: bool
    weight: float
    doubt: float  # added to the scale, so that a food with little evidence makes little of it


def associations(recipes: Recipes, settings: Settings) -> list[Association]:
    foods, headliners = recipes.foods, recipes.headliners
    return [
        Association(foods, foods, False, settings.lines, 12),
        Association(headliners, headliners, False, settings.titles, 6),
        Association(headliners, foods, False, settings.headlined, 10),
        Association(foods, headliners, False, settings.seasoned, 10),
        Association(headliners, headliners, True, settings.classics, 0.7),
        Association(headliners, foods, True, settings.classic_lines, 0.7),
        Association(foods, headliners, True, settings.classic_seasoned, 0.7),
        Association(foods, foods, True, settings.classic_extras, 1),
    ]


def own_partners(
    recipes: Recipes, course: int, weights: Scores, advice: "Advice", settings: Settings
) -> sparse.csr_array:
    """Chance is worked out within the course, so that eggs' many cakes hide no omelette."""
    partners = sparse.csr_array(recipes.foods.families.shape, dtype=np.float32)
    for one in associations(recipes, settings):
        rows = np.flatnonzero((recipes.course == course) & (recipes.is_classic == one.is_classic))
        if one.weight and len(rows):
            counts = advice.only(together(one.asked, one.answer, rows, weights))
            if not one.is_classic:
                counts = counts * (counts > FEWEST * (one.answer is recipes.foods))
            chance = _by_chance(one, recipes, rows, weights, cells_of(counts))
            partners += (
                scaled(with_values(counts, strength(counts.data, chance)), one.doubt) * one.weight
            )
    return partners


def scaled(strengths: sparse.csr_array, doubt: float) -> sparse.csr_array:
    return times_rows(strengths, 1 / (mean_of_best(strengths, BEST) + np.float32(doubt)))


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


class Advice:
    """Which pairs a list could show: not a staple, nor a form of the food asked about."""

    def __init__(self, lexicon: Lexicon, families: sparse.csr_array) -> None:
        foods = lexicon.ingredients
        self._advisable = lexicon.advisable
        self._families = families
        self._base = np.array([food.base.index for food in foods])
        self._source = np.array([(food.source or food).base.index for food in foods])

    def only(self, scores: sparse.csr_array) -> sparse.csr_array:
        return with_values(scores, scores.data * self._holds(*cells_of(scores)))

    def _holds(self, asked: Integers, answer: Integers) -> Mask:
        base, source = self._base, self._source
        holds: Mask = (
            self._advisable[answer]
            & (base[asked] != base[answer])
            & (source[asked] != base[answer])
            & (base[asked] != source[answer])
            & (values_at(self._families, (answer, asked)) == 0)
        )
        return holds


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
