"""The operator's recipes, understood one by one, with an account of each file."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from msgspec import Struct

from engine.build.files.formats import TABLES, RecipeFiles
from engine.build.own.page_spool import PageSpool
from engine.build.recipes.reading import MIN_INGREDIENTS, Coverage, RecipeReader, Understood
from engine.build.recipes.recipe import Recipe
from engine.errors import DataError

BATCH = 500  # recipes: each step is quicker done for many at once
MAX_FILES_APART = 10  # of more, those with one recipe each are reported together
MAX_CUISINES_KEPT = 1000
MAX_CUISINE_SHOWN = 40  # characters
MISSES_QUOTED = 3
PROGRESS_EVERY = 20_000  # recipes


@dataclass(eq=False)
class Collection:
    """A file, an archive, or a folder's files of one recipe each."""

    name: str
    coverage: Coverage = field(default_factory=Coverage)
    counted: int = 0  # the recipes with enough known ingredients
    unknown_cuisines: Counter[str] = field(default_factory=Counter)

    @property
    def skipped(self) -> int:
        return self.coverage.recipes - self.counted


class Batch(Struct, frozen=True):
    recipes: list[Understood]  # those that count
    collection: Collection


class Cookbook:
    def __init__(self, reader: RecipeReader, progress: Callable[[str], None]) -> None:
        self.files = RecipeFiles()
        self.collections: dict[str, Collection] = {}
        self.pages = PageSpool()
        self._reader = reader
        self._progress = progress

    def read(self, paths: Sequence[Path], folder: Path) -> Iterator[Batch]:
        """Repeats are kept: in an operator's file, thirty like recipes are thirty."""
        for path in paths:
            name = path.relative_to(folder).as_posix()
            recipes = self.files.read(path, name)
            first = list(islice(recipes, 2))
            is_table = path.suffix.lower() in TABLES
            if len(first) == 1 and not is_table and len(paths) > MAX_FILES_APART:
                name = f"{name.partition('/')[0]}/" if "/" in name else "Files of one recipe"
            if first or is_table:
                collection = self.collections.setdefault(name, Collection(name))
                yield from self._understand(chain(first, recipes), collection)
                if is_table and not collection.counted:
                    raise _nothing_counted(collection)

    def _understand(self, recipes: Iterator[Recipe], collection: Collection) -> Iterator[Batch]:
        reader, unknown = self._reader, collection.unknown_cuisines
        reader.coverage = coverage = collection.coverage
        while some := list(islice(recipes, BATCH)):
            if coverage.recipes % PROGRESS_EVERY == 0:
                self._progress(f"{collection.name}: {coverage.recipes:,} recipes read")
            counted = [r for r in map(reader.read, some) if len(r.foods) >= MIN_INGREDIENTS]
            collection.counted += len(counted)
            for label in [label for read in counted for label in read.recipe.cuisines]:
                if not reader.cuisine(label) and len(unknown) < MAX_CUISINES_KEPT:
                    unknown[label[:MAX_CUISINE_SHOWN]] += 1
            self.pages.add(read.recipe for read in counted)
            yield Batch(counted, collection)


def _nothing_counted(collection: Collection) -> DataError:
    coverage = collection.coverage
    examples = "; ".join(text for text, _ in coverage.misses.most_common(MISSES_QUOTED))
    return DataError(
        f"{collection.name}: of {coverage.recipes:,} recipes found, none has two known "
        "ingredients. A table needs an “ingredients” column, or “recipe” and “ingredient”."
        + (f" Not understood: {examples}" if examples else "")
    )
