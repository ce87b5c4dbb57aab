"""Finding a text's cues, and settling the words that a cue and a name both claim."""

from collections.abc import Sequence

from engine.reader.names.matching import Matcher
from engine.reader.names.pieces import Piece
from engine.reader.names.scan import Scan
from engine.reader.words.cues import RESTRICTING, Cue, Hit
from engine.reader.words.meanings import CHATTER, KITCHEN_KINDS, UNKNOWN

MOST_MISTYPED_CUES = 60  # pieces looked at

_SAID_ALONE = frozenset({Cue.GREETING, Cue.PANTRY, Cue.CLEAR})
_PART_OF_NAMES = frozenset({Cue.ARTICLE, Cue.PLACE, Cue.FREE})


def find_cues(words: Sequence[str], matcher: Matcher) -> list[Hit | None]:
    """For each word, the cue that it is part of."""
    hits: list[Hit | None] = []
    own = matcher.own.cues
    while (at := len(hits)) < len(words):
        hit = own.find(words, at) or _foreign_cue(words, at, matcher)
        hits += [hit] * (hit.length if hit else 1)
    if len(words) == 1 and hits[0] and hits[0].cue not in _SAID_ALONE:
        return [own.of_word(words[0])]  # "pickel" is a pickle, and no German rash
    return hits


def _foreign_cue(words: Sequence[str], at: int, matcher: Matcher) -> Hit | None:
    """In the languages where the word is at home. Signs and emoji are listed with English."""
    use = matcher.use(words[at])
    if matcher.own.code in use.native or matcher.own.code in use.known:
        return None
    homes = [book for book in matcher.books[1:] if book.code in use.native] if use.native else []
    for book in homes or matcher.familiar[1:]:
        if hit := book.cues.find(words, at):
            return hit
    return None


def mark_cues(scan: Scan, hits: Sequence[Hit | None]) -> None:
    for piece in scan.pieces:
        if piece.meaning is UNKNOWN:
            _mark_unknown(piece, hits[piece.start], scan)
        elif _takes_cues(piece, hits[piece.start], scan):
            if piece.meaning.ingredient:
                piece.meaning = CHATTER
            _mark(piece, hits[piece.start : piece.end], scan)


def _mark_unknown(piece: Piece, hit: Hit | None, scan: Scan) -> None:
    is_everyday = bool(scan.use(piece).everyday)
    if not hit and is_everyday and scan.matcher.own.cues.is_place(scan.words[piece.start]):
        hit = Hit(Cue.PLACE, 1, is_listed=True)
    if hit:
        if hit.is_listed or hit.cue in RESTRICTING or is_everyday:
            piece.meaning, piece.guesses = CHATTER, ()  # so it is never corrected into a food
        _mark(piece, [hit], scan)


def _mark(piece: Piece, hits: Sequence[Hit | None], scan: Scan) -> None:
    piece.is_cue = bool(hits[0] and hits[0].cue not in _PART_OF_NAMES)
    for at, hit in enumerate(hits, piece.start):
        if hit:
            scan.cues[at] = hit.cue


def _takes_cues(piece: Piece, hit: Hit | None, scan: Scan) -> bool:
    """`hit` is that of its first word. A food gives way in "spice up" and "what to drink"."""
    if not (food := piece.meaning.ingredient):
        return not hit or hit.is_listed or piece.meaning.kind not in KITCHEN_KINDS
    if not hit:
        return False
    if not hit.is_listed and piece.start and scan.cues[piece.start - 1] is Cue.WITHOUT:
        return False  # "без шафрану" only starts like a cupboard
    if hit.length != piece.length:
        return hit.length > piece.length
    if not hit.is_listed:
        return not piece.is_sure
    is_own_name = scan.matcher.own.spells(food, scan.text(piece.start, piece.end))
    return food.is_group or not is_own_name or hit.cue is Cue.PERSON  # a "kid" is no goat


def mark_mistyped_cues(scan: Scan) -> None:
    """Among the words that were not mended into a food: "subsitute", "alergy"."""
    for piece in scan.pieces[:MOST_MISTYPED_CUES]:
        is_open = piece.meaning is UNKNOWN or not (piece.is_sure or piece.meaning.key)
        is_open = is_open and not piece.meaning.ingredient and not scan.use(piece).everyday
        if is_open and (cue := scan.matcher.own.cues.nearest(scan.words[piece.start])):
            piece.meaning, piece.guesses, scan.cues[piece.start] = CHATTER, (), cue
