"""`foodpair build`: the public sources and the repertoire in, the shipped model out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

import data
from engine.build.checks import check_catalogue
from engine.build.collecting import Collector
from engine.build.counting import Recipes, with_families
from engine.build.courses import learn_courses
from engine.build.flavours import add_flavours, read_profiles
from engine.build.ranking import add_ratings
from engine.build.recipes import Recipe, RecipeReader
from engine.build.repertoire import FOLDER, best_known_first, read_repertoire
from engine.build.settings import Settings
from engine.build.sources import SOURCES, read_source
from engine.build.totals import add_counts, start_counts
from engine.engine import Engine
from engine.errors import DataError
from engine.knowledge.catalogue import Catalogue, read_catalogue
from engine.knowledge.dishes import Provenance
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.knowledge.tables import read_lists
from engine.model import FORMAT, About, Draft, Links
from engine.query import Query
from engine.reader.reader import Reader

Track = Callable[[list[Recipe], str], Iterable[Recipe]]  # shows progress through a source
READY = 21  # two pages, and whether there is a third
# A recipe that names no cuisine is taken for home cooking. The German source is mostly Asian.
HOME_CUISINES = {
    "es": "spanish",
    "fr": "french",
    "it": "italian",
    "pt": "brazilian",
    "ru": "eastern-european",
}


class Collected(NamedTuple):
    collector: Collector
    recipes: dict[str, int]  # by source, without repeats
    understood: dict[str, float]


def build(
    folder: Path,
    sources: Iterable[str],
    track: Track = lambda recipes, _: recipes,
    repertoire: Path | None = FOLDER,
) -> Draft:
    """`folder` holds a folder per source. Ahn's compound table is needed in any case."""
    catalogue = read_catalogue()
    check_catalogue(catalogue)
    try:
        profiles = read_profiles(folder / "ahn")
        recipes = {name: list(read_source(SOURCES[name], folder)) for name in sources}
    except (OSError, ValueError, KeyError) as error:
        raise DataError(f"Could not read the sources in {folder}: {error}") from error
    draft = Draft({})
    used = sorted({row["profile"] for row in catalogue.ingredients} - {""})
    add_flavours(draft, profiles, used, read_lists(data.FOLDER / "aromas.tsv"))
    return complete(draft, catalogue, collect(catalogue, recipes, repertoire, track))


def complete(
    draft: Draft, catalogue: Catalogue, collected: Collected, settings: Settings = Settings()
) -> Draft:
    """Completes a draft that has its flavours."""
    lexicon, collector = Lexicon(catalogue.ingredients), collected.collector
    draft.arrays["odds"] = odds = learn_courses(collector.table, with_families(lexicon))
    recipes = Recipes.settled(collector.table, lexicon, catalogue.dish_kinds, odds)
    start_counts(draft, catalogue)
    add_counts(draft, recipes, lexicon)
    add_ratings(draft, recipes, lexicon, settings)
    draft.put_table("dishes", collector.dish_arrays(recipes))
    draft.put_json("house", [])
    about = About(
        format=FORMAT,
        version="",
        built_from="",
        recipes=collected.recipes,
        understood=collected.understood,
        classics=int(recipes.is_classic.sum()),
    )
    _add_ready_lists(draft.seal(about), catalogue)
    return draft.seal(about)


def _add_ready_lists(draft: Draft, catalogue: Catalogue) -> None:
    """The start of each food's usual list, as the engine itself picks it."""
    shape = len(catalogue.ingredients), READY
    ready = Links(np.zeros(shape, np.uint16), np.zeros(shape, np.float32))
    draft.put_table("ready", Links(*map(np.copy, ready)))
    engine = Engine(draft, catalogue)
    for food in engine.lexicon.ingredients:
        for place, entry in enumerate(engine.pair(Query((food,)), READY).entries):
            ready.to[food.index, place] = entry.ingredient.index
            ready.weight[food.index, place] = entry.score
    draft.put_table("ready", ready)


def collect(
    catalogue: Catalogue,
    sources: Mapping[str, Sequence[Recipe]],
    repertoire: Path | None,
    track: Track = lambda recipes, _: recipes,
) -> Collected:
    """Of recipes with the same ingredients, the first counts."""
    reader = Reader(catalogue, Lexicon(catalogue.ingredients))
    collected = Collected(collector := Collector(catalogue, reader), {}, {})
    if repertoire:
        cuisine_of = RecipeReader(reader, catalogue.cuisines).cuisine
        titles = (recipe.title for recipes in sources.values() for recipe in recipes)
        dishes = read_repertoire(catalogue, reader, cuisine_of, repertoire)
        for dish in best_known_first(dishes, titles):
            collector.add_classic(dish)
    seen: set[frozenset[Ingredient]] = set()
    for name, recipes in sources.items():
        recipe_reader, before = RecipeReader(reader, catalogue.cuisines), len(seen)
        provenance = Provenance.LINKED if name in SOURCES and SOURCES[name].is_linkable else None
        for recipe in track(recipes, name):
            lines = recipe_reader.lines(recipe)
            foods = frozenset(food for line in lines for food in line.ingredients)
            if len(foods) < 2 or foods in seen:
                continue
            seen.add(foods)
            cuisines = recipe_reader.cuisines(recipe)
            if recipe.language in HOME_CUISINES:
                cuisines.append(HOME_CUISINES[recipe.language])
            collector.add(f"{name} {recipe.site}".strip(), recipe, lines, cuisines, provenance)
        collected.recipes[name] = len(seen) - before
        collected.understood[name] = round(recipe_reader.coverage.understood, 4)
    if not seen:
        raise DataError("The sources hold no recipes.")
    return collected
