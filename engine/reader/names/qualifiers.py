"""Words that follow a food and may restrict it: "bread, low salt", "cherries, stones removed"."""

from collections.abc import Iterator
from itertools import islice, takewhile

from msgspec.structs import replace

from engine.query import Intent, Reading
from engine.reader.names.pieces import Piece, foods_in
from engine.reader.names.remarks import MAX_UNKNOWN
from engine.reader.names.scan import Scan
from engine.reader.ordering import distinct
from engine.reader.words.cues import Cue
from engine.reader.words.meanings import CHATTER, KITCHEN_KINDS, PREPARED, Meaning

LIMIT = Meaning(kind="limit")
LONGEST_LIMIT = 5  # words
MOST_LIMITS = 20  # looked at in one text

# The roles of foods that are sold so: "yogurt, low fat" only says which.
_SOLD_WITH_LESS = {"fat": ("dairy", "cheese"), "salt": ("stock", "condiment")}


def mark_limits(scan: Scan) -> None:
    """Less sugar rules sugar out. There is no filter for less salt or fat: see `with_limits`.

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


def with_limits(reading: Reading, scan: Scan) -> Reading:
    """A limit that we cannot keep gets a question, and never a list that ignores it."""
    limits = [scan.text(piece.start, piece.end) for piece in scan.pieces if piece.meaning is LIMIT]
    if not limits or reading.intent in (Intent.STOCK, Intent.UNSTOCK):
        return reading
    unknown = distinct([*limits, *reading.unknown])[:MAX_UNKNOWN]
    return replace(reading, unknown=unknown, has_loose_restriction=True)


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


def mark_discards(scan: Scan) -> None:
    """Stones or skin that are removed are a way to prepare a food. Another food is ruled out."""
    if not scan.has_kind("discard") or Cue.PANTRY in scan.cues or Cue.FRIDGE in scan.cues:
        return
    pieces = scan.pieces
    for at, piece in enumerate(pieces):
        is_last = at + 1 == len(pieces) or pieces[at + 1].meaning.kind in ("comma", "end")
        if piece.meaning.kind != "discard" or not is_last or pieces[0].meaning.kind == "number":
            continue
        objects = list(takewhile(_is_in_clause, reversed(pieces[:at])))
        if not 0 < len(objects) < at:
            continue
        if all(_is_part_of_food(each, scan) for each in objects):
            for part in (*objects, piece):
                part.meaning = PREPARED
                scan.set_cues(part.start, part.end, Cue.NONE)
        elif objects[0].meaning.ingredient and scan.cues[piece.start] is Cue.REMOVE:
            scan.cues[piece.start] = Cue.FREE


def _is_in_clause(piece: Piece) -> bool:
    return piece.meaning.kind not in ("comma", "end", "with")


def _is_part_of_food(piece: Piece, scan: Scan) -> bool:
    """Or a word that links such parts. "Seeds" counts, though it also names a family."""
    if piece.meaning.kind in (*KITCHEN_KINDS, "and") or scan.cues[piece.start] is Cue.ARTICLE:
        return True
    book = scan.matcher.own
    forms = book.with_stems(book.stems(scan.words[piece.start : piece.end]))
    return any(book.exact[form].kind == "preparation" for form in forms)
