"""Reading very many titles. Few come twice, but the names and words in them do."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache, partial
from itertools import pairwise

from msgspec import Struct

from engine.build.recipes.remembering import Remembered
from engine.knowledge.lexicon import Ingredient
from engine.query import Course
from engine.reader.reader import Reader
from engine.reader.text import phrase
from engine.reader.titles import GARNISH, Title, read_title

MAX_READ_WHOLE = 2000  # titles: it is twenty times slower than reading by parts
NO_STEMS: frozenset[str] = frozenset()


class TitlePart(Struct):
    foods: tuple[Ingredient, ...]
    dish_kind: str | None
    course: Course | None
    cuisine: str | None
    has_garnish: bool  # a word such as "with", after which no kind of dish counts


class Word(Struct):
    """What stands between two spaces, which may be several tokens: "stir-fried"."""

    alone: TitlePart
    first_stem: str
    next_stems: frozenset[str]  # those that follow its last token in some name


class ManyTitles:
    """Reads a cookbook's worth of titles whole, and any more by parts."""

    def __init__(self, reader: Reader, dish_kinds: Collection[str]) -> None:
        self._reader = reader
        self._whole: dict[tuple[str, str], Title] = {}
        self._by_parts = cache(partial(TitlesByParts, reader, dish_kinds))

    def read(self, text: str, language: str) -> Title:
        if title := self._whole.get((text, language)):
            return title
        if len(self._whole) >= MAX_READ_WHOLE:
            return self._by_parts(language).read(text)
        title = self._whole[text, language] = self._reader.read_title(text, language)
        return title


class TitlesByParts:
    """Cuts a title wherever no name could run on, and has each part read only once.

    It may cut through a name in another language. docs/own-data.md says how often that matters.
    """

    def __init__(self, reader: Reader, dish_kinds: Collection[str], language: str) -> None:
        self._scanner, self._dish_kinds = reader.scanner, dish_kinds
        self._matcher = reader.matchers[language]
        self._last_kind_wins = self._matcher.own.modifier_side == "before"  # "taco soup"
        self._next_stems = self._stems_in_names()
        self._words = Remembered(self._read_word)
        self._names = Remembered(self._read_part)

    def read(self, text: str) -> Title:
        foods: tuple[Ingredient, ...] = ()
        kind = course = cuisine = None
        is_garnish = False
        for part in self._cut(text):
            foods += part.foods
            course, cuisine = part.course or course, cuisine or part.cuisine
            if part.dish_kind and not is_garnish and (self._last_kind_wins or not kind):
                kind = part.dish_kind
            is_garnish = is_garnish or part.has_garnish
        return Title(tuple(dict.fromkeys(foods)), kind, course, cuisine)

    def _cut(self, text: str) -> list[TitlePart]:
        parts: list[TitlePart] = []
        name, next_stems = "", NO_STEMS
        for typed in text.split():
            word = self._words[typed]
            if word.first_stem in next_stems:
                name = f"{name} {typed}"
                parts[-1] = self._names[name]
            else:
                name = typed
                parts.append(word.alone)
            next_stems = word.next_stems
        return parts

    def _stems(self, words: str) -> list[str]:
        return self._matcher.own.stems(words.split(" "))

    def _stems_in_names(self) -> dict[str, frozenset[str]]:
        """For each stem, those that follow it in a name."""
        following = defaultdict(set)
        for book in self._matcher.familiar:
            for name in (*book.exact, *book.contexts.exact):
                for first, second in pairwise(self._stems(name) if " " in name else ()):
                    following[first].add(second)
                    if book.modifier_side == "either":
                        following[second].add(first)
        return {stem: frozenset(stems) for stem, stems in following.items()}

    def _read_word(self, typed: str) -> Word:
        stems = self._stems(phrase(typed))
        return Word(self._read_part(typed), stems[0], self._next_stems.get(stems[-1], NO_STEMS))

    def _read_part(self, text: str) -> TitlePart:
        scan = self._scanner.title(f" {text} ", self._matcher)  # a spaced dash is a comma
        turns = [piece.meaning.kind in GARNISH for piece in scan.pieces]
        title = read_title(scan, self._dish_kinds)
        kind = None if any(turns[:1]) else title.dish_kind
        return TitlePart(title.foods, kind, title.course, title.cuisine, has_garnish=any(turns))
