"""Limits that follow a food and may restrict it: "bread, low salt"."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from engine.reader.names.pieces import Piece, foods_in
from engine.reader.names.scan import Scan
from engine.reader.words.cues import Cue
from engine.reader.words.meanings import CHATTER, KITCHEN_KINDS, Meaning

LIMIT = Meaning(kind="limit")
LONGEST_LIMIT = 5  # words
MOST_LIMITS = 20  # looked at in one text

# The roles of foods that are sold so: "yogurt, low fat" only says which.
_SOLD_WITH_LESS = {"fat": ("dairy", "cheese"), "salt": ("stock", "condiment")}


def mark_limits(scan: Scan) -> None:
    """Less sugar rules sugar out. There is no filter for less salt or fat, so those get a question.

    Before a food, or in a line with an amount, such words only describe what to buy.
    """
    if not scan.pieces or scan.pieces[0].meaning.kind == "number":
        return
    for start, end, limited in islice(_limits(scan), MOST_LIMITS):
        inside = scan.spanning(start, end)
        if not inside or _describes(inside, limited, scan):
            continue
        scan.set_cues(start, end, Cue.NONE)
        last = scan.matcher.ingredient(scan.words[end - 1 : end])
        if limited == "sugar" and last:
            pieces = [Piece(start, end - 1, CHATTER), replace(last, start=end - 1, end=end)]
            scan.set_cues(start, end - 1, Cue.WITHOUT)
        else:
            pieces = [Piece(start, end, LIMIT)]
        scan.replace(inside, pieces)


def _limits(scan: Scan) -> Iterator[tuple[int, int, str]]:
    """Where each starts and ends, and what it limits."""
    for book in scan.matcher.familiar:
        limits, words = book.cues.limits, scan.words
        for start in (at for at, word in enumerate(words) if word in book.cues.limit_openings):
            for end in range(min(start + LONGEST_LIMIT, len(words)), start, -1):
                if limited := limits.get(" ".join(words[start:end])):
                    yield start, end, limited
                    break


def _describes(limit: list[Piece], limited: str, scan: Scan) -> bool:
    start, end = limit[0].start, limit[-1].end
    if start and scan.cues[start - 1] is Cue.ARTICLE:
        return True  # "a little salt" is some
    before = foods_in(scan.within(0, start))
    if before and before[-1].role in _SOLD_WITH_LESS.get(limited, ()):
        return True
    after = (p for p in scan.within(end, len(scan.words)) if p.meaning.kind not in KITCHEN_KINDS)
    return bool(foods_in(islice(after, 1)))
