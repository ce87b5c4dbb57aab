"""Finding the dishes that a text names."""

from engine.reader.names.matching import Matcher
from engine.reader.names.pieces import Piece, foods_in
from engine.reader.names.scan import Scan
from engine.reader.words.cues import RESTRICTING, Cue
from engine.reader.words.dish_names import DishNames
from engine.reader.words.meanings import UNKNOWN, Meaning
from engine.reader.words.usage import STRANGE

LONGEST_MISTYPED_DISH = 4  # words


def mark_dishes(scan: Scan, dishes: DishNames) -> None:
    """A name must hold an unknown word, since a food's name wins over a dish's."""
    matcher, words = scan.matcher, _unexplained_words(scan)
    if all(word.isascii() and matcher.use(word) is STRANGE for word in words):
        return
    homes = {code for word in words for code in matcher.use(word).native}
    books = [*matcher.familiar, *(book for book in matcher.foreign if book.code in homes)]
    for start, end, key in dishes.spans(scan.words, books):
        inside = scan.spanning(start, end)
        is_one_word = len(inside) == 1 and _is_head_word(inside[0])
        if is_one_word or any(piece.meaning is UNKNOWN for piece in inside):
            _mark_dish(scan, inside, key)
    for piece in [piece for piece in scan.pieces if piece.meaning is UNKNOWN]:
        word = scan.words[piece.start]
        if _is_only_in_dishes(word, matcher) and (shortened := dishes.by_last_word(word)):
            _mark_dish(scan, [piece], shortened)


def mark_mistyped_dish(scan: Scan, dishes: DishNames) -> None:
    """The whole of a short text, or else its first strange word."""
    strange = (p for p in scan.pieces if p.meaning is UNKNOWN and scan.use(p) is STRANGE)
    if not (first := next(strange, None)):
        return
    is_short = 1 < len(scan.words) <= LONGEST_MISTYPED_DISH and RESTRICTING.isdisjoint(scan.cues)
    for pieces in [list(scan.pieces), [first]] if is_short else [[first]]:
        words = scan.words[pieces[0].start : pieces[-1].end]
        if key := dishes.through_typo(words, scan.matcher.familiar):
            _mark_dish(scan, pieces, key)
            return


def _unexplained_words(scan: Scan) -> list[str]:
    is_foodless = not foods_in(scan.pieces)
    pieces = (p for p in scan.pieces if p.meaning is UNKNOWN or (is_foodless and _is_head_word(p)))
    return [scan.words[piece.start] for piece in pieces]


def _is_head_word(piece: Piece) -> bool:
    """It is listed only so that it makes no food of the word beside it: "борщ"."""
    return piece.meaning.kind == "product" and not piece.meaning.ingredient


def _is_only_in_dishes(word: str, matcher: Matcher) -> bool:
    """Like "carbonara"."""
    use = matcher.use(word)
    return use is not STRANGE and not use.named and not matcher.is_everyday(word)


def _mark_dish(scan: Scan, pieces: list[Piece], key: int) -> None:
    start, end = pieces[0].start, pieces[-1].end
    scan.replace(pieces, [Piece(start, end, Meaning(kind="dish", key=str(key)))])
    scan.set_cues(start, end, Cue.NONE)
