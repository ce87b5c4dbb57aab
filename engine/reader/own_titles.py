"""Finding the operator's recipes by their titles, of which there may be a million."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from engine.counts import Integers
from engine.knowledge.dishes import Dishes
from engine.query import Intent, Query, Reading
from engine.reader.reader import Reader
from engine.reader.text import fold
from engine.reader.words.dish_names import ABOUT_A_DISH, LETTERS_PER_SLIP, MOST_SLIPS
from engine.reader.words.edits import nearest_texts
from engine.reader.words.usage import text_hash

LONGEST_QUESTION = 40  # words
MOST_TITLES_CORRECTED = 10_000  # with more, a title must be spelt rightly

_WORD = re.compile(r"[^\W_]+")


class TitleIndex(NamedTuple):
    """As a model stores it."""

    hashes: Integers  # of the titles' spellings, ascending
    rows: Integers  # in `Dishes`


def index_titles(titles: Iterable[str], first_row: int) -> TitleIndex:
    hashes = np.fromiter(map(text_hash, map(_spelling, titles)), np.uint32)
    order = hashes.argsort(kind="stable")
    return TitleIndex(hashes[order], order + first_row)


class OwnTitles:
    """A title may be any words, so it counts only where nothing else is being asked about."""

    def __init__(self, index: TitleIndex, dishes: Dishes, reader: Reader) -> None:
        self._index, self._dishes, self._reader = index, dishes, reader

    def with_dish(self, reading: Reading, text: str, language: str) -> Reading:
        """The reading of the text, turned to the recipe that it names, if any."""
        is_asked = not ABOUT_A_DISH.isdisjoint((reading.intent, *reading.likely[:1]))
        if not (is_asked or reading.unknown) or "\n" in text:
            return reading
        if _is_about_one_food(reading):
            return reading
        words = _WORD.findall(fold(text))
        if len(words) > LONGEST_QUESTION:
            return reading
        row = self._row("".join(words))
        if row is not None:
            intent = reading.intent if reading.intent in ABOUT_A_DISH else Intent.DISH
            return self._turned(reading, row, Reading(Query(), intent=intent))
        if not is_asked:
            return reading
        if within := self._title_within(words):
            row, rest = within
            beside = self._reader.read(rest, language, _asked(reading))
            if not _names_something(beside):
                return self._turned(reading, row, replace(beside, intent=_asked(reading)))
        is_open = reading.intent is Intent.DISH and not reading.query.dish
        if is_open and (row := self._nearest("".join(words))) is not None:
            return self._turned(reading, row, Reading(Query(), intent=Intent.DISH))
        return reading

    def _turned(self, whole: Reading, row: int, beside: Reading) -> Reading:
        """`beside` is of the words outside the title. A restriction holds wherever it stands."""
        asked = whole.query
        query = Query(excluded=asked.excluded, diets=asked.diets, dish=self._dishes[row].key)
        return replace(beside, query=query, unknown=())

    def _title_within(self, words: Sequence[str]) -> tuple[int, str] | None:
        """The row of the longest, and the text around it."""
        for length in reversed(range(1, len(words))):
            for start in range(len(words) - length + 1):
                if (row := self._row("".join(words[start : start + length]))) is not None:
                    return row, " ".join([*words[:start], *words[start + length :]])
        return None

    def _row(self, spelling: str) -> int | None:
        """Of several recipes with one title, the first."""
        hashes, wanted = self._index.hashes, np.uint32(text_hash(spelling))
        alike = self._index.rows[hashes.searchsorted(wanted) : hashes.searchsorted(wanted, "right")]
        rows = (
            row for row in map(int, alike) if _spelling(self._dishes.cited(row).title) == spelling
        )
        return next(rows, None) if spelling else None

    def _nearest(self, spelling: str) -> int | None:
        slips = min(len(spelling) // LETTERS_PER_SLIP, MOST_SLIPS)
        found = nearest_texts(spelling, self._spellings, slips)
        return self._row(found[0][0]) if found else None

    @cached_property
    def _spellings(self) -> list[str]:
        rows = self._index.rows
        few = rows.tolist() if len(rows) <= MOST_TITLES_CORRECTED else []
        return [_spelling(self._dishes.cited(row).title) for row in few]


def _spelling(title: str) -> str:
    """Without case, accents, marks and spaces: "grandmas hot pot" is "Grandma's hotpot"."""
    joined = fold(title).replace(" ", "")
    return joined if joined.isalnum() else "".join(_WORD.findall(joined))


def _asked(reading: Reading) -> Intent:
    return reading.intent if reading.intent in ABOUT_A_DISH else reading.likely[0]


def _is_about_one_food(reading: Reading) -> bool:
    """A recipe called "Chicken" is not what "is chicken halal?" asks about."""
    query = reading.query
    is_plain_food = len(query.ingredients) == 1 and not (query.dish_kind or reading.unknown)
    return is_plain_food and reading.intent is not Intent.DISH


def _names_something(reading: Reading) -> bool:
    query = reading.query
    return bool(query.ingredients or query.dish or query.dish_kind or reading.unknown)
