"""A model that is the shipped one plus the operator's recipes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from engine.build.draft import Draft
from engine.build.own.adding import with_recipes
from engine.build.own.cookbook import Collection, Cookbook
from engine.build.own.house_pairs import house_pairs
from engine.build.recipes.collecting import Collector
from engine.build.recipes.reading import RecipeReader
from engine.build.recipes.table import FoodSets
from engine.build.recipes.titles import ManyTitles
from engine.counts import Pairs
from engine.knowledge.additions import Addition, lay_over
from engine.knowledge.catalogue import Catalogue, read_catalogue
from engine.knowledge.dishes import Provenance
from engine.knowledge.lexicon import Lexicon
from engine.model import Model
from engine.reader.reader import Reader

OWN = "own"


@dataclass
class Extension:
    model: Draft
    catalogue: Catalogue
    cookbook: Cookbook
    touched: list[str]  # the ingredients in own recipes, and their families


def extend(
    shipped: Model,
    additions: Sequence[Addition],
    paths: Sequence[Path],
    folder: Path,
    progress: Callable[[str], None],
) -> Extension:
    """`paths` are in `folder`."""
    catalogue = lay_over(read_catalogue(), additions)
    lexicon = Lexicon(catalogue.ingredients)
    reader = Reader(catalogue, lexicon)
    recipe_reader = RecipeReader(reader, catalogue.cuisines)
    collector = Collector(catalogue, reader, ManyTitles(reader, catalogue.dish_kinds).read)
    cookbook = Cookbook(recipe_reader, progress)
    foods: dict[Collection, FoodSets] = defaultdict(FoodSets)
    for batch in cookbook.read(paths, folder):
        foods[batch.collection].add([read.foods for read in batch.recipes])
        collector.add(OWN, batch.recipes, Provenance.OWN)
    held = [sets.matrix(len(lexicon)) for sets in foods.values()]
    used = {lexicon.ingredients[at] for some in held for at in np.unique(some.indices).tolist()}

    progress("Ranking")
    draft = with_recipes(shipped, catalogue, lexicon, collector)
    draft.put_json(
        "house", _most_unusual_first(house_pairs(held), shipped.table("pairs", Pairs), lexicon)
    )
    draft.put_json("additions", additions)  # a new tag is a new version, which replicas follow
    about = shipped.about
    about["recipes"][OWN] = len(collector.table)
    draft.arrays |= cookbook.pages.arrays()
    draft.seal(about)
    touched = {wider.name for food in used for wider in (food, *food.ancestors())}
    return Extension(draft, catalogue, cookbook, sorted(touched))


def _most_unusual_first(
    house: Counter[tuple[int, int]], shipped: Pairs, lexicon: Lexicon
) -> list[tuple[int, int, int]]:
    """Where an ingredient has more than a list holds, those rare in other recipes lead."""

    def unusualness(pair: tuple[int, int]) -> float:
        return house[pair] / (1 + shipped.one(*pair))

    ordered = sorted(sorted(house), key=unusualness, reverse=True)
    return [(a, b, house[a, b]) for a, b in ordered if lexicon.advisable[b]]
