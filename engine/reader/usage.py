"""Which words are in everyday use, so that "kitten" is never corrected into a food."""

from bisect import bisect_left
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

Arrays = Mapping[str, NDArray[Any]]


class Use(NamedTuple):
    """The languages in which a folded word is..."""

    everyday: frozenset[str]  # common, and no form of a word that the reader knows
    known: frozenset[str]  # a word that the reader knows, or an attested form of one
    named: frozenset[str]  # known, or a part of a known phrase
    native: frozenset[str]  # about as common as it is anywhere


STRANGE = Use(frozenset(), frozenset(), frozenset(), frozenset())  # not even in a dish's name


def text_hash(text: str) -> int:
    return crc32(text.encode(errors="replace"))


class Usage:
    """Sorted hashes of words, each with the number of its `Use`."""

    def __init__(self, arrays: Arrays) -> None:
        self._hashes = arrays["words.steps"].cumsum(dtype=np.uint32).data
        self._numbers = arrays["words.uses"].data
        self._uses = arrays["uses"].tobytes().decode().splitlines()
        self._use = lru_cache(maxsize=256)(self._parse_use)
        self.of = lru_cache(maxsize=256)(self._find)  # each step asks about the same words

    def _find(self, word: str) -> Use:
        wanted = text_hash(word)
        at = bisect_left(self._hashes, wanted)
        if at < len(self._hashes) and self._hashes[at] == wanted:
            return self._use(self._numbers[at])
        return STRANGE

    def _parse_use(self, number: int) -> Use:
        return Use(*(frozenset(codes.split()) for codes in self._uses[number].split(",")))
