"""Recipes in a table, with a row for each recipe or for each ingredient."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from msgspec.structs import replace

from engine.build.files.cells import split_cell, split_labels
from engine.build.files.fields import LINE_FIELDS, bare, field_of, make_recipe, tidy_title
from engine.build.files.file import File, fault
from engine.build.files.sheets import NoHeaderError, Sheet, read_sheets
from engine.build.files.values import ShapeError
from engine.build.recipes.recipe import Recipe
from engine.errors import DataError

SAMPLE = 200  # the rows that tell the table's shape
MIN_ROWS_PER_RECIPE = 1.5  # on average, for a table with a row per ingredient
MOST, NEARLY_ALL = 0.5, 0.7  # shares of the rows
LOOKED_AT = 200  # characters of a line
MAX_PARTS_OF_BULLET = 2  # a food and a remark

_REMARK = re.compile(r"\s*(?:[\w ]*[^e]ed|to taste|optional|for \w+)?\s*")
_WRITTEN_OUT = re.compile(r"\s*(?:[-*•▢–]|\d+[.)] )")  # a list's bullet, or a step
_JOINED = re.compile(r".* (?:and|with|&|\+) (?!.*pepper)")
_BARE_WORDS = re.compile(r"(?:[^\W\d]+ ){2,}[^\W\d]+")  # "leek potato cream"


def table_recipes(file: File) -> Iterator[Recipe]:
    for sheet in read_sheets(file, field_of, LINE_FIELDS):
        yield from _Table(sheet, file.stem).recipes()


def is_table(file: File) -> bool:
    """Whether a text is one, rather than a recipe written out under the word "Ingredients"."""
    try:
        sheet = next(read_sheets(file, field_of, LINE_FIELDS))
    except NoHeaderError:
        return False
    if sum(map(bool, sheet.columns)) > 1:
        return True
    try:
        return _Table(sheet, file.stem).share_of_lists >= NEARLY_ALL
    except DataError:
        return False


class _Table:
    def __init__(self, sheet: Sheet, file_stem: str) -> None:
        self._sheet, self._file_stem = sheet, file_stem
        self._listing = (
            self._places("ingredients", "numbered", "ingredient")
            or self._places("other_ingredients")[:1]
        )
        self._titles = self._places("title") + self._places("name")
        self._cuisines, self._languages, self._links, self._labels = map(
            self._places, ("cuisine", "language", "url", "labels")
        )
        self._methods = self._places("method")
        self._sample = list(islice(sheet.rows, SAMPLE))
        listed = filter(None, (self._lines(line, cells) for line, cells in self._sample))
        verdicts = [_is_several(lines) for lines in listed]
        # The share of rows that hold several ingredients.
        self.share_of_lists = sum(verdicts) / len(verdicts) if verdicts else 1.0

    def recipes(self) -> Iterator[Recipe]:
        rows = chain(self._sample, self._sheet.rows)
        naming = self._naming()
        if self._is_row_per_ingredient(naming):
            return self._gathered(rows, naming)
        return (self._recipe(self._lines(line, cells), cells) for line, cells in rows)

    def _places(self, *names: str) -> list[int]:
        return [at for at, name in enumerate(self._sheet.columns) if name in names]

    def _naming(self) -> list[int]:
        """The columns that say which recipe a row is in. A bare "id" or "name" may be the row's."""
        ids = self._places("id")
        bare_ids = [at for at in ids if bare(self._sheet.header[at]) == "id"]
        shared_ids = [
            at
            for at in bare_ids
            if self.share_of_lists >= MOST
            or len({cells[at] for _, cells in self._sample}) < len(self._sample)
        ]
        certain = self._places("title") + [at for at in ids if at not in bare_ids]
        return certain or self._places("name") + shared_ids or bare_ids

    def _is_row_per_ingredient(self, naming: list[int]) -> bool:
        if naming and not self._places("ingredients", "numbered", "other_ingredients"):
            return True
        if self.share_of_lists >= MOST or len(self._listing) > 1:
            return False
        if not naming:
            cells = (row[self._listing[0]] for _, row in self._sample)
            return not all(map(_BARE_WORDS.fullmatch, cells))
        distinct = {(_key(cells, naming), cells[self._listing[0]]) for _, cells in self._sample}
        recipes = {key for key, _ in distinct if any(key)}
        return bool(recipes) and len(distinct) >= MIN_ROWS_PER_RECIPE * len(recipes)

    def _gathered(
        self, rows: Iterator[tuple[int, list[str]]], naming: list[int]
    ) -> Iterator[Recipe]:
        """A blank recipe cell continues the recipe above, as merged cells do."""
        recipes: dict[tuple[str, ...], tuple[list[str], list[str]]] = {}
        current = None
        for line, cells in rows:
            if any(key := _key(cells, naming)) or not naming:
                current = recipes.setdefault(key, ([], cells))
            if current is None:
                raise fault(self._sheet.name, line, "this ingredient belongs to no recipe.")
            current[0].extend(self._lines(line, cells))
        for lines, first in recipes.values():
            recipe = self._recipe(lines, first)
            yield recipe if naming else replace(recipe, title=tidy_title(self._file_stem))

    def _lines(self, line: int, cells: Sequence[str]) -> list[str]:
        try:
            lines = []
            for at in self._listing:
                lines += split_cell(cells[at])
            return lines
        except ShapeError as error:
            raise fault(self._sheet.name, line, str(error)) from None

    def _recipe(self, lines: list[str], cells: Sequence[str]) -> Recipe:
        return make_recipe(
            lines,
            cells[self._titles[0]] if self._titles else "",
            _labels(cells, self._cuisines),
            cells[self._languages[0]] if self._languages else "",
            [cells[at] for at in self._links] if self._links else (),
            _labels(cells, self._labels),
            [step for at in self._methods for step in cells[at].splitlines()],
        )


def _labels(cells: Sequence[str], places: Sequence[int]) -> list[str]:
    labels: list[str] = []
    for at in places:
        labels += split_labels(cells[at])
    return labels


def _key(cells: Sequence[str], naming: Sequence[int]) -> tuple[str, ...]:
    return tuple(cells[at].strip().casefold() for at in naming)


def _is_several(lines: Sequence[str]) -> bool:
    """ "leek, potato" and "leek and potato" are; "leek, sliced" and "salt and pepper" are not."""
    if _WRITTEN_OUT.match(lines[0]) and len(lines) <= MAX_PARTS_OF_BULLET:
        return False
    foods = sum(not _REMARK.fullmatch(line[:LOOKED_AT]) for line in lines)
    return foods > 1 or bool(_JOINED.match(lines[0][:LOOKED_AT]))
