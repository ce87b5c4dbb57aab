"""Is an unseen recipe's kind of dish among the three ideas for its foods?

python -m benchmarks.ideas FOLDER, which holds a folder per source.
"""

import random
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple
from zlib import crc32

import data
from engine import Engine, Query
from engine.build.draft import Draft
from engine.build.recipes.recipe import Recipe
from engine.build.repertoire import FOLDER
from engine.build.shipped import collect, complete
from engine.build.sources import SOURCES, read_source
from engine.knowledge.catalogue import read_catalogue
from engine.model import Model
from engine.ranking.cooking.finder import IDEAS

ONE_IN = 30
CLUES = 3


class Case(NamedTuple):
    kind: str
    foods: list[int]  # indices


def is_held_out(recipe: Recipe) -> bool:
    """By title, so that a dish is not learnt from its namesakes."""
    return bool(recipe.title) and crc32(recipe.title.casefold().encode()) % ONE_IN == 0


def train(sources: Mapping[str, Sequence[Recipe]]) -> tuple[Draft, list[Case]]:
    catalogue = read_catalogue()
    kept = {name: [r for r in found if not is_held_out(r)] for name, found in sources.items()}
    held = {name: [r for r in found if is_held_out(r)] for name, found in sources.items()}
    draft = Draft(dict(Model.load(data.MODEL).arrays))
    table = collect(catalogue, held, None).collector.table
    foods, kinds = table.foods.matrix(len(catalogue.ingredients)), list(catalogue.dish_kinds)
    cases = [
        Case(kinds[kind - 1], foods[[row]].indices.tolist())
        for row, kind in enumerate(table.labels("kind").tolist())
        if kind
    ]
    return complete(draft, catalogue, collect(catalogue, kept, FOLDER)), cases


def report(engine: Engine, cases: Sequence[Case]) -> None:
    contexts, lexicon, chance = engine.pairings.contexts, engine.lexicon, random.Random(0)
    commonest = sorted(contexts.kinds, key=lambda k: -int(contexts.sizes[contexts.places[k]]))
    usual = fmean(case.kind in commonest[:IDEAS] for case in cases)
    print(f"{len(cases)} recipes; {', '.join(commonest[:IDEAS])}: {usual:.3f}")
    for label, most in (("three foods at random", CLUES), ("all foods", len(lexicon))):
        hits = []
        for case in cases:
            foods = [lexicon.ingredients[i] for i in case.foods if lexicon.advisable[i]]
            clues = tuple(chance.sample(foods, min(most, len(foods))))
            hits.append(case.kind in engine.cooking.cook(Query(clues), count=0).ideas)
        print(f"ideas from {label}: {fmean(hits):.3f} ({fmean(hits) / usual:.2f}x)")


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    model, held_out = train({name: list(read_source(s, folder)) for name, s in SOURCES.items()})
    report(Engine(model), held_out)
