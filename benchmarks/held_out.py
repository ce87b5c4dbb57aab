"""Guessing a hidden ingredient of an unseen recipe in ten tries.

The clues are three of its other ingredients, or one that is rare.
"""

import random
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from engine.build import repertoire
from engine.build.draft import Draft
from engine.build.recipes.reading import RecipeReader
from engine.build.recipes.recipe import Recipe
from engine.build.settings import Settings
from engine.build.shipped import collect, complete
from engine.build.sources import SOURCES, read_source
from engine.engine import Engine
from engine.knowledge.lexicon import Ingredient
from engine.query import Query
from engine.ranking.association import pmi

Guess = Callable[[tuple[Ingredient, ...]], Iterable[Ingredient]]
Cases = dict[str, list[list[int]]]  # by kind of clue: the hidden food's id, then the clues'

RARE = 100  # recipes

WITHOUT: dict[str, dict[str, Any]] = {
    "titles": {"titles": 0, "headlined": 0, "seasoned": 0},
    "the repertoire": dict.fromkeys(
        ("classics", "classic_lines", "classic_seasoned", "classic_extras"), 0
    ),
    "source weights": {"by_source": False, "packaged": 1},
    "kin": {"kin": False},
    "neighbours by use": {"use": 0},
    "chemistry": {"flavour": 0},
    "appeal": {"popularity": 0, "by_role": False},
    "the cap on common answers": {"most_lists": 1},
}
SAMPLED = 15  # recipes read per trial, as few hold a rare food


def hold_out(
    shipped: Engine, sources: dict[str, list[Recipe]], trials: int
) -> tuple[set[frozenset[int]], Cases]:
    """The test recipes as sets of ids, and a case from each."""
    chance, reader = random.Random(0), RecipeReader(shipped.reader, shipped.cuisines)
    # Ahn's names are too coarse to be guessed fairly.
    recipes = [recipe for name, some in sources.items() if name != "ahn" for recipe in some]
    three: dict[frozenset[int], list[int]] = {}
    rare: dict[frozenset[int], list[int]] = {}
    for recipe in chance.sample(recipes, min(len(recipes), SAMPLED * trials)):
        held = {i.id: i for i in reader.read(recipe).foods}
        foods = {i.base: n for n, i in sorted(held.items()) if shipped.lexicon.advisable[i.index]}
        shuffled = chance.sample(list(foods.values()), len(foods))
        clues = [n for n in shuffled[1:] if shipped.corpus.recipes[held[n].index] < RARE]
        if len(foods) >= 4 and len(three) < trials:
            three[frozenset(held)] = shuffled[:4]
        elif clues and len(rare) < trials:
            rare[frozenset(held)] = [shuffled[0], clues[0]]
    cases = {"three clues": list(three.values()), "a rare clue": list(rare.values())}
    return three.keys() | rare.keys(), cases


def baselines(engine: Engine) -> dict[str, Guess]:
    corpus, lexicon = engine.corpus, engine.lexicon
    totals, everything = corpus.recipes, np.arange(len(lexicon))
    foods = lexicon.advisable & lexicon.mask(i for i in lexicon.ingredients if i.base is i)
    mentions = totals[foods].sum()
    pairs = mentions * (mentions / corpus.size - 1) / 2

    def best(scores: np.ndarray, given: tuple[Ingredient, ...]) -> list[Ingredient]:
        scores = scores * foods * ~lexicon.mask(i.base for i in given)
        return [lexicon.ingredients[at] for at in np.argsort(-scores)[:10]]

    def association(index: int) -> np.ndarray:
        together = corpus.pairs.many(index, everything)
        return pmi(together, totals[index], totals, mentions, pairs)

    return {
        "popularity": lambda given: best(totals, given),
        "PMI": lambda given: best(np.sum([association(i.index) for i in given], axis=0), given),
        "plain method": ranking(engine, plain=True),
    }


def ranking(engine: Engine, *, plain: bool = False) -> Guess:
    return lambda given: [
        e.ingredient for e in engine.pairings.pair(Query(given), plain=plain).entries
    ]


def evaluate(
    folder: Path, names: list[str], trials: int, *, ablate: bool = False
) -> dict[str, dict[str, float]]:
    """The model is built without the test recipes or their repeats."""
    shipped = Engine.load()
    sources = {name: list(read_source(SOURCES[name], folder)) for name in names}
    held_out, cases = hold_out(shipped, sources, trials)
    collected = collect(shipped.catalogue, sources, repertoire.FOLDER, held_out=held_out)

    def built(**changes: Any) -> Engine:
        draft = Draft(dict(shipped.model.arrays))  # for its flavours
        return Engine(
            complete(draft, shipped.catalogue, collected, Settings(**changes)), earlier=shipped
        )

    def hit_rates(guess: Guess) -> dict[str, float]:
        foods = {
            kind: [[shipped.lexicon.by_id[n] for n in case] for case in some]
            for kind, some in cases.items()
        }
        return {
            kind: fmean(
                hidden.base in {i.base for i in guess(tuple(given))} for hidden, *given in some
            )
            for kind, some in foods.items()
        }

    engine = built()
    found = {name: hit_rates(guess) for name, guess in baselines(engine).items()}
    found["default"] = hit_rates(ranking(engine))
    for name, changes in WITHOUT.items() if ablate else ():
        found[f"default without {name}"] = hit_rates(ranking(built(**changes)))
    return found


if __name__ == "__main__":
    for method, rates in evaluate(Path(sys.argv[1]), list(SOURCES), 4000, ablate=True).items():
        print(f"{method:45}", *(f"{kind} {rate:.3f}" for kind, rate in rates.items()), sep="  ")
