"""Holding many short texts in less memory than lists and dicts of strings take."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar, cast

import numpy as np

Value = TypeVar("Value")


def packed_texts(texts: Sequence[str]) -> Sequence[str]:
    return cast(Sequence[str], np.array(texts, np.dtypes.StringDType()))


class HashIndex:
    """Finds texts by their 64-bit hashes, and keeps none of the texts."""

    def __init__(self, texts: Sequence[str], places: Sequence[int]) -> None:
        """Each text stands for the place beside it."""
        hashes = np.fromiter(map(hash, texts), np.int64)
        order = hashes.argsort(kind="stable")
        self._hashes = array("q", hashes[order].tobytes())
        self._places = array("I", np.array(places, np.uintc)[order].tobytes())

    def places(self, text: str) -> Sequence[int]:
        wanted, hashes = hash(text), self._hashes
        first = bisect_left(hashes, wanted)
        if first == len(hashes) or hashes[first] != wanted:
            return ()
        return self._places[first : bisect_right(hashes, wanted, first)]


class PackedDict(Mapping[str, Value]):
    """Half the size of a dict with its keys, and slower. It iterates in alphabetical order."""

    def __init__(self, items: Mapping[str, Value]) -> None:
        keys = sorted(items)
        self.sorted_keys = packed_texts(keys)
        self._values = [items[key] for key in keys]
        self._index = HashIndex(keys, range(len(keys)))

    def __getitem__(self, key: str) -> Value:
        if places := self._index.places(key):
            return self._values[places[0]]
        raise KeyError(key)

    def get(self, key: str, default: Any = None) -> Any:
        """Most look-ups miss, and the inherited one would raise an error for each."""
        places = self._index.places(key)
        return self._values[places[0]] if places else default

    def __iter__(self) -> Iterator[str]:
        return iter(self.sorted_keys)

    def __len__(self) -> int:
        return len(self._values)
