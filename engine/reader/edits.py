"""Edit distances, in which a swap of neighbours is one edit.

rapidfuzz is imported on first use: that takes longer than answering a text without a slip.
"""

from collections.abc import Sequence
from functools import cache
from types import ModuleType
from typing import NamedTuple


class Near(NamedTuple):
    text: str
    edits: int
    place: int  # among the choices


def edits_between(a: str, b: str) -> int:
    edits: int = _rapidfuzz().distance.OSA.distance(a, b)
    return edits


def nearest_texts(text: str, choices: Sequence[str], edits: int, limit: int = 1) -> list[Near]:
    """Within so many edits, the nearest first. Of equals, the earlier choice leads."""
    rapidfuzz = _rapidfuzz()
    found = rapidfuzz.process.extract(
        text, choices, scorer=rapidfuzz.distance.OSA.distance, score_cutoff=edits, limit=limit
    )
    return [Near(*each) for each in found]


@cache
def _rapidfuzz() -> ModuleType:
    import rapidfuzz

    return rapidfuzz
