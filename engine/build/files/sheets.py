"""Rows under a header, from CSV, TSV and spreadsheets, as people really save them."""

import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from engine.build.files.file import MAX_BYTES, File, fault
from engine.build.files.workbooks import WORKBOOKS, Rows, worksheets
from engine.errors import DataError

SEPARATORS = ",;\t|"
HEADER_WITHIN = 50  # rows
FENCE = "```"  # around a table that was copied from a chat

Recognise = Callable[[str], str | None]  # a header cell -> our name for that column


class Sheet(NamedTuple):
    name: str
    header: list[str]
    columns: list[str | None]
    rows: Rows


class NoHeaderError(DataError):
    pass


class _QuotingError(DataError):
    """Under the wrong separator, this happens to good files too."""


def read_sheets(file: File, recognise: Recognise, needed: Sequence[str]) -> Iterator[Sheet]:
    """Every sheet whose header has one of the `needed` columns."""
    if file.suffix in WORKBOOKS:
        sheets = filter(None, (_under_header(*s, recognise, needed) for s in worksheets(file)))
        first = next(sheets, None)
    else:
        # The separator is the one under which the header makes most sense.
        found = (_under_header(file.name, _lines(file, s), recognise, needed) for s in SEPARATORS)
        sheets = filter(None, found)
        first = max(sheets, key=lambda sheet: _merit(sheet.columns), default=None)
    if first is None:
        cause = f"no header with a column named “{needed[0]}” near the top."
        raise NoHeaderError(str(fault(file.name, 1, cause)))
    yield first
    yield from sheets


def _lines(file: File, separator: str) -> Rows:
    csv.field_size_limit(MAX_BYTES)
    reader = csv.reader(file.open(), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        cause = f"a quotation mark is not closed, or stands inside a cell ({error})."
        raise _QuotingError(str(fault(file.name, line, cause))) from None


def _merit(columns: list[str | None]) -> tuple[int, int]:
    return sum(map(bool, columns)), len(columns)


def _under_header(
    name: str, rows: Rows, recognise: Recognise, needed: Sequence[str]
) -> Sheet | None:
    top: list[tuple[int, list[str]]] = []
    broken = None
    try:
        for row in islice(rows, HEADER_WITHIN):
            top.append(row)
    except _QuotingError as error:
        broken = error
    candidates = [(at, [recognise(cell) for cell in cells]) for at, (_, cells) in enumerate(top)]
    candidates = [(at, columns) for at, columns in candidates if set(needed) & set(columns)]
    if not candidates:
        return None
    # A title can be the very word "Ingredients", so the best row wins, not the first.
    at, columns = max(candidates, key=lambda found: _merit(found[1])[0])
    header = top[at][1]
    body = _body(name, header, chain(top[at + 1 :], rows), broken)
    return Sheet(name, header, columns, _padded(body, columns))


def _body(
    name: str, header: list[str], rows: Iterable[tuple[int, list[str]]], broken: DataError | None
) -> Rows:
    if broken:
        raise broken
    width = len(header)
    for line, cells in rows:
        content = "".join(cells).strip()
        if cells == header or content.startswith(FENCE) or not content.strip("-: \x1a"):
            continue
        if width == 1:
            cells = [", ".join(cells)]
        elif len(cells) > width and "".join(cells[width:]).strip():
            cause = f"{len(cells)} cells under a header of {width}. Is a list not in quotes?"
            raise fault(name, line, cause)
        yield line, cells


def _padded(rows: Rows, columns: list[str | None]) -> Rows:
    """With a cell under every column that we know."""
    width = max(at for at, name in enumerate(columns, 1) if name)
    for line, cells in rows:
        yield line, cells if len(cells) >= width else cells + [""] * (width - len(cells))
