"""`foodpair build`: the public sources in, the shipped model out."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import data
from engine.build.checks import check_catalogue
from engine.build.counting import Tally, pair_counts, pruned, with_families
from engine.build.flavours import add_flavours, read_profiles
from engine.build.recipes import Line, Recipe, RecipeReader
from engine.build.sources import SOURCES, read_source
from engine.build.weights import PACKAGED, add_weights
from engine.errors import DataError
from engine.knowledge.catalogue import Catalogue, read_catalogue
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.knowledge.tables import read_lists
from engine.model import FORMAT, About, Draft
from engine.reader.reader import Reader

Track = Callable[[list[Recipe], str], Iterable[Recipe]]  # shows progress through a source
SHORTCUTS = frozenset({"garlic powder", "onion powder", "margarine", "shortening"})


def build(folder: Path, sources: Iterable[str], track: Track = lambda recipes, _: recipes) -> Draft:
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
    add_recipes(draft, catalogue, {name: track(found, name) for name, found in recipes.items()})
    return draft


def add_recipes(
    draft: Draft, catalogue: Catalogue, sources: Mapping[str, Iterable[Recipe]]
) -> None:
    """Completes a draft that has its flavours."""
    lexicon = Lexicon(catalogue.ingredients)
    reader = Reader(catalogue, lexicon)
    families = with_families(lexicon)
    by_source: dict[str, Tally] = defaultdict(lambda: Tally(families))
    by_cuisine = {cuisine: Tally(families) for cuisine in catalogue.cuisines}
    seen: set[frozenset[Ingredient]] = set()
    about = About(format=FORMAT, version="", built_from="", recipes={}, understood={})
    dishes = []
    for source, recipes in sources.items():
        recipe_reader, before = RecipeReader(reader, catalogue.cuisines), len(seen)
        for recipe in recipes:
            lines = recipe_reader.lines(recipe)
            ingredients = frozenset(found for line in lines for found in line.ingredients)
            if len(ingredients) < 2 or ingredients in seen:
                continue
            seen.add(ingredients)
            indices = [ingredient.index for ingredient in ingredients]
            is_packaged = any(i.role == "prepared" or i.name in SHORTCUTS for i in ingredients)
            by_source[f"{source} {recipe.site}".strip() + PACKAGED * is_packaged].add(indices)
            for cuisine in recipe_reader.cuisines(recipe):
                by_cuisine[cuisine].add(indices)
            if source == "wikibooks":
                dishes.append(_dish(f"Cookbook:{recipe.title}", ingredients, lines, reader))
        about["recipes"][source] = len(seen) - before
        about["understood"][source] = round(recipe_reader.coverage.understood, 4)
    if not seen:
        raise DataError("The sources hold no recipes.")
    draft.put_json("dishes", dishes)
    draft.put_json("house", [])
    draft.put_counts("sources", pair_counts(by_source, len(lexicon)))
    draft.put_counts("cuisines", pruned(pair_counts(by_cuisine, len(lexicon)), lexicon))
    add_weights(draft, lexicon)
    draft.seal(about)


def _dish(
    page: str, ingredients: frozenset[Ingredient], lines: list[Line], reader: Reader
) -> tuple[str, list[int], list[int], bool]:
    """The page, its ingredients, what else it mentions, and whether every word was understood."""
    title = reader.read_line(page.removeprefix("Cookbook:"), correct=False)
    mentioned = {*title.query.ingredients, *title.left_out, *title.suggestions}
    mentioned.update(other for line in lines for other in line.also_mentioned)
    used, besides = (sorted(i.id for i in some) for some in (ingredients, mentioned - ingredients))
    return page, used, besides, all(line.is_clear for line in lines)
