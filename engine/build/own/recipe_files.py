"""Recipes from the operator's files: tables, JSON, JSON Lines and schema.org."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from engine.build.files.cells import split_at_commas
from engine.build.files.sheets import (
    TEXT,
    WORKBOOKS,
    Sheet,
    check_size,
    fault,
    open_text,
    read_sheets,
)
from engine.build.recipes import Recipe
from engine.errors import DataError
from engine.knowledge.catalogue import ENGLISH
from engine.reader.text import phrase

JSON = (".json", ".jsonld")
JSON_LINES = (".jsonl", ".ndjson")
COLUMNS = {
    "ingredients": r"(recipe)?ingredient(s|list|slist|lines)|recipeingredient|ingredient\d+"
    "|ingredientes|ingredienti|zutaten|ингредиенты|інгредієнти",
    "ingredient": "ingredient(name)?",
    "recipe": "(recipe|dish)?(name|title|id)|recipe|dish",
    "cuisine": "(recipe)?cuisine",
    "language": "(in)?language|lang",
}
_COLUMN = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in COLUMNS.items()))
_LISTED = re.compile(r"""\"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'""")


def read_recipes(path: Path) -> Iterator[Recipe]:
    check_size(path)
    suffix = path.suffix.lower()
    if suffix in TEXT + WORKBOOKS:
        for sheet in read_sheets(path, _column, {"ingredients", "ingredient"}):
            is_long = "ingredients" not in sheet.columns and "recipe" in sheet.columns
            yield from _row_per_ingredient(sheet) if is_long else _row_per_recipe(sheet)
    elif suffix in JSON + JSON_LINES:
        with open_text(path) as file:
            documents = enumerate([file.read()] if suffix in JSON else file, 1)
            for line, text in documents:
                if text.strip():
                    place = f"{path.name}, line {line}" if suffix in JSON_LINES else path.name
                    yield from _find(_parsed(text, path.name, line), place)
    else:
        kinds = ", ".join(TEXT + WORKBOOKS + JSON + JSON_LINES)
        raise DataError(f"{path.name}: not a kind of file that foodpair reads ({kinds}).")


@lru_cache(maxsize=1000)
def _column(heading: str) -> str | None:
    match = _COLUMN.fullmatch(phrase(heading[:40]).replace(" ", ""))
    return match.lastgroup if match else None


def _split(cell: str) -> list[str]:
    """The ingredient lines in one cell."""
    if cell.startswith(("['", '["')) and cell.endswith("]"):
        return [double or single for double, single in _LISTED.findall(cell)]
    lines = cell.replace(";", "\n").replace("|", "\n").splitlines()
    return split_at_commas(cell) if lines == [cell] else lines


def _row_per_recipe(sheet: Sheet) -> Iterator[Recipe]:
    listing = [at for at, name in enumerate(sheet.columns) if name in ("ingredients", "ingredient")]
    cuisine, language = (
        sheet.columns.index(name) if name in sheet.columns else None
        for name in ("cuisine", "language")
    )
    for _, cells in sheet.rows:
        yield Recipe(
            [line for at in listing for line in _split(cells[at])],
            [] if cuisine is None else [cells[cuisine]],
            ENGLISH if language is None else cells[language].strip(),
        )


def _row_per_ingredient(sheet: Sheet) -> Iterator[Recipe]:
    """A blank recipe cell continues the recipe above, as merged cells do."""
    naming = [at for at, name in enumerate(sheet.columns) if name == "recipe"]
    # "name" may be the ingredient's, if another column says which recipe it is in.
    naming = [at for at in naming if phrase(sheet.header[at]) not in ("id", "name")] or naming
    recipes: dict[tuple[str, ...], tuple[list[str], dict[str | None, str]]] = {}
    current = None
    for line, cells in sheet.rows:
        key = tuple(cells[at].strip().casefold() for at in naming)
        row = dict(zip(sheet.columns, cells, strict=False))
        if any(key):
            current = recipes.setdefault(key, ([], row))
        if current is None:
            raise fault(sheet.name, line, "this ingredient belongs to no recipe.")
        current[0].extend(_split(row["ingredient"]))
    for lines, first in recipes.values():
        yield Recipe(lines, [first.get("cuisine", "")], first.get("language", ENGLISH).strip())


def _parsed(text: str, name: str, line: int) -> Any:
    try:
        return json.loads(text.rstrip())
    except json.JSONDecodeError as error:
        raise fault(name, line + error.lineno - 1, f"not valid JSON ({error.msg}).") from None
    except (RecursionError, ValueError):
        raise fault(name, line, "not JSON that foodpair can read.") from None


def _find(document: Any, place: str) -> Iterator[Recipe]:
    """Any object with ingredients is a recipe, however deep: `@graph`, `{"recipes": [...]}`."""
    waiting, number = [document], 0
    while waiting:
        value = waiting.pop()
        if isinstance(value, list):
            waiting += reversed(value)
        elif isinstance(value, dict):
            fields = {
                _column(key): content for key, content in value.items() if content is not None
            }
            listed = fields.get("ingredients", fields.get("ingredient"))
            if listed is None and not _should_be_recipe(value):
                waiting += reversed(value.values())
                continue
            number += 1
            lines = (
                _split(listed) if isinstance(listed, str) else _texts(listed or [], place, number)
            )
            yield Recipe(lines, [_label(fields.get("cuisine"))], _label(fields.get("language")))


def _should_be_recipe(value: dict[str, Any]) -> bool:
    """Counted as a recipe without ingredients, so that the report shows it."""
    if "@type" in value:
        return bool(value["@type"] == "Recipe")
    holds_objects = any(
        isinstance(item, dict | list)
        for part in value.values()
        for item in (part if isinstance(part, list) else [part])
    )
    return not holds_objects and "recipe" in map(_column, value)


def _texts(listed: Any, place: str, number: int) -> list[str]:
    if isinstance(listed, str):
        return [listed]
    if isinstance(listed, list):
        return [text for item in listed if item is not None for text in _texts(item, place, number)]
    if isinstance(listed, dict):
        for key in (
            "itemListElement",
            "ingredients",
            "items",
            "text",
            "ingredient",
            "item",
            "name",
        ):
            if listed.get(key):
                return _texts(listed[key], place, number)
    raise DataError(f"{place}, recipe {number}: an ingredient must be text, or have a “name”.")


def _label(value: Any) -> str:
    first = value[0] if isinstance(value, list) and value else value
    return first if isinstance(first, str) else ""
