"""The ingredient lines in one cell or one text."""

import re

from engine.build.lines import plain
from engine.reader.text import FRACTIONS

_STARTS_WITH_NUMBER = re.compile(rf"(?:^|, ?)[\d{FRACTIONS}]")
_OUTSIDE_BRACKETS = r"(?![^()]{0,200}\))"
_BEFORE_AMOUNT = re.compile(rf"(?:, +|(?<!\d),)(?=[\d{FRACTIONS}]){_OUTSIDE_BRACKETS}")
_AT_COMMAS = re.compile(rf",{_OUTSIDE_BRACKETS}")
_LISTED = re.compile(r"""\"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'""")


def split_at_commas(text: str) -> list[str]:
    """Commas join lines, but also set off "softened". Where lines have amounts, those tell."""
    return (_BEFORE_AMOUNT if _STARTS_WITH_NUMBER.search(text) else _AT_COMMAS).split(text)


def split_cell(cell: str) -> list[str]:
    if cell.startswith(("['", '["')) and cell.endswith("]"):
        return [double or single for double, single in _LISTED.findall(cell)]
    cell = plain(cell)
    lines = cell.replace(";", "\n").replace("|", "\n").splitlines()
    return split_at_commas(cell) if lines == [cell] else lines
