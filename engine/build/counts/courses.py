"""Giving every recipe a course, from its labels, its title and its ingredients."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from engine.build.recipes.table import RecipeTable
from engine.counts import Integers, Scores
from engine.knowledge.diets import Mask
from engine.knowledge.dishes import COURSES

# Added to the log-odds that the ingredients give.
LABEL_SAYS = 4.0
TITLE_SAYS = 2.0
REGULARISATION = 0.3  # scikit-learn's C
# A chicken pie is a savoury pie. Any other kind is dropped when the course belies it.
TWINS = (
    ("savoury pie", "pie"),
    ("savoury pie", "tart"),
    ("savoury pancakes", "pancakes"),
    ("savoury pastry", "pastry"),
    ("bread", "sweet bread"),
    ("sauce", "sweet sauce"),
    ("salad", "fruit salad"),
)


def learn_courses(table: RecipeTable, families: sparse.csr_array) -> Scores:
    """Ingredients × courses: log-odds, learnt from the recipes whose course a label states."""
    from sklearn.linear_model import LogisticRegression  # an operator's build needs none

    labelled = table.labels("course")  # not titles: too many pies and muffins are savoury
    foods = table.foods.matrix(families.shape[0])[labelled > 0] @ families
    odds = np.zeros((foods.shape[1], len(COURSES)), dtype=np.float32)
    if len(np.unique(labelled[labelled > 0])) == len(COURSES):
        learner = LogisticRegression(C=REGULARISATION, fit_intercept=False, max_iter=500)
        odds[:] = learner.fit(foods, labelled[labelled > 0]).coef_.T
    return odds


def settle_courses(table: RecipeTable, odds: Scores, is_certain: Mask) -> Integers:
    """Each recipe's place in `Dishes.courses`. `odds` are what its ingredients say."""
    places = np.arange(1, len(COURSES) + 1, dtype=np.uint8)
    labelled, suggested = table.labels("course"), table.labels("title_course")
    said = LABEL_SAYS * (labelled[:, None] == places) + TITLE_SAYS * (suggested[:, None] == places)
    return np.where(is_certain, labelled, places[(odds + said).argmax(axis=1)])


def settle_kinds(kinds: Integers, courses: Integers, dish_kinds: dict[str, str]) -> Integers:
    """Each recipe's place in `Dishes.kinds`, once its course is known."""
    places = {kind: place for place, kind in enumerate(dish_kinds, 1)}
    settled = np.zeros((len(places) + 1, len(COURSES) + 1), dtype=np.uint8)
    alike: Sequence[tuple[str, str]] = [
        *((kind, kind) for kind in places),
        *TWINS[::-1],
        *(twin[::-1] for twin in TWINS[::-1]),
    ]
    for said, meant in alike:
        course = next(at for at, course in enumerate(COURSES, 1) if course == dish_kinds[meant])
        settled[places[said], course] = places[meant]
    found: Integers = settled[kinds, courses]
    return found
