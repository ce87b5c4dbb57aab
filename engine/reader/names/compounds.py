"""Parting a food from what is written in one word with it: "Tomatenallergie", "Kürbissuppe"."""

from engine.reader.names.matching import Matcher
from engine.reader.names.pieces import Piece
from engine.reader.names.scan import Scan
from engine.reader.words.cues import Cue
from engine.reader.words.meanings import CHATTER, UNKNOWN

SHORTEST_COMPOUND = 7  # letters
LINKING_LETTERS = ("", "n", "s", "en", "e")  # "Tomate-n-suppe"


def with_compounds_parted(scan: Scan) -> list[str] | None:
    """The tokens; None if no word was parted."""
    typed = list(scan.typed)
    for at, piece in reversed(list(enumerate(scan.pieces))):
        word = scan.words[piece.start]
        may_be_compound = len(word) >= SHORTEST_COMPOUND and _is_open(scan.pieces, at)
        if may_be_compound and (parts := _parts(word, scan.matcher)):
            typed[piece.start : piece.end] = parts
    return typed if len(typed) > len(scan.typed) else None


def _is_open(pieces: list[Piece], at: int) -> bool:
    """Even a listed diet is, in "Ei- und Nussallergie": the ending is said of both."""
    piece = pieces[at]
    is_shared = piece.meaning.kind == "diet" and at > 1
    is_shared = is_shared and pieces[at - 1].meaning.kind in ("and", "or")
    return piece.length == 1 and (is_shared or piece.meaning in (UNKNOWN, CHATTER))


def _parts(word: str, matcher: Matcher) -> list[str] | None:
    homes = matcher.use(word).native
    for book in matcher.books:
        is_possible = not homes or book in matcher.familiar or book.code in homes
        if not is_possible or not word.endswith(book.compound_endings):
            continue
        ending = next(ending for ending in book.compound_endings if word.endswith(ending))
        first = word.removesuffix(ending)
        for name in (*(first.removesuffix(link) for link in LINKING_LETTERS), f"{first}e"):
            meaning = book.exact.get(name)
            if meaning and (meaning.ingredient or meaning.avoided_by):
                return [name, ending]
        hit = book.cues.of_word(ending)
        if first and hit and (hit.cue is Cue.ALLERGY or (hit.cue is Cue.FREE and not homes)):
            return [first, ending]  # the food is unknown, but the restriction must show
    return None
