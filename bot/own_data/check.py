"""`foodpair check`: what a file, an archive or a folder holds. It saves nothing."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bot.own_data.folder import DataFolder
from bot.own_data.record import read_record
from engine.build.files.folders import files_in
from engine.build.files.formats import READERS, may_hold_recipes
from engine.build.own.cookbook import Cookbook
from engine.build.own.ingredients import OwnIngredients
from engine.build.own.report import about_ingredients, about_recipes
from engine.build.recipes.reading import RecipeReader, Understood
from engine.errors import DataError
from engine.knowledge.additions import lay_over
from engine.knowledge.catalogue import read_catalogue
from engine.knowledge.lexicon import Lexicon
from engine.reader.reader import Reader


class Check:
    def __init__(self, folder: DataFolder, path: Path) -> None:
        """Recipes are read with `folder`'s own ingredients, unless the path brings its own."""
        self._path = self._root = path
        ingredients = folder.ingredients
        if path.is_dir():
            if (laid_out := DataFolder(path)).recipes_folder.is_dir() and laid_out.ingredients:
                ingredients, self._root = laid_out.ingredients, laid_out.recipes_folder
            self._paths = list(files_in(self._root))
        elif path.name.lower() == "ingredients.csv":
            ingredients, self._paths = path, []
        elif may_hold_recipes(path.name):
            self._root, self._paths = path.parent, [path]
        else:
            kinds = ", ".join((*READERS, ".zip", ".paprikarecipes"))
            raise DataError(f"{path.name}: not a kind of file that foodpair reads ({kinds}).")
        self._is_of_ingredients = ingredients == path
        record = read_record(folder)
        self._own = OwnIngredients(record.ids if record else {})
        catalogue = lay_over(read_catalogue(), self._own.read(ingredients) if ingredients else [])
        reader = Reader(catalogue, Lexicon(catalogue.ingredients))
        self._cookbook = Cookbook(RecipeReader(reader, catalogue.cuisines), lambda _: None)

    def report(self) -> list[str]:
        counted = sum(1 for _ in self._recipes())
        return [
            f"Recipes that it would add: {counted:,}.",
            *about_ingredients(self._own),
            *about_recipes(self._cookbook, misses=None),
        ]

    def as_json(self) -> dict[str, Any]:
        recipes = [
            {
                "title": own.recipe.title,
                "ingredients": [food.name for food in own.foods],
                "url": own.recipe.url or None,
            }
            for own in self._recipes()
        ]
        collections, files = self._cookbook.collections.values(), self._cookbook.files
        misses = (line for collection in collections for line in collection.coverage.misses)
        return {
            "recipes": recipes,
            "skipped": sum(collection.skipped for collection in collections),
            "not_understood": list(dict.fromkeys(misses)),
            "passed_over": len(files.other_kinds) + len(files.without_recipes),
        }

    def _recipes(self) -> Iterator[Understood]:
        for batch in self._cookbook.read(self._paths, self._root):
            yield from batch.recipes
        if not self._cookbook.collections and not self._is_of_ingredients:
            raise DataError(
                f"{self._path.name or self._path}: no recipe found. One needs a list of "
                "ingredients, under a key, a column or a heading of that name."
            )
