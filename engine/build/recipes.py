"""A recipe as a file gives it, and as the reader understands it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from engine.build.lines import (
    is_equipment,
    is_heading,
    may_be_heading,
    plain,
    printable,
    tidy_lines,
    without_heading,
)
from engine.errors import MAX_CHARACTERS
from engine.knowledge.catalogue import ENGLISH
from engine.knowledge.lexicon import Ingredient
from engine.reader.reader import Reader
from engine.reader.text import FRACTIONS, phrase

MAX_CORRECTED_LINES = 5000  # correcting is slow, and a file of nonsense must still end
MAX_LINES_KEPT = 200_000
MAX_MISSES_KEPT = 10_000
LONG_RUN = 1000  # recipes
OPENING_LINES = 3

_NUMBER = re.compile(rf"[0-9{FRACTIONS}][0-9{FRACTIONS}./ ]*")


class Recipe(NamedTuple):
    lines: Sequence[str]
    cuisines: Sequence[str] = ()  # as the file labels them
    language: str = ENGLISH  # blank if the file does not say
    title: str = ""
    url: str = ""  # http or https
    labels: Sequence[str] = ()  # its course, categories and tags
    site: str = ""  # within a source that gathers several


class Line(NamedTuple):
    ingredients: tuple[Ingredient, ...]
    also_mentioned: tuple[Ingredient, ...]
    is_clear: bool  # every word in it is known
    is_blank: bool  # it names nothing at all: "finely chopped"


def _key(line: str) -> str:
    """Amounts change nothing, and without them most lines have been seen before."""
    return _NUMBER.sub("1 ", line)


@dataclass
class Coverage:
    """How much of a source was understood."""

    recipes: int = 0
    lines: int = 0
    missed: int = 0
    misses: Counter[str] = field(default_factory=Counter)

    @property
    def understood(self) -> float:
        return 1 - self.missed / max(self.lines, 1)


class RecipeReader:
    """Reads the recipes of one source through the same reader as queries."""

    def __init__(self, reader: Reader, cuisines: dict[str, list[str]]) -> None:
        self._reader = reader
        self._corrected = 0
        self._cuisines = {
            phrase(label): key for key, labels in cuisines.items() for label in (key, *labels)
        }
        # By language. Millions of look-ups are quicker in plain dicts, with like lines shared.
        self._known: dict[str, dict[str, Line]] = {code: {} for code in reader.books}
        self._shared = lru_cache(maxsize=MAX_LINES_KEPT)(Line)
        self._stated = lru_cache(maxsize=1000)(reader.find_language)
        self._last_language, self._run = ENGLISH, 0
        self.cuisine = lru_cache(maxsize=10_000)(self._find_cuisine)
        self.coverage = Coverage()

    def language(self, recipe: Recipe) -> str:
        """The one that it states, or else the one that fits its lines best."""
        if stated := self._stated(recipe.language):
            return stated
        # After a long run of one language, a recipe that opens with its lines is in it too.
        if self._run >= LONG_RUN:
            known, opening = self._known[self._last_language], recipe.lines[:OPENING_LINES]
            if any(_key(line) in known for line in opening):
                return self._last_language
        best = self._reader.best_language(plain(line[:MAX_CHARACTERS]) for line in recipe.lines)
        self._run = self._run + 1 if best == self._last_language else 0
        self._last_language = best
        return best

    def lines(self, recipe: Recipe) -> list[Line]:
        coverage, lines = self.coverage, []
        coverage.recipes += 1
        known = self._known[language := self.language(recipe)]
        if len(known) > MAX_LINES_KEPT:
            known.clear()
        for text in tidy_lines(recipe.lines):
            key = _key(text)
            if (line := known.get(key)) is None:
                line = known[key] = self._shared(*self._read_line(key, language))
            if line.is_blank:
                lines += [line] * bool(line.also_mentioned)
                continue
            lines.append(line)
            coverage.lines += 1
            if not line.ingredients:
                coverage.missed += 1
                shown = printable(text[:200])[:120]
                if len(coverage.misses) < MAX_MISSES_KEPT or shown in coverage.misses:
                    coverage.misses[shown] += 1
        return lines

    def cuisines(self, recipe: Recipe) -> list[str]:
        """Ours, among its cuisine labels or else its other labels."""
        found = [*filter(None, map(self.cuisine, recipe.cuisines))]
        return list(dict.fromkeys(found or filter(None, map(self.cuisine, recipe.labels))))

    def _find_cuisine(self, label: str) -> str | None:
        text = phrase(label).removesuffix(" recipes")
        meanings = (book.exact.get(text) for book in self._reader.books.values())
        worded = (meaning.key for meaning in meanings if meaning and meaning.kind == "cuisine")
        return self._cuisines.get(text) or next(worded, None)

    def _read_line(self, text: str, language: str) -> Line:
        if len(text) > MAX_CHARACTERS:
            return Line((), (), is_clear=False, is_blank=False)
        if is_heading(text):
            return Line((), (), is_clear=True, is_blank=True)
        text = without_heading(text)
        reading = self._reader.read_line(text, language, correct=False)
        if may_be_heading(text) or is_equipment(text):  # its foods still count for restrictions
            return Line((), reading.query.ingredients, is_clear=True, is_blank=True)
        if not reading.query.ingredients and self._corrected < MAX_CORRECTED_LINES:
            self._corrected += 1
            reading = self._reader.read_line(text, language)
        found = reading.query.ingredients
        return Line(
            found,
            (*reading.left_out, *reading.query.excluded),
            is_clear=bool(found) and not reading.unknown,
            is_blank=not found and not reading.unknown,
        )
