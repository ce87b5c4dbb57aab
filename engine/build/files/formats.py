"""The recipes in a file, an archive or a folder, each file read as its suffix says."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from engine.build.files.archives import Archive, is_archive
from engine.build.files.cooklang import cooklang_recipes
from engine.build.files.file import File, not_text, suffix_of
from engine.build.files.json_files import json_lines_recipes, json_recipes
from engine.build.files.markdown import markdown_recipes
from engine.build.files.pages import page_recipes
from engine.build.files.tables import is_table, table_recipes
from engine.build.files.values import ShapeError
from engine.build.files.workbooks import WORKBOOKS
from engine.build.recipes.recipe import Recipe
from engine.errors import DataError

TABLES = (".csv", ".tsv", *WORKBOOKS)


def _text_recipes(file: File) -> Iterator[Recipe]:
    return table_recipes(file) if is_table(file) else markdown_recipes(file)


READERS: dict[str, Callable[[File], Iterator[Recipe]]] = {
    **dict.fromkeys(TABLES, table_recipes),
    **dict.fromkeys((".json", ".jsonld", ".melarecipe", ".crumb"), json_recipes),
    **dict.fromkeys((".jsonl", ".ndjson"), json_lines_recipes),
    **dict.fromkeys((".html", ".htm", ".xhtml"), page_recipes),
    **dict.fromkeys((".md", ".markdown"), markdown_recipes),
    ".cook": cooklang_recipes,
    ".txt": _text_recipes,
}


def may_hold_recipes(name: str) -> bool:
    return is_archive(name) or suffix_of(name) in READERS


@dataclass
class RecipeFiles:
    """Reads files, and remembers those that it passed over."""

    other_kinds: list[str] = field(default_factory=list)  # pictures and the like
    without_recipes: list[str] = field(default_factory=list)

    def read(self, path: Path, name: str = "") -> Iterator[Recipe]:
        name = name or path.name
        for file in self._files(path, name):
            recipe = None
            try:
                for recipe in READERS[file.suffix](file):
                    yield recipe
            except ShapeError as error:
                raise DataError(f"{file.name}: {error}") from None
            except UnicodeError as error:
                raise not_text(file.name, error) from None
            except MemoryError:
                raise DataError(f"{file.name} needs more memory than there is. Split it.") from None
            if recipe is None:
                self.without_recipes.append(file.name)

    def _files(self, path: Path, name: str) -> Iterable[File]:
        if not path.exists():
            raise DataError(f"{name} is a link to something that is not there.")
        if not path.is_file():  # a pipe would never end
            self.other_kinds.append(name)
            return ()
        if is_archive(name):
            return Archive(path, name, self._is_wanted).files()
        return [File.read(path, name)] if self._is_wanted(name) else ()

    def _is_wanted(self, name: str) -> bool:
        if suffix_of(name) not in READERS:
            self.other_kinds.append(name)
        return suffix_of(name) in READERS
