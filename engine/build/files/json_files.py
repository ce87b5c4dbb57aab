"""JSON and JSON Lines, as programs write them and as people copy them out of pages."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from engine.build.files.file import File, fault
from engine.build.files.objects import recipes_in
from engine.build.files.values import TOO_DEEP
from engine.build.recipes.recipe import Recipe

MAX_PAGE_COPIES = 3  # more repeats than this are meant, and all count
OPENING = 9  # characters: enough to see that a bracket stands alone on the first line

_DECODER = json.JSONDecoder(strict=False)  # sites leave raw line breaks in strings
# What may stand around a document: a fence, a script's tags, the marks of CDATA and of comments.
_AROUND = re.compile(
    r"(?:[\s;,\ufeff\x1a]|```\w*|</?script[^>]*>|<!--|-->|<!\[CDATA\[|\]\]>|//.*|/\*(?s:.*?)\*/)*+"
)
# Outside strings, which are matched first so as to be kept: a comment, a comma before the end, or
# a no-break space.
_SLIP = re.compile(r'("(?:[^"\\]|\\.)*+"?)|//[^\n]*|/\*.*?(?:\*/|\Z)|,(?=\s*[\]}])|\xa0', re.DOTALL)


def json_recipes(file: File) -> Iterator[Recipe]:
    text = file.text()
    is_linked_data = '"@type"' in text
    found = documents(text, file.name)
    del text  # it may be hundreds of megabytes
    recipes = recipes_in(found[0] if len(found) == 1 else found, file.name)
    first = list(islice(recipes, MAX_PAGE_COPIES + 1))
    if is_linked_data and len(first) <= MAX_PAGE_COPIES and len(without_copies(first)) == 1:
        return iter(without_copies(first))
    return chain(first, recipes)


def without_copies(recipes: Iterable[Recipe]) -> list[Recipe]:
    """A page's theme and its plug-in often both describe the recipe, one perhaps without lines."""
    distinct: dict[tuple[str, int], Recipe] = {}
    for recipe in recipes:
        distinct.setdefault(
            (recipe.title.casefold() or str(recipe.lines), len(recipe.lines)), recipe
        )
    return [recipe for recipe in distinct.values() if recipe.lines] or list(distinct.values())


def json_lines_recipes(file: File) -> Iterator[Recipe]:
    if file.open().readline(OPENING).strip() in ("[", "{"):  # one document, whatever its name says
        yield from json_recipes(file)
        return
    for line, text in enumerate(file.open(), 1):
        for document in documents(text.rstrip(), file.name, line):
            yield from recipes_in(document, f"{file.name}, line {line}", is_row=True)


def documents(text: str, name: str, line: int = 1) -> list[Any]:
    """One or more, one after another."""
    try:
        return _parse(text)
    except json.JSONDecodeError as error:
        with suppress(ValueError, RecursionError):
            return _parse(_SLIP.sub(lambda slip: slip[1] or "", text))
        raise fault(name, line + error.lineno - 1, f"not valid JSON ({error.msg}).") from None
    except RecursionError:
        raise fault(name, line, TOO_DEEP) from None
    except ValueError:
        raise fault(name, line, "a number is too long.") from None


def _parse(text: str) -> list[Any]:
    found, at = [], 0
    while (around := _AROUND.match(text, at)) and around.end() < len(text):
        document, at = _DECODER.raw_decode(text, around.end())
        found.append(document)
    return found
