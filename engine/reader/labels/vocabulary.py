"""One language's words of food labels. They are read only when something is checked."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import data
from engine.knowledge.tables import read_rows
from engine.reader.text import phrases
from engine.reader.words.phrasebook import Phrasebook

LONGEST = 6  # words
SHORTEST_STEM = 4  # letters; shorter stems are shared by unrelated words

# The keys that name no substance. docs/safety.md describes them.
HARMLESS = "harmless"
FORM = "form"
UNSURE = "unsure"
CONTAINS = "contains"
TRACES = "traces"
WITHOUT = "without"
FREE = "free"


class Term(NamedTuple):
    start: int
    end: int
    key: str
    is_exact: bool


class Vocabulary:
    def __init__(self, book: Phrasebook) -> None:
        self._book = book

    def prepare(self) -> None:
        _ = self._by_stem

    def terms(self, words: Sequence[str]) -> Iterator[Term]:
        """Yield the longest term at each place, from left to right."""
        stems, taken = self._book.stems(words), 0
        for start in range(len(words)):
            for end in range(min(start + LONGEST, len(words)), start, -1) if start >= taken else ():
                exact = self.exact.get(" ".join(words[start:end]))
                if key := exact or self._by_stem.get(" ".join(stems[start:end])):
                    yield Term(start, end, key, bool(exact))
                    taken = end
                    break

    @cached_property
    def exact(self) -> dict[str, str]:
        """The key of each phrase. A later row wins, so harmless words are listed first."""
        rows = read_rows(data.LANGUAGES / self._book.code / "packaging.tsv")[1:]
        return {text: key for key, words in rows for text in phrases(words)}

    @cached_property
    def _by_stem(self) -> dict[str, str]:
        """Words that negate are never matched loosely."""
        stemmed = zip(
            self._book.stemmer.of_phrases(list(self.exact)), self.exact.values(), strict=True
        )
        return {
            stems: key
            for stems, key in stemmed
            if len(stems) >= SHORTEST_STEM and key not in (WITHOUT, FREE)
        }
