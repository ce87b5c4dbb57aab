"""The ingredient lines, or the labels, in one cell or one text."""

import ast
import json
import re
from contextlib import suppress
from functools import lru_cache

from engine.build.files.values import lines_in
from engine.build.recipes.markup import plain
from engine.reader.text import FRACTIONS

_STARTS_WITH_NUMBER = re.compile(rf"(?:^|, ?)[\d{FRACTIONS}]")
_OUTSIDE_BRACKETS = r"(?![^()]{0,200}\))"
_BEFORE_AMOUNT = re.compile(rf"(?:, +|(?<!\d),)(?=[\d{FRACTIONS}]){_OUTSIDE_BRACKETS}")
_AT_COMMAS = re.compile(rf",{_OUTSIDE_BRACKETS}")
# A list of texts as Python, R or PostgreSQL prints it.
_PRINTED_LIST = re.compile(r"""(?:\[|c?\()\s*(?:u?['"]|NA\b).*[\])]""", re.DOTALL)
_QUOTED = re.compile(r"""\"((?:[^"\\]|\\.)*+)"?|'((?:[^'\\]|\\.)*+)'?""", re.DOTALL)
_BARE_LIST = re.compile(r"[\[{]([^\[\]{}]*,[^\[\]{},]*+)[\]}]")
_ESCAPE = re.compile(r"""\\(?:x([0-9a-f]{2})|[nrt]|(['"\\/]))""")
_NESTED = re.compile(r"\[\s*[\[{]")
_NOTHING = frozenset({"", "[]", "character(0)", "c()", "NA", "N/A", "NULL", "null", "nan", "NaN"})
MAX_LITERAL = 100_000  # characters: Python's parser takes a hundred times as many bytes


def split_at_commas(text: str) -> list[str]:
    """Commas join lines, but also set off "softened". Where lines have amounts, those tell."""
    return (_BEFORE_AMOUNT if _STARTS_WITH_NUMBER.search(text) else _AT_COMMAS).split(text)


def split_cell(cell: str) -> list[str]:
    cell = cell.strip()
    if cell in _NOTHING:
        return []
    if cell[-1] in "])}" and (listed := _listed(cell)) is not None:
        return listed
    cell = plain(cell)
    lines = cell.replace(";", "\n").replace("|", "\n").splitlines()
    return split_at_commas(cell) if lines == [cell] else lines


@lru_cache(maxsize=1000)
def split_labels(cell: str) -> tuple[str, ...]:
    parts = (part.strip() for line in split_cell(cell) for part in line.split(","))
    return tuple(filter(None, parts))


def _listed(cell: str) -> list[str] | None:
    if _NESTED.match(cell):
        with suppress(ValueError, RecursionError):
            return lines_in(json.loads(cell, strict=False))
        with suppress(ValueError, RecursionError, SyntaxError, TypeError, MemoryError):
            return lines_in(ast.literal_eval(cell[:MAX_LITERAL]))
    if _PRINTED_LIST.fullmatch(cell):
        texts = [double or single for double, single in _QUOTED.findall(cell)]
        return [_ESCAPE.sub(_unescaped, text) for text in texts] if "\\" in cell else texts
    if bare := _BARE_LIST.fullmatch(cell):
        return [line.strip('" ') for line in split_at_commas(bare[1])]
    return None


def _unescaped(escape: re.Match[str]) -> str:
    code, mark = escape.groups()
    return chr(int(code, 16)) if code else mark or " "
