"""Edit distances, in which a swap of neighbours is one edit.

rapidfuzz is imported on first use: that takes longer than answering a text without a slip.
"""

from collections.abc import Sequence
from functools import cache
from types import ModuleType


def edits_between(a: str, b: str) -> int:
    edits: int = _rapidfuzz().distance.OSA.distance(a, b)
    return edits


def nearest_texts(
    text: str, choices: Sequence[str], edits: int, limit: int = 1
) -> list[tuple[str, int, int]]:
    """Each with its edits and its place, the nearest first. Of equals, the earlier choice leads."""
    rapidfuzz = _rapidfuzz()
    found: list[tuple[str, int, int]] = rapidfuzz.process.extract(
        text, choices, scorer=rapidfuzz.distance.OSA.distance, score_cutoff=edits, limit=limit
    )
    return found


@cache
def _rapidfuzz() -> ModuleType:
    import rapidfuzz

    return rapidfuzz
