"""Which words are in everyday use, so that "kitten" is never corrected into a food."""

from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from engine.counts import Integers
from engine.model import Model


def word_hash(language: str, word: str) -> int:
    return crc32(f"{language} {word}".encode(errors="replace"))


class WordSet:
    """Folded words of several languages, held as sorted hashes."""

    def __init__(self, hashes: Integers) -> None:
        self._hashes = hashes.data
        self.holds = lru_cache(maxsize=256)(self._holds)  # each language asks of the same words

    def _holds(self, language: str, word: str) -> bool:
        wanted = word_hash(language, word)
        at = bisect_left(self._hashes, wanted)
        return at < len(self._hashes) and self._hashes[at] == wanted


class Usage(NamedTuple):
    everyday: WordSet  # common, and no form of a word that the reader knows
    inflected: WordSet  # attested forms of the words that it knows

    @classmethod
    def of(cls, model: Model) -> "Usage":
        return cls(
            *(WordSet(model.ascending(f"words.{name}", below=2**32)) for name in cls._fields)
        )
