"""Figures that tell which code built a model: those of a made-up corpus, built by the same code.

A model stores them, and a test works them out again. A change to a formula or a setting moves
them; a comment, a new name in the lexicon or another processor's last digit does not.
"""

from functools import cache
from random import Random

import numpy as np
import pandas as pd

from data.sources import read_sources
from engine.build.computing import compute
from engine.build.counts.courses import TWINS
from engine.build.draft import Draft
from engine.build.flavours import add_flavours
from engine.build.ratings.appeal import BACKGROUND
from engine.build.ratings.partners import SITE_WEIGHTS
from engine.build.recipes.collecting import RecipesAndDishes
from engine.build.recipes.headliners import headliners_of
from engine.build.recipes.table import RecipeRow
from engine.build.settings import DEFAULT, Settings
from engine.knowledge.catalogue import Catalogue
from engine.knowledge.dishes import COURSES, Dish, Provenance
from engine.knowledge.lexicon import ROLES, Lexicon, Row

FOODS = 390
RECIPES = 7000
PROFILES = [f"profile {number}" for number in range(40)]
COMPOUNDS = 24


@cache
def reference_figures(settings: Settings = DEFAULT) -> dict[str, float]:
    """The sum of each table."""
    chance, draft = Random(0), Draft({})
    kinds = {savoury: "savoury" for savoury, _ in TWINS} | {sweet: "sweet" for _, sweet in TWINS}
    catalogue = Catalogue(_rows(chance), {}, {}, {}, {"thai": [], "greek": []}, kinds, {})
    holds = [[chance.random() < 0.4 for _ in range(COMPOUNDS)] for _ in PROFILES]
    add_flavours(draft, pd.DataFrame(holds, index=PROFILES), PROFILES)
    compute(draft, catalogue, _collection(chance, catalogue), settings)
    return {
        name: float(np.abs(table).sum(dtype=np.float64)) for name, table in draft.arrays.items()
    }


def _rows(chance: Random) -> list[Row]:
    names = [*BACKGROUND, *(f"food {number}" for number in range(FOODS - len(BACKGROUND)))]
    roles = [*sorted(ROLES), *["vegetable", "fruit", "herb", "protein"] * 9]

    def earlier(at: int, share: float) -> list[str]:
        return [names[int(chance.random() * at)]] if at and chance.random() < share else []

    return [
        Row(
            id=at,
            name=name,
            family="".join(earlier(at, 0.25)),
            role=roles[at % len(roles)],
            emoji="",
            contains=[],
            made_with=earlier(at, 0.1),
            stand_ins=earlier(at, 0.8),
            profile=PROFILES[at % len(PROFILES)],
        )
        for at, name in enumerate(names)
    ]


def _collection(chance: Random, catalogue: Catalogue) -> RecipesAndDishes:
    """Early foods are common and late ones rare, and each belongs to one course."""
    collection, foods = RecipesAndDishes(catalogue), Lexicon(catalogue.ingredients).ingredients
    sources = [*read_sources(), *SITE_WEIGHTS]
    for number in range(RECIPES):
        course = number % len(COURSES)
        pool = foods[course :: len(COURSES)]
        drawn = (min(int(chance.expovariate(1 / 32)), len(pool) - 1) for _ in range(7))
        held = tuple(dict.fromkeys(pool[at] for at in drawn))
        if number % 20 == 0:
            title = f"Dish {number}"
            collection.add_classic(
                Dish(title, held, held[:2], Provenance.REPERTOIRE, COURSES[course])
            )
        else:
            named = headliners_of([held[0], held[-1].base], held)
            labels = course + 1, 0, number % 5 % 3, number % 7
            source = sources[number % len(sources)]
            collection.table.add(RecipeRow(source, dict.fromkeys(held), named, *labels))
    return collection
