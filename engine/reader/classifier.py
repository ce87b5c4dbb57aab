"""The learned models, answered with numpy alone: sums of weights, found by features' hashes."""

import math
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Generic, NamedTuple, TypeVar
from zlib import crc32

import numpy as np

from engine.query import Intent
from engine.reader.usage import Arrays

WEIGHT_UNIT = 1 / 24  # weights are stored as whole multiples of this, a byte each

Label = TypeVar("Label", bound=StrEnum)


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


def feature_hashes(features: Iterable[str]) -> set[int]:
    return set(map(crc32, map(str.encode, features)))


class Classifier(Generic[Label]):
    """Multinomial logistic regression. A feature that it has never seen weighs nothing."""

    def __init__(self, arrays: Arrays, name: str, label: type[Label]) -> None:
        self._hashes = arrays[f"{name}.hashes"]
        self._weights = arrays[f"{name}.weights"]
        self._labels = [label(text) for text in arrays[f"{name}.labels"].tolist()]

    def chances(self, features: Sequence[str]) -> dict[Label, float]:
        hashes = np.fromiter(feature_hashes(features), np.uint32)
        rows = self._hashes.searchsorted(hashes) % len(self._hashes)
        scores = self._weights.take(rows[self._hashes[rows] == hashes], axis=0).sum(0).tolist()
        best = max(scores)
        odds = [math.exp((score - best) * WEIGHT_UNIT) for score in scores]
        total = sum(odds)
        return {label: odd / total for label, odd in zip(self._labels, odds, strict=True)}


class Models(NamedTuple):
    intent: Classifier[Intent]
    stance: Classifier[Stance]
    part: Classifier[Part]

    @classmethod
    def of(cls, arrays: Arrays) -> "Models":
        return cls(
            Classifier(arrays, "intent", Intent),
            Classifier(arrays, "stance", Stance),
            Classifier(arrays, "part", Part),
        )
