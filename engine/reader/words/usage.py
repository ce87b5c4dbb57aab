"""Which words are in everyday use, so that "kitten" is never corrected into a food."""

from bisect import bisect_left
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any
from zlib import crc32

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

import data

Arrays = Mapping[str, NDArray[Any]]


class Use(Struct, frozen=True):
    """The languages in which a folded word is..."""

    everyday: frozenset[str]  # common, and no form of a word that the reader knows
    known: frozenset[str]  # a word that the reader knows, or an attested form of one
    named: frozenset[str]  # known, or a part of a known phrase
    native: frozenset[str]  # about as common as it is anywhere


STRANGE = Use(frozenset(), frozenset(), frozenset(), frozenset())  # not even in a dish's name


def text_hash(text: str) -> int:
    return crc32(text.encode(errors="replace"))


class Usage:
    """Sorted hashes of words, each with the number of its `Use`. They are read on first need."""

    def __init__(self) -> None:
        self.of = lru_cache(maxsize=1024)(self._find)  # each step asks about the same words

    @cached_property
    def _table(self) -> tuple[memoryview, memoryview, NDArray[np.uint16], list[frozenset[str]]]:
        arrays = np.load(data.WORD_USAGE, allow_pickle=False)
        sets = [frozenset(codes.split()) for codes in arrays["words.language_sets"].tolist()]
        return arrays["words.hashes"].data, arrays["words.numbers"].data, arrays["words.uses"], sets

    def _find(self, word: str) -> Use:
        hashes, numbers, uses, language_sets = self._table
        wanted = text_hash(word)
        at = bisect_left(hashes, wanted)
        if at == len(hashes) or hashes[at] != wanted:
            return STRANGE
        return Use(*[language_sets[number] for number in uses[numbers[at]].tolist()])
