"""Rows under a header, from CSV, TSV and spreadsheets, as people really save them."""

import csv
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TextIO

from python_calamine import CalamineError, CalamineWorkbook

from engine.errors import DataError

MAX_BYTES = 500 * 10**6
TEXT = (".csv", ".tsv", ".txt")
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
HEADER_WITHIN = 50  # rows

Rows = Iterator[tuple[int, list[str]]]  # with their line numbers
Recognise = Callable[[str], str | None]  # a header cell -> our name for that column


class Sheet(NamedTuple):
    name: str
    header: list[str]
    columns: list[str | None]
    rows: Rows


def fault(name: str, line: int, cause: str) -> DataError:
    return DataError(f"{name}, line {line}: {cause}")


def check_size(path: Path) -> None:
    size = path.stat().st_size
    if size <= MAX_BYTES and zipfile.is_zipfile(path):
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
    if size > MAX_BYTES:
        raise DataError(f"{path.name} is over the limit of {MAX_BYTES // 10**6} MB, unpacked.")


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            yield file
    except UnicodeDecodeError:
        with path.open(encoding="utf-8", errors="replace") as file:
            line = next((at for at, text in enumerate(file, 1) if "\ufffd" in text), 1)
        cause = "this is not UTF-8 text. Save it as UTF-8 (in Excel: “CSV UTF-8”)."
        raise fault(path.name, line, cause) from None


def read_sheets(path: Path, recognise: Recognise, needed: set[str]) -> Iterator[Sheet]:
    """Every sheet whose header has one of the `needed` columns."""
    if path.suffix.lower() in WORKBOOKS:
        found = (_under_header(*sheet, recognise, needed) for sheet in _worksheets(path))
        sheets = [sheet for sheet in found if sheet]
    else:
        # The separator is the one under which the header makes most sense.
        found = (
            _under_header(path.name, _lines(path, mark), recognise, needed) for mark in ",;\t|"
        )
        sheets = sorted(filter(None, found), key=lambda sheet: _merit(sheet.columns), reverse=True)[
            :1
        ]
    if not sheets:
        raise fault(path.name, 1, f"no header with a column named “{max(needed)}” near the top.")
    yield from sheets


def _lines(path: Path, separator: str) -> Rows:
    with open_text(path) as file:
        reader = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=True)
        line = 1
        try:
            for cells in reader:
                yield line, cells
                line = reader.line_num + 1
        except csv.Error as error:
            cause = f"a quotation mark is not closed, or stands inside a cell ({error})."
            raise _QuotingError(str(fault(path.name, line, cause))) from None


class _QuotingError(DataError):
    """Under the wrong separator, this happens to good files too."""


def _worksheets(path: Path) -> Iterator[tuple[str, Rows]]:
    try:
        workbook = CalamineWorkbook.from_path(str(path))
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.start is not None:
                rows = (list(map(str, row)) for row in sheet.iter_rows())
                yield f"{path.name} ({name})", enumerate(rows, 1)
    except CalamineError as error:
        raise DataError(f"{path.name} is not a readable workbook: {error}") from None


def _merit(columns: list[str | None]) -> tuple[int, int]:
    return sum(map(bool, columns)), len(columns)


def _under_header(name: str, rows: Rows, recognise: Recognise, needed: set[str]) -> Sheet | None:
    top: list[tuple[int, list[str]]] = []
    broken = None
    try:
        for row in islice(rows, HEADER_WITHIN):
            top.append(row)
    except _QuotingError as error:
        broken = error
    candidates = [(at, [recognise(cell) for cell in cells]) for at, (_, cells) in enumerate(top)]
    candidates = [(at, columns) for at, columns in candidates if needed.intersection(columns)]
    if not candidates:
        return None
    # A title can be the very word "Ingredients", so the best row wins, not the first.
    at, columns = max(candidates, key=lambda found: _merit(found[1])[0])
    header = top[at][1]
    return Sheet(name, header, columns, _body(name, header, (top[at + 1 :], rows), broken))


def _body(
    name: str,
    header: list[str],
    parts: Iterable[Iterable[tuple[int, list[str]]]],
    broken: DataError | None,
) -> Rows:
    if broken:
        raise broken
    width = len(header)
    for rows in parts:
        for line, cells in rows:
            if cells == header or not "".join(cells).strip():
                continue
            if width == 1:
                cells = [", ".join(cells)]
            elif len(cells) > width and "".join(cells[width:]).strip():
                cause = f"{len(cells)} cells under a header of {width}. Is a list not in quotes?"
                raise fault(name, line, cause)
            yield line, cells + [""] * (width - len(cells))
