"""Keeping a restriction in sight, where a listed phrase or a correction would hide it."""

from msgspec.structs import replace

from engine.reader.names.pieces import Piece
from engine.reader.names.scan import Scan
from engine.reader.words.cues import NEGATING, RESTRICTING, Cue
from engine.reader.words.meanings import CHATTER, KITCHEN_KINDS, UNKNOWN, Meaning


def keep_exclusions_unknown(scan: Scan) -> None:
    """A slip after "without" is never mended into a harmless word: "organo" is not "organic"."""
    for piece in scan.pieces[1:]:
        is_doubtful_word = not piece.is_sure and not piece.meaning.ingredient
        if is_doubtful_word and scan.cues[piece.start - 1] is Cue.WITHOUT:
            is_slip = scan.matcher.own.code not in scan.use(piece).known
            if is_slip and piece.meaning.kind in (*KITCHEN_KINDS, "cuisine"):
                piece.meaning = UNKNOWN


def open_restricting_phrases(scan: Scan) -> None:
    """A restricting word may reach further than the phrase that holds it.

    "No pork" is a diet, and starts the list in "no pork or celery".
    """
    if not scan.has_kind("diet", "preparation"):
        return
    pieces: list[Piece] = []
    is_name_open = False  # the last piece is a food that came out of a phrase
    for piece in scan.pieces:
        if is_name_open and (
            whole := scan.matcher.ingredient(scan.words[pieces[-1].start : piece.end])
        ):
            pieces[-1] = replace(whole, start=pieces[-1].start, end=piece.end)  # "no salt cod"
            continue
        parts = _opened(piece, scan)
        is_name_open = len(parts) > 1 and bool(parts[-1].meaning.ingredient)
        pieces += parts
    scan.pieces = pieces


def _opened(piece: Piece, scan: Scan) -> list[Piece]:
    start, end, meaning = piece.start, piece.end, piece.meaning
    if piece.length == 1 or meaning.kind not in ("diet", "preparation") or meaning.ingredient:
        return [piece]
    if scan.cues[start] in NEGATING:
        first, last = start + 1, end
    else:
        first, last = start, end - 1 if scan.cues[end - 1] in RESTRICTING else end
    scan.set_cues(first, last, Cue.NONE)
    if (first, last) == (start, end):
        return [piece]
    inner = Meaning(avoided_by=meaning.key)
    if meaning.kind == "preparation":  # "sugar free" rules a food out, and "sin piel" does not
        food = scan.matcher.ingredient(scan.words[first:last])
        is_apart = start > 0 and scan.words[start - 1] == "," and not scan.words[0].isdigit()
        if not food or (food.meaning.kind in KITCHEN_KINDS and not is_apart):
            scan.set_cues(start, end, Cue.NONE)
            return [piece]
        inner = food.meaning
    named = Piece(first, last, inner, piece.book)
    if first > start:
        return [Piece(start, first, CHATTER), named]
    return [named, Piece(last, end, CHATTER)]
