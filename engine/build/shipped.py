"""`foodpair build`: the public sources and the repertoire in, the shipped model out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from engine.build.accompaniments import add_accompaniments
from engine.build.checks import check_catalogue
from engine.build.computing import compute
from engine.build.draft import Draft
from engine.build.flavours import add_flavours, read_profiles
from engine.build.recipes.collecting import Collector
from engine.build.recipes.reading import MIN_INGREDIENTS, RecipeReader
from engine.build.recipes.recipe import Recipe
from engine.build.reference import reference_figures
from engine.build.repertoire import FOLDER, best_known_first, read_repertoire
from engine.build.settings import DEFAULT, Settings
from engine.build.shares import ShareCounter
from engine.build.sources import SOURCES, read_source
from engine.errors import DataError
from engine.knowledge.catalogue import ENGLISH, Catalogue, read_catalogue
from engine.knowledge.dishes import Dish, Provenance
from engine.knowledge.lexicon import Lexicon
from engine.model import FORMAT, About
from engine.reader.reader import Reader

Track = Callable[[Sequence[Recipe], str], Iterable[Recipe]]  # shows progress through a source
# A recipe that names no cuisine is taken for home cooking. Not so in German or French: the one
# source is mostly Asian, and the other all desserts.
HOME_CUISINES = {
    "es": "spanish",
    "it": "italian",
    "pt": "brazilian",
    "ru": "eastern-european",
}


class Collected(NamedTuple):
    collector: Collector
    shares: ShareCounter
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
    add_flavours(draft, profiles, used)
    add_accompaniments(draft, catalogue, (each for source in recipes.values() for each in source))
    return complete(draft, catalogue, collect(catalogue, recipes, repertoire, track))


def complete(
    draft: Draft, catalogue: Catalogue, collected: Collected, settings: Settings = DEFAULT
) -> Draft:
    """Completes a draft that has its flavours."""
    compute(draft, catalogue, collected.collector, settings)
    collected.shares.write(draft, list(catalogue.tags))
    provenance = draft.arrays["dishes.provenance"]
    about = About(
        format=FORMAT,
        version="",
        recipes=collected.recipes,
        understood=collected.understood,
        classics=int((provenance == Provenance.REPERTOIRE).sum()),
        reference_figures=reference_figures(),
    )
    return draft.seal(about)


def collect(
    catalogue: Catalogue,
    sources: Mapping[str, Sequence[Recipe]],
    repertoire: Path | None,
    track: Track = lambda recipes, _: recipes,
    held_out: Iterable[frozenset[int]] = (),
) -> Collected:
    """Of recipes with the same ingredients, the first counts. `held_out` gives sets of ids."""
    reader = Reader(catalogue, Lexicon(catalogue.ingredients))
    read_title = cache(reader.read_title)
    collector = Collector(catalogue, reader, read_title)
    collected = Collected(collector, ShareCounter(reader, read_title), {}, {})
    if repertoire:
        cuisine_of = RecipeReader(reader, catalogue.cuisines).cuisine
        titles = (recipe.title for recipes in sources.values() for recipe in recipes)
        dishes = read_repertoire(catalogue, reader, cuisine_of, repertoire)
        for dish in best_known_first(dishes, titles):
            collector.add_classic(_without_foreign_mentions(dish, reader))
    seen = set(held_out)
    for name, recipes in sources.items():
        recipe_reader, counted = RecipeReader(reader, catalogue.cuisines), []
        provenance = Provenance.LINKED if name in SOURCES and SOURCES[name].is_linkable else None
        for read in map(recipe_reader.read, track(recipes, name)):
            foods = frozenset(food.id for food in read.foods)
            if len(foods) >= MIN_INGREDIENTS and foods not in seen:
                seen.add(foods)
                cuisine = read.cuisine or HOME_CUISINES.get(read.language)
                counted.append(replace(read, cuisine=cuisine))
        collector.add(name, counted, provenance)
        collected.shares.add(counted)
        collected.recipes[name] = len(counted)
        collected.understood[name] = round(recipe_reader.coverage.understood, 4)
    if not any(collected.recipes.values()):
        raise DataError("The sources hold no recipes.")
    return collected


def _without_foreign_mentions(dish: Dish, reader: Reader) -> Dish:
    """A classic's foreign name adds no food to its list: there is no bread in pão de queijo."""
    pieces = reader.scanner.title(dish.title, reader.matchers[ENGLISH]).pieces
    is_foreign = not dish.title.isascii() or any(p.book and p.book.code != ENGLISH for p in pieces)
    return replace(dish, mentioned=()) if is_foreign else dish
