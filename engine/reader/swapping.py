"""Which food of a question about stand-ins is to be replaced, and how much of it."""

import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise

from engine.query import Amount
from engine.reader.cues import Cue
from engine.reader.mentions import Mention, Token
from engine.reader.scanning import Scan

# How strongly the cue before a food says that this is the one to be replaced.
_BEFORE_REPLACED = {
    Cue.INSTEAD: 4,
    Cue.LACK: 4,
    Cue.WITHOUT: 4,
    Cue.NOT: 4,
    Cue.REPLACE: 3,
    Cue.FOR: 2,
    Cue.SWAP: 1,
    Cue.WITH: -1,
    Cue.HAVE: -1,
    Cue.MUCH: -2,
}
_AFTER_REPLACED = {Cue.LACK: 2, Cue.INSTEAD: -1}
_MEASURED = 2
_SKIPPED = frozenset({Cue.ARTICLE, Cue.AMOUNT, Cue.NUMBER, Cue.PREPARATION, Cue.IN, Cue.ME})
AMOUNT_REACH = 7  # words
LONGEST_UNIT = 3
LARGEST = 100_000


def replaced_first(wanted: list[Mention], tokens: Sequence[Token], scan: Scan) -> list[Mention]:
    kept = [token for token in tokens if token.mention or token.cue not in _SKIPPED]
    cues = [Cue.END, *(Cue.NONE if token.mention else token.cue for token in kept), Cue.END]
    scores = {
        token.mention: _BEFORE_REPLACED.get(cues[at - 1], 0)
        + _AFTER_REPLACED.get(cues[at + 1], 0)
        + _MEASURED * bool(amount_before(token.mention.start, scan))
        for at, token in enumerate(kept, 1)
        if token.mention in wanted and token.mention
    }
    return sorted(wanted, key=lambda mention: -scores[mention])


def beside_the_point(named: list[Mention], tokens: Sequence[Token]) -> list[Mention]:
    """The chicken of "instead of butter with chicken" is no stand-in."""
    if not any(token.cue is Cue.INSTEAD for token in tokens):
        return []
    kept = [token for token in tokens if token.mention or token.cue is not Cue.ARTICLE]
    return [
        token.mention
        for before, token in pairwise(kept)
        if token.mention in named[1:] and token.mention and token.mention.start > named[0].start
        if before.cue in (Cue.WITH, Cue.IN, Cue.FOR)
    ]


def amount_of(start: int, end: int, scan: Scan) -> Amount | None:
    """Before the food, or closing the text after it: "butter 100 g"."""
    is_last = not any(piece.meaning.ingredient for piece in scan.pieces if piece.start >= end)
    after = _amount(scan.words[end:][:AMOUNT_REACH], scan) if is_last else None
    has_unit = after and after.unit != "piece"
    return amount_before(start, scan) or (after if has_unit else None)


def amount_before(start: int, scan: Scan) -> Amount | None:
    first = start
    for piece in reversed([piece for piece in scan.pieces if piece.end <= start][-AMOUNT_REACH:]):
        is_measure = piece.meaning.kind in ("number", "amount", "preparation")
        if not is_measure and scan.cues[piece.start] is not Cue.ARTICLE:
            break
        first = piece.start
    words = scan.words[first:start]
    amount = _amount(words, scan)
    is_article = amount == Amount(1, "piece") and "1" not in words  # "an egg" gives no amount
    return None if is_article else amount


def _amount(words: Sequence[str], scan: Scan) -> Amount | None:
    books = [book.cues for book in scan.matcher.familiar]
    value = 0.0
    for at, word in enumerate(words):
        for length in range(LONGEST_UNIT, 0, -1):
            text = " ".join(words[at : at + length])
            if unit := next((book.units[text] for book in books if text in book.units), None):
                return Amount(value or 1.0, unit) if value < LARGEST else None
        number = _number(next((b.numerals[word] for b in books if word in b.numerals), word))
        is_part = 0 < number < 1 and word[0].isnumeric()
        if number and (is_part or not 0 < value < 1):  # "1 1/2", but "half a cup"
            value = value + number if is_part else number
    has_other_unit = any(
        scan.matcher.is_unit(word) for word in words if not _is_numeral(word, scan)
    )
    return Amount(value, "piece") if 0 < value < LARGEST and not has_other_unit else None


def _is_numeral(word: str, scan: Scan) -> bool:
    return any(word in book.cues.numerals for book in scan.matcher.familiar)


def _number(word: str) -> float:
    """Folding has spelt "1½" as "11⁄2"."""
    whole, slash, below = unicodedata.normalize("NFKD", word).partition("⁄")
    with suppress(ValueError, ZeroDivisionError, OverflowError):
        if slash:
            return float(int(whole[:-1] or 0) + Fraction(f"{whole[-1:]}/{below}"))
        return float(Fraction(word.replace(",", "."))) if word[:1].isdigit() else 0.0
    return 0.0
