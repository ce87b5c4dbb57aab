"""Understanding recipes, and keeping count of the lines that were not understood."""

from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache

from msgspec import Struct

from engine.build.recipes.lines import LineReader
from engine.build.recipes.markup import plain, printable
from engine.build.recipes.non_foods import stands_as_heading
from engine.build.recipes.recipe import Recipe
from engine.errors import MAX_CHARACTERS
from engine.knowledge.catalogue import ENGLISH
from engine.knowledge.lexicon import Ingredient
from engine.reader.reader import Reader
from engine.reader.text import phrase

MAX_MISSES_KEPT = 10_000
MIN_INGREDIENTS = 2  # for a recipe to count
LONG_RUN = 1000  # recipes in one language, after which it is expected
OPENING_LINES = 3  # that are looked at, to bear that out
MAX_MISS_SHOWN = 120  # characters
AMOUNT_MARKS = "0123456789½¼¾⅓⅔⅛./ "


class Understood(Struct, frozen=True):
    """A recipe, with what its lines and labels come to."""

    recipe: Recipe
    language: str
    foods: dict[Ingredient, None]  # in the order of the lines
    also_mentioned: list[Ingredient]
    is_clear: bool  # every line is
    cuisine: str | None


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
        self._lines = LineReader(reader)
        self._cuisines = {
            phrase(label): key for key, labels in cuisines.items() for label in (key, *labels)
        }
        self._stated = lru_cache(maxsize=1000)(reader.find_language)
        self._last_language, self._run = ENGLISH, 0
        self.cuisine = lru_cache(maxsize=10_000)(self._find_cuisine)
        self.coverage = Coverage()

    def read(self, recipe: Recipe) -> Understood:
        language, texts = self._language(recipe), recipe.lines
        measured, unmeasured = self._lines.measured[language], self._lines.unmeasured[language]
        coverage = self.coverage
        foods: list[Ingredient] = []
        mentioned: list[Ingredient] = []
        is_clear = True
        coverage.recipes += 1
        coverage.lines += len(texts)
        for at, text in enumerate(texts):
            rest = text.lstrip(AMOUNT_MARKS)
            if len(rest) < len(text.lstrip()):
                line = measured[rest]
            elif at + 1 < len(texts) and stands_as_heading(rest, texts[at + 1]):
                line = unmeasured[f"[{rest.strip('[]:* ')}]"]
            else:
                line = unmeasured[rest]
            foods += line.ingredients
            if line.is_clear and not (line.also_mentioned or line.is_blank):
                continue
            mentioned += line.also_mentioned
            is_clear &= line.is_clear
            if line.is_blank:
                coverage.lines -= 1
            elif not line.ingredients:
                coverage.miss(text)
        cuisine = self._cuisine_of(recipe) if recipe.cuisines or recipe.labels else None
        return Understood(recipe, language, dict.fromkeys(foods), mentioned, is_clear, cuisine)

    def _cuisine_of(self, recipe: Recipe) -> str | None:
        """The first of ours among its cuisine labels, or else its other labels."""
        return next(filter(None, map(self.cuisine, (*recipe.cuisines, *recipe.labels))), None)

    def _find_cuisine(self, label: str) -> str | None:
        text = phrase(label).removesuffix(" recipes")
        meanings = (book.exact.get(text) for book in self._reader.books.values())
        worded = (meaning.key for meaning in meanings if meaning and meaning.kind == "cuisine")
        return self._cuisines.get(text) or next(worded, None)

    def _language(self, recipe: Recipe) -> str:
        """The one that it states, or else the one that fits its lines best."""
        if stated := self._stated(recipe.language):
            return stated
        # After a long run of one language, a recipe that opens with its lines is in it too.
        if self._run >= LONG_RUN:
            last, lines = self._last_language, self._lines
            for line in recipe.lines[:OPENING_LINES]:
                rest = line.lstrip(AMOUNT_MARKS)
                if rest in lines.measured[last] or rest in lines.unmeasured[last]:
                    return last
        best = self._reader.best_language(plain(line[:MAX_CHARACTERS]) for line in recipe.lines)
        self._run = self._run + 1 if best == self._last_language else 0
        self._last_language = best
        return best
