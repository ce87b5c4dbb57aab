"""The values of the spans that name no food: amounts, numbers, times and tastes."""

import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from msgspec.structs import replace

from engine.query import STATES, Amount, Course, Intent, Query
from engine.reader.names.matching import Matcher
from engine.reader.names.scan import Scan
from engine.reader.sentences.roles import Role
from engine.reader.sentences.spans import Span, places_of

LARGEST = 100_000
QUICK = 30  # minutes, as the word tables have it


def with_details(query: Query, scan: Scan, spans: Sequence[Span], intent: Intent) -> Query:
    """Add the amounts, numbers and tastes that the spans give."""
    matcher = scan.matcher
    more = key_in("quality", words_of(Role.MORE, scan, spans), matcher)
    less = key_in("quality", words_of(Role.LESS, scan, spans), matcher)
    units = [scan.words[span.start : span.end] for span in spans if span.role is Role.INTO]
    second_unit = units[1] if len(units) > 1 else []  # "how many grams in a cup"
    if less == "flavour":  # "too bland" asks for more of it
        more, less = less, None
    if intent is not Intent.BALANCE and more == "sweet":
        query, more = replace(query, course=Course.SWEET), None
    if intent is not Intent.BALANCE and less == "heat":
        query, less = replace(query, diets=query.diets | {"mild"}), None
    return replace(
        query,
        amount=amount_in(words_of(Role.AMOUNT, scan, spans) or second_unit, matcher),
        into=key_in("unit", words_of(Role.INTO, scan, spans), matcher),
        serves=whole_number_in(words_of(Role.SERVES, scan, spans), matcher),
        minutes=_minutes(scan, spans, intent),
        meals=_meals(scan, spans) if intent is Intent.MENU else None,
        state=_state(scan) if intent in (Intent.CONVERT, Intent.SWAP) else None,
        more=more,
        less=less,
    )


def words_of(role: Role, scan: Scan, spans: Sequence[Span]) -> list[str]:
    """Return the words of all the spans of that role, as a span may have been cut in two."""
    return [word for s in spans if s.role is role for word in scan.words[s.start : s.end]]


def _minutes(scan: Scan, spans: Sequence[Span], intent: Intent) -> int | None:
    """In a request for dishes, "quick" counts even if the encoder passed over it."""
    minutes = minutes_in(words_of(Role.TIME, scan, spans), scan.matcher)
    if minutes or intent is not Intent.COOK:
        return minutes
    named = places_of(spans)
    words = [word for at, word in enumerate(scan.words) if at not in named]
    return QUICK if key_in("minutes", words, scan.matcher) == str(QUICK) else None


def _state(scan: Scan) -> str | None:
    named = (key_in("state", [word], scan.matcher) for word in scan.words)
    return next((state for state in named if state in STATES), None)


def _meals(scan: Scan, spans: Sequence[Span]) -> int | None:
    """Tell "five dinners" and "a week's meals" from "three courses", for which it gives 0."""
    if key_in("courses", scan.words, scan.matcher):
        return 0
    count = whole_number_in(words_of(Role.COUNT, scan, spans), scan.matcher) or 0
    planning = (
        span for book in scan.matcher.familiar for span in book.keyed("meals").spans(scan.words)
    )
    # "Dinners" are several, but a "dinner" is one.
    usual = next(
        (s.context.key for s in planning if s.is_exact or not scan.matcher.own.is_latin), None
    )
    return count if count > 1 else int(usual) if usual else None


def key_in(kind: str, words: Sequence[str], matcher: Matcher) -> str | None:
    """Return the key of the first phrase of that kind of word table."""
    spans = (span for book in matcher.familiar for span in book.keyed(kind).spans(words))
    return next((span.context.key for span in spans), None)


def number_in(words: Sequence[str], matcher: Matcher) -> float | None:
    """Read digits, fractions and number words: "1 1/2", "half a", "two hundred"."""
    value = 0.0
    for at, word in enumerate(words):
        number = _number(word) or _number(key_in("numeral", [word], matcher) or "")
        if not number or (0 < value < 1 and number == 1):  # "half a cup"
            continue
        is_spelt_sum = value >= 20 and number < value and word.isalpha()  # "twenty five"
        if number < 1 or is_spelt_sum:
            is_half_of_one = value == 1 and words[at - 1].isalpha() and at == 1  # "a half"
            value = number if is_half_of_one else value + number
        else:
            value = value * number if value and number == 100 and word.isalpha() else number
    return value if 0 < value < LARGEST else None


def whole_number_in(words: Sequence[str], matcher: Matcher) -> int | None:
    return round(number_in(words, matcher) or 0) or None


def amount_in(words: Sequence[str], matcher: Matcher) -> Amount | None:
    value = number_in(words, matcher)
    if unit := key_in("unit", words, matcher):
        is_too_large = value is None and any(map(_number, words))
        return None if is_too_large else Amount(value or 1.0, unit)
    names = (word for word in words if not key_in("numeral", [word], matcher))
    return Amount(value, "piece") if value and not any(map(matcher.is_unit, names)) else None


def minutes_in(words: Sequence[str], matcher: Matcher) -> int | None:
    """Read "20 min", "half an hour" or "quick"."""
    number, minutes = number_in(words, matcher), key_in("minutes", words, matcher)
    return (
        min(round((number or 1) * int(minutes)), LARGEST) if minutes else round(number or 0) or None
    )


def place_in(words: Sequence[str], matcher: Matcher) -> int | None:
    ordinal = key_in("ordinal", words, matcher)
    return int(ordinal) if ordinal else whole_number_in(words, matcher)


def _number(word: str) -> float:
    """Folding has spelt "1½" as "11⁄2"."""
    whole, slash, below = unicodedata.normalize("NFKD", word).partition("⁄")
    with suppress(ValueError, ZeroDivisionError, OverflowError):
        if slash:
            return float(int(whole[:-1] or 0) + Fraction(f"{whole[-1:]}/{below}"))
        return float(Fraction(word.replace(",", "."))) if word[:1].isdigit() else 0.0
    return 0.0
