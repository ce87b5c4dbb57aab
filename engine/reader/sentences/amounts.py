"""How much of a food a question names."""

import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from engine.query import Amount
from engine.reader.names.scan import Scan
from engine.reader.sentences.mentions import Mention
from engine.reader.words.cues import Cue

AMOUNT_REACH = 7  # words
LONGEST_UNIT = 3
LARGEST = 100_000


def amount_of(mention: Mention, scan: Scan) -> Amount | None:
    """Before the food, or closing the text after it: "butter 100 g"."""
    start, end = mention.start, mention.end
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
