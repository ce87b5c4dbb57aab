"""Reading a line with its remarks in brackets."""

import re

from engine.query import Query, Reading
from engine.reader.lists.names import measured_name, whole_name
from engine.reader.lists.reading import read_list
from engine.reader.names.matching import Matcher
from engine.reader.names.scanner import Scanner
from engine.reader.text import phrase

_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_UNIT_IN_BRACKETS = re.compile(r"([^\W\d]+)\.? ?\(([^()\d]{1,20})\)")


def has_brackets(text: str) -> bool:
    return bool(_BRACKETS.search(text))


def read_line(
    text: str, scanner: Scanner, matcher: Matcher, *, in_recipe: bool, correct: bool
) -> Reading:
    def read(part: str) -> Reading:
        meaning = whole_name(part, matcher) or measured_name(part, matcher)
        if meaning and meaning.ingredient:
            return Reading(Query((meaning.ingredient,)))
        return read_list(scanner.line(part, matcher, correct), in_recipe)

    if "(" in text:
        text = _UNIT_IN_BRACKETS.sub(lambda found: _opened(found, matcher), text)
    if remarks := _BRACKETS.findall(text):
        return _with_remark(read(_BRACKETS.sub(" ", text)), read("\n".join(remarks)))
    return read(text)


def _opened(found: re.Match[str], matcher: Matcher) -> str:
    """In "colher (sopa)" the brackets hold part of a unit, and no soup."""
    words = f"{found[1]} {found[2]}"
    meaning = matcher.own.exact.get(phrase(words))
    return words if meaning and meaning.kind == "amount" else found[0]


def _with_remark(main: Reading, remark: Reading) -> Reading:
    """Brackets may hold filters. Their foods count only if there is none outside."""
    outside, inside = main.query, remark.query
    ingredients = outside.ingredients or (() if main.suggestions else inside.ingredients)
    mentioned = dict.fromkeys((*main.left_out, *inside.ingredients, *remark.left_out))
    return Reading(
        Query(
            ingredients,
            diets=outside.diets | inside.diets,
            cuisine=outside.cuisine or inside.cuisine,
            lean=outside.lean,
        ),
        main.unknown + remark.unknown,
        main.suggestions or (() if ingredients else remark.suggestions),
        tuple(food for food in mentioned if food not in ingredients),
    )
