"""The learned models, answered with numpy alone: sums of weights, found by features' hashes."""

import math
from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property
from typing import Generic, TypeVar
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from engine.query import Intent
from engine.reader.words.usage import Arrays, load_learned

WEIGHT_UNIT = 1 / 24  # weights are stored as whole multiples of this, a byte each

Label = TypeVar("Label", bound=StrEnum)
Hashes = NDArray[np.uint32]


class Part(StrEnum):
    """What a mention is to the question. The values are its marks in `data/sentences`."""

    WANTED = "+"
    RULED_OUT = "-"  # or, for a diet, in force
    LIFTED = "!"
    KIND = "?"
    CONTEXT = "#"
    ASIDE = "~"


class Stance(StrEnum):
    """Whether a sentence states a restriction at all."""

    OPEN = "open"
    RESTRICTED = "restricted"


def feature_hashes(features: Iterable[str]) -> Hashes:
    """Ascending, each once."""
    hashes = np.fromiter(set(map(crc32, map(str.encode, features))), np.uint32)
    hashes.sort()
    return hashes


class Classifier(Generic[Label]):
    """Multinomial logistic regression. A feature that it has never seen weighs nothing."""

    def __init__(self, name: str, label: type[Label], given: Arrays | None) -> None:
        arrays = given or load_learned(f"{name}.")
        self._hashes = arrays[f"{name}.hashes"]
        self._weights = arrays[f"{name}.weights"]
        self._labels = [label(text) for text in arrays[f"{name}.labels"].tolist()]

    def chances(self, hashes: Hashes) -> dict[Label, float]:
        rows = self._hashes.searchsorted(hashes)
        is_seen = self._hashes.take(rows, mode="clip") == hashes
        scores = self._weights.take(rows[is_seen], axis=0).sum(0).tolist()
        best = max(scores)
        odds = [math.exp((score - best) * WEIGHT_UNIT) for score in scores]
        total = sum(odds)
        return {label: odd / total for label, odd in zip(self._labels, odds, strict=True)}


class Models:
    """Each is read on first use, from `data/reader.npz` unless arrays are given."""

    def __init__(self, arrays: Arrays | None = None) -> None:
        self._arrays = arrays

    def prepare(self) -> None:
        _ = self.intent, self.stance, self.part

    @cached_property
    def intent(self) -> Classifier[Intent]:
        return Classifier("intent", Intent, self._arrays)

    @cached_property
    def stance(self) -> Classifier[Stance]:
        return Classifier("stance", Stance, self._arrays)

    @cached_property
    def part(self) -> Classifier[Part]:
        return Classifier("part", Part, self._arrays)
