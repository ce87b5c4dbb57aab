"""Guessing a hidden ingredient of an unseen recipe in ten tries.

The clues are three of its other ingredients, or one that is rare.
"""

import random
import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np

import data
from engine.build.recipes import RecipeReader
from engine.build.shipped import add_recipes
from engine.build.sources import SOURCES, read_source
from engine.build.weights import Weights, add_weights
from engine.engine import Engine
from engine.knowledge.lexicon import Ingredient
from engine.model import Draft, Model
from engine.query import Query
from engine.ranking.association import pmi

Guess = Callable[[tuple[Ingredient, ...]], Iterable[Ingredient]]
Cases = dict[str, list[list[Ingredient]]]  # by kind of clue: the hidden food, then the clues

RARE = 100  # recipes

WITHOUT = {
    "source weights": {"by_source": False, "packaged": 1},
    "families and stand-ins": {"family": 0},
    "neighbours by use": {"use": 0},
    "neighbours by flavour": {"flavour": 0},
    "the forward pass": {"forward": 0},
    "clashes": {"clashes": 0},
    "popularity": {"popularity": 0, "background": 1},
    "the cap on common answers": {"most_lists": 1},
}


def train(folder: Path, sources: list[str], trials: int) -> tuple[Engine, Cases]:
    """An engine built without the test recipes or their repeats, and a case from each."""
    shipped, chance = Engine.load(), random.Random(0)
    reader = RecipeReader(shipped.reader, shipped.cuisines)
    read = {
        name: [
            (recipe, frozenset(i.id for line in reader.lines(recipe) for i in line.ingredients))
            for recipe in read_source(SOURCES[name], folder)
        ]
        for name in sources
    }
    by_id, advisable = shipped.lexicon.by_id, shipped.lexicon.advisable
    # Ahn's names are too coarse to be guessed fairly.
    sets = sorted({ids for name in sources if name != "ahn" for _, ids in read[name]}, key=sorted)
    chance.shuffle(sets)
    three, rare = {}, {}
    for ids in sets:
        foods = {by_id[n].base: n for n in sorted(ids) if advisable[by_id[n].index]}
        shuffled = chance.sample(list(foods.values()), len(foods))
        clues = [n for n in shuffled[1:] if shipped.corpus.recipes[by_id[n].index] < RARE]
        if len(foods) >= 4 and len(three) < trials:
            three[ids] = shuffled[:4]
        elif clues and len(rare) < trials:
            rare[ids] = [shuffled[0], clues[0]]
    held = three.keys() | rare.keys()
    draft = Draft(dict(Model.load(data.MODEL).arrays))
    kept = {name: [recipe for recipe, ids in read[name] if ids not in held] for name in sources}
    add_recipes(draft, shipped.catalogue, kept)
    engine = Engine(draft)
    return engine, {
        kind: [[engine.lexicon.by_id[n] for n in case] for case in cases.values()]
        for kind, cases in (("three clues", three), ("a rare clue", rare))
    }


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
        together = corpus.together(index, everything)
        return pmi(together, totals[index], totals, mentions, pairs)

    return {
        "popularity": lambda given: best(totals, given),
        "PMI": lambda given: best(sum(association(i.index) for i in given), given),
        "plain method": ranking(engine, plain=True),
    }


def ranking(engine: Engine, *, plain: bool = False) -> Guess:
    return lambda given: [e.ingredient for e in engine.pair(Query(given), plain=plain).entries]


def evaluate(
    folder: Path, sources: list[str], trials: int, *, ablate: bool = False
) -> dict[str, dict[str, float]]:
    engine, cases = train(folder, sources, trials)

    def hit_rates(guess: Guess) -> dict[str, float]:
        return {
            kind: fmean(
                hidden.base.id in {i.base.id for i in guess(tuple(given))}
                for hidden, *given in some
            )
            for kind, some in cases.items()
        }

    found = {name: hit_rates(guess) for name, guess in baselines(engine).items()}
    found["default"] = hit_rates(ranking(engine))
    for name, changes in WITHOUT.items() if ablate else ():
        draft = Draft(dict(engine.model.arrays))
        add_weights(draft, engine.lexicon, replace(Weights(), **changes))
        found[f"default without {name}"] = hit_rates(ranking(Engine(draft)))
    return found


if __name__ == "__main__":
    for method, rates in evaluate(Path(sys.argv[1]), list(SOURCES), 4000, ablate=True).items():
        print(f"{method:45}", *(f"{kind} {rate:.3f}" for kind, rate in rates.items()), sep="  ")
