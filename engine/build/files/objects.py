"""Recipes among JSON objects: schema.org, the exports of apps, and public data sets."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from engine.build.files.cells import split_cell, split_labels
from engine.build.files.fields import LINE_FIELDS, bare, field_of, make_recipe
from engine.build.files.values import MAX_NESTING, ShapeError, labels_in, lines_in, steps_in
from engine.build.recipes.recipe import Recipe
from engine.errors import DataError

UNKNOWN_RECIPE = "Unlisted subrecipe"  # no food, so the dish is never cleared

Fields = dict[str | None, list[Any]]  # an object's values, under our names for its keys


def recipes_in(document: Any, place: str, *, is_row: bool = False) -> Iterator[Recipe]:
    """Any object with ingredients is a recipe, however deep: `@graph`, `{"recipes": [...]}`.

    One that stands among recipes and has none is given without lines, so that the report shows
    it. `is_row` says that of the document itself.
    """
    waiting = [(document, "", is_row)]
    number = 0
    seen = set()  # JSON-LD may spell one thing out twice
    while waiting:
        value, key, is_among_recipes = waiting.pop()
        if isinstance(value, list):
            has_recipes = any(isinstance(v, dict) and _lists_lines(_fields(v)) for v in value)
            waiting += [(part, "", has_recipes) for part in reversed(value)]
        elif isinstance(value, dict):
            fields = _fields(value)
            if not (_lists_lines(fields) or _lacks_lines(value, fields, is_among_recipes)):
                waiting += [(part, name, False) for name, part in reversed(value.items())]
                continue
            number += 1
            try:
                recipe = _recipe(fields, value, _as_title(key))
            except ShapeError as error:
                raise DataError(f"{place}, recipe {number}: {error}") from None
            if "@id" in value:
                if (identity := (str(value["@id"]), *recipe.lines)) in seen:
                    continue
                seen.add(identity)
            yield recipe


def described(metadata: dict[str, Any], recipe: Recipe) -> Recipe:
    """The recipe, with the title, link and labels that its file's metadata gives."""
    given = _recipe(_fields(metadata) | {name: [] for name in (*LINE_FIELDS, "steps")}, {}, "")
    return replace(
        given,
        lines=recipe.lines,
        steps=recipe.steps,
        title=given.title or recipe.title,
        url=given.url or recipe.url,
    )


def _fields(value: dict[str, Any]) -> Fields:
    fields: Fields = {}
    for key, content in value.items():
        if not isinstance(content, int | float | None):  # a count of ingredients, or a setting
            fields.setdefault(field_of(key), []).append(content)
    return fields


def _lists_lines(fields: Fields) -> bool:
    if "ingredients" in fields or "numbered" in fields or "other_ingredients" in fields:
        return True
    return "ingredient" in fields or bool(_steps(fields))


def _steps(fields: Fields, depth: int = 0) -> list[Any]:
    """Return the lines of each step or group, where they are kept there."""
    lists = (listed for listed in fields.get("steps", ()) if isinstance(listed, list))
    found: list[Any] = []
    for step in (step for listed in lists for step in listed if isinstance(step, dict)):
        found += _fields(step).get("ingredients", ())
        # A Tandoor step may be another recipe, which an export does not always hold.
        other = step.get("step_recipe_data")
        is_given = isinstance(other, dict) and depth < MAX_NESTING
        inner = _steps(_fields(other or {}), depth + 1) if is_given else []
        found += inner or ([[UNKNOWN_RECIPE]] if other or step.get("step_recipe") else [])
    return found


def _lacks_lines(value: dict[str, Any], fields: Fields, is_among_recipes: bool) -> bool:
    """Not a mere mention of a recipe, such as a review's subject or a link to another."""
    if "@type" in value:
        is_recipe = "recipe" in map(bare, labels_in(value["@type"]))
        return is_recipe and "recipeinstructions" in map(bare, value)
    is_titled = any(
        isinstance(title, str) for title in (*fields.get("title", ()), *fields.get("name", ()))
    )
    holds_objects = any(
        isinstance(item, dict | list)
        for part in value.values()
        for item in (part if isinstance(part, list) else [part])
    )
    return is_among_recipes and is_titled and not holds_objects and "@id" not in value


def _as_title(key: str) -> str:
    """In {"Leek soup": {…}}, the key is the title. A program's own key has no capital."""
    return key if key[:1].isupper() and not field_of(key) else ""


def _recipe(fields: Fields, value: dict[str, Any], default_title: str) -> Recipe:
    def texts(*names: str) -> list[str]:
        return [text for name in names for part in fields.get(name, ()) for text in labels_in(part)]

    titles = sorted(texts("title", "name"), key=lambda title: title == value.get("headline"))
    return make_recipe(
        _lines(fields),
        titles[0] if titles else default_title,
        _labels(texts("cuisine")),
        next(iter(texts("language")), ""),
        [*texts("url"), *_nested_links(fields), *labels_in(value.get("@id"))],
        _labels(texts("labels")),
        steps_in(fields.get("method") or fields.get("steps")),
    )


def _nested_links(fields: Fields) -> list[str]:
    """Return the link of `source: {name: …, url: …}`, whose label is its name."""
    sources = (source for source in fields.get("url", ()) if isinstance(source, dict))
    return [link for source in sources for link in labels_in(source.get("url"))]


def _labels(texts: Iterable[str]) -> list[str]:
    return [label for text in texts for label in split_labels(text)]


def _lines(fields: Fields) -> list[str]:
    """Of several lists, an empty one never hides a full one."""
    for name in LINE_FIELDS:
        lists = fields.get(name, [])
        for listed in [lists] if name == "numbered" else reversed(lists):
            if lines := [line for line in _split(listed) if line.strip()]:
                return lines
    return [line for listed in _steps(fields) for line in _split(listed)]


def _split(listed: Any) -> list[str]:
    if isinstance(listed, list) and len(listed) == 1 and isinstance(listed[0], str):
        listed = listed[0]  # some sites put all their lines into one
    return split_cell(listed) if isinstance(listed, str) else lines_in(listed or [])
