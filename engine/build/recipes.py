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
    plain_line,
    printable,
    stands_as_heading,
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
MAX_MISS_SHOWN = 120  # characters
AMOUNT_MARKS = "0123456789½¼¾⅓⅔⅛./ "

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


@dataclass
class Coverage:
    """How much of a source was understood."""

    recipes: int = 0
    lines: int = 0
    missed: int = 0
    misses: Counter[str] = field(default_factory=Counter)

    def miss(self, text: str) -> None:
        self.missed += 1
        shown = printable(plain(text[:MAX_CHARACTERS]))[:MAX_MISS_SHOWN]
        if len(self.misses) < MAX_MISSES_KEPT or shown in self.misses:
            self.misses[shown] += 1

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
            known = self._known[self._last_language]
            for line in recipe.lines[:OPENING_LINES]:
                if line in known or f"1 {line.lstrip(AMOUNT_MARKS)}" in known:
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
        for at, text in enumerate(texts := recipe.lines):
            # Amounts change nothing, and without them most lines have been seen before.
            key = text.lstrip(AMOUNT_MARKS)
            if len(key) < len(text.lstrip()):
                key = f"1 {key}"
            elif at + 1 < len(texts) and stands_as_heading(key, texts[at + 1]):
                key = f"[{key.strip('[]:* ')}]"
            line = known.get(key) or self._learn(key, language)
            if line.ingredients:
                lines.append(line)
            elif not line.is_blank:
                lines.append(line)
                coverage.miss(text)
            elif line.also_mentioned:
                lines.append(line)
                coverage.lines -= 1
        coverage.lines += len(lines)
        return lines

    def cuisines(self, recipe: Recipe) -> list[str]:
        """Ours, among its cuisine labels or else its other labels."""
        if not recipe.cuisines and not recipe.labels:
            return []
        found = [*filter(None, map(self.cuisine, recipe.cuisines))]
        return list(dict.fromkeys(found or filter(None, map(self.cuisine, recipe.labels))))

    def _find_cuisine(self, label: str) -> str | None:
        text = phrase(label).removesuffix(" recipes")
        meanings = (book.exact.get(text) for book in self._reader.books.values())
        worded = (meaning.key for meaning in meanings if meaning and meaning.kind == "cuisine")
        return self._cuisines.get(text) or next(worded, None)

    def _learn(self, key: str, language: str) -> Line:
        known, text = self._known[language], _NUMBER.sub("1 ", plain_line(key))
        line = known.get(text) or self._shared(*self._read_line(text, language))
        known[key] = known[text] = line
        return line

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
