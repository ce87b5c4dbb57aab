"""A model that is the shipped one plus the operator's recipes."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from engine.build.adding import with_recipes
from engine.build.collecting import Collector
from engine.build.own.cookbook import Cookbook
from engine.build.own.house_pairs import HousePairs
from engine.build.recipes import RecipeReader
from engine.counts import Pairs
from engine.knowledge.additions import Addition, lay_over
from engine.knowledge.catalogue import Catalogue, read_catalogue
from engine.knowledge.dishes import Provenance
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.model import Draft, Model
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
    recipe_reader, collector = (
        RecipeReader(reader, catalogue.cuisines),
        Collector(catalogue, reader),
    )
    cookbook, house = Cookbook(recipe_reader, progress), HousePairs()
    used: set[Ingredient] = set()
    for own in cookbook.read(paths, folder):
        house.add(own)
        used.update(own.ingredients)
        cuisines = recipe_reader.cuisines(own.recipe)
        collector.add(OWN, own.recipe, own.lines, cuisines, Provenance.OWN)

    progress("Ranking")
    draft = with_recipes(shipped, catalogue, lexicon, collector)
    draft.put_json("house", _by_news(house.counts(), shipped.table("pairs", Pairs), lexicon))
    draft.put_json("additions", additions)  # a new tag is a new version, which replicas follow
    about = shipped.about
    about["recipes"][OWN] = len(collector.table)
    draft.seal(about)
    touched = {wider.name for food in used for wider in (food, *food.ancestors())}
    return Extension(draft, catalogue, cookbook, sorted(touched))


def _by_news(
    house: Counter[tuple[int, int]], shipped: Pairs, lexicon: Lexicon
) -> list[tuple[int, int, int]]:
    """Where an ingredient has more than a list holds, those that are most news come first."""

    def news(pair: tuple[int, int]) -> float:
        return house[pair] / (1 + shipped.one(*pair))

    ordered = sorted(sorted(house), key=news, reverse=True)
    return [(a, b, house[a, b]) for a, b in ordered if lexicon.advisable[b]]
