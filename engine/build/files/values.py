"""The text in a JSON value, however an app or a site wraps it."""

import re
from functools import lru_cache
from typing import Any

from engine.build.files.fields import bare

MAX_NESTING = 50
TOO_DEEP = f"lists are nested over the limit of {MAX_NESTING} deep."
# Where an object keeps its lines: a group's list, or else one line's text. The best first.
LINE_KEYS = (
    *("itemlistelement", "ingredients", "recipeingredient", "items", "list", "set", "lines"),
    *("food", "text", "ingredient", "item", "name", "ingredientname", "referencedrecipe"),
    *("originaltext", "original", "rawtext", "raw", "note", "display", "description", "value"),
)
GROUP_KEYS = LINE_KEYS[: LINE_KEYS.index("food")]
REMARK_KEYS = ("note", "originaltext", "original")
STEP_KEYS = ("itemlistelement", "text", "instruction", "step")
LABEL_KEYS = ("value", "alternatename", "name", "title", "url", "id")

_WRAPPED = re.compile(r"\r?\n[ \t]+")  # a line that a page's source broke and indented
_NO_BRACKETS = str.maketrans("()[]", ",,,,")
_bare = lru_cache(maxsize=10_000)(bare)


class ShapeError(Exception):
    """The caller knows the place, and this the cause."""


def lines_in(value: Any, depth: int = 0) -> list[str]:
    if isinstance(value, str):
        return [_WRAPPED.sub(" ", value) if "\n" in value else value]
    if depth > MAX_NESTING:
        raise ShapeError(TOO_DEEP)
    if isinstance(value, dict):
        return _lines_in_object(value, depth + 1)
    if isinstance(value, list | tuple):
        parts = [part for part in value if not isinstance(part, int | float)]  # amounts
        if parts or not value:
            return [line for part in parts if part for line in lines_in(part, depth + 1)]
    raise ShapeError("an ingredient must be text, or have a “name”.")


def _lines_in_object(value: dict[str, Any], depth: int) -> list[str]:
    keyed = {_bare(str(key)): content for key, content in value.items()}
    if keyed.get("isheader") or keyed.get("type") in ("header", "heading"):
        return []
    for key in LINE_KEYS:
        content = keyed.get(key)
        if content and not isinstance(content, int | float):
            if lines := lines_in(content, depth):
                return lines if key in GROUP_KEYS else _with_remarks(lines, keyed)
        elif content == [] and key in GROUP_KEYS:
            return []  # an empty group, whose name is no food
    if not keyed.keys().isdisjoint((*LINE_KEYS, "id", "title")):
        return []
    # {"Dough": […], "Filling": […]} or {"flour": "200 g"}
    return [
        line
        for key, content in value.items()
        for line in (
            lines_in(content, depth) if isinstance(content, list | dict) else [f"{key} ({content})"]
        )
    ]


def _with_remarks(lines: list[str], keyed: dict[str, Any]) -> list[str]:
    """An app parses "butter or peanut oil" as butter, so the rest is kept as a remark."""
    texts = (keyed.get(key) for key in REMARK_KEYS)
    remarks = dict.fromkeys(
        t for t in texts if isinstance(t, str) and t.strip() and t not in lines[-1]
    )
    remark = ", ".join(remarks).translate(_NO_BRACKETS)
    return [*lines[:-1], f"{lines[-1]} ({remark})"] if remark else lines


def steps_in(value: Any, depth: int = 0) -> list[str]:
    """Return the steps of a method, which may be one text, a list, or sections of steps."""
    if isinstance(value, str):
        return value.splitlines()
    if isinstance(value, dict):
        keyed = {_bare(str(key)): content for key, content in value.items()}
        value = [next(filter(None, map(keyed.get, STEP_KEYS)), None)]
    is_nested = isinstance(value, list) and depth < MAX_NESTING
    return [step for part in value for step in steps_in(part, depth + 1)] if is_nested else []


def labels_in(value: Any) -> list[str]:
    """From a text, an object that names one, or a list of either."""
    found = []
    for part in value if isinstance(value, list) else [value]:
        if isinstance(part, dict):
            keyed = {_bare(key): content for key, content in part.items()}
            part = next(filter(None, map(keyed.get, LABEL_KEYS)), None)
        if isinstance(part, str) and part.strip():
            found.append(part)
    return found
