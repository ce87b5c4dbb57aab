"""Correcting unknown words, with rapidfuzz to find candidates and a refusal to guess."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from engine.knowledge.catalogue import ENGLISH
from engine.reader.matching import UNKNOWN, Matcher, Piece
from engine.reader.phrasebook import Meaning, Phrasebook
from engine.reader.typos import Spellings, slip_cost, sound

MARGIN = 0.25  # by which the best candidate must beat every other food
FOREIGN_PENALTY = 0.45
MAX_SEARCHES = 60  # per query; bounds the time that a page of nonsense can take
MAX_LETTERS = 40
_JOINABLE = frozenset({"", "unknown", "class", "product", "amount", "preparation", "chatter",
                       "cuisine", "diet", "free"})  # fmt: skip


class Candidate(NamedTuple):
    cost: float
    meaning: Meaning
    book: Phrasebook


class Speller:
    """Finds one language's phrases by their spelling, without spaces, or by their sound."""

    def __init__(self, book: Phrasebook, recipes: Sequence[int]) -> None:
        self.book = book
        self._recipes = recipes

    @cached_property
    def _phrases(self) -> list[str]:
        return sorted(self.book.exact, key=lambda text: len(text) - text.count(" "))

    @cached_property
    def _spellings(self) -> Spellings:
        return Spellings([text.replace(" ", "") for text in self._phrases])

    @cached_property
    def _sounds(self) -> Spellings:
        return Spellings(sound("\n".join(self._spellings.texts)).split("\n"))

    def prepare(self) -> None:
        _ = self._spellings, self.book.reach, self.book.code == ENGLISH and self._sounds

    def candidates(self, typed: str, edits: int, thorough: bool = False) -> list[Candidate]:
        if typed.isascii() != self.book.is_latin:
            return []
        spellings, texts = self._spellings, self._spellings.texts
        costs = {
            at: slip_cost(typed, texts[at])
            for at in spellings.near(typed, edits, self._as_long(typed, edits))
        }
        if thorough and len(singular := self._singular(typed)) < len(typed):
            for at in spellings.near(singular, edits + 1, self._as_long(singular, edits + 1)):
                cost = 0.15 + slip_cost(singular, self.book.stems([texts[at]])[0])
                costs[at] = min(cost, costs.get(at, cost))
        if thorough and self.book.code == ENGLISH and min(costs.values(), default=1) > 0.35:
            heard = sound(typed)
            for at in self._sounds.near(heard, int(len(heard) > 4), self._as_long(typed, 3)):
                cost = 0.7 + slip_cost(heard, self._sounds.texts[at])
                costs[at] = min(cost, costs.get(at, cost))
        return [self._candidate(at, cost) for at, cost in costs.items()]

    def _singular(self, typed: str) -> str:
        """A slip in a plural is two steps from the name. Other endings may be the slip itself."""
        is_plural = typed.endswith("s") or not self.book.is_latin
        return self.book.stems([typed])[0] if is_plural else typed

    def _as_long(self, typed: str, slack: int) -> slice:
        texts = self._spellings.texts
        return slice(
            bisect_left(texts, len(typed) - slack, key=len),
            bisect_right(texts, len(typed) + slack, key=len),
        )

    def _candidate(self, at: int, cost: float) -> Candidate:
        meaning = self.book.exact[self._phrases[at]]
        if food := meaning.ingredient:
            # A slip for a common food is likelier than a slip for a rare one.
            rarity = 0.3 - 0.075 * min(math.log10(1 + self._recipes[food.index]), 4)
        else:
            rarity = 0.0 if meaning.kind in ("diet", "without") or meaning.avoided_by else 0.35
        return Candidate(cost and cost + rarity, meaning, self.book)


class Corrector:
    """Mends the unknown pieces of one text."""

    def __init__(
        self, matcher: Matcher, spellers: Mapping[str, Speller], words: Sequence[str]
    ) -> None:
        self._matcher = matcher
        self._spellers = spellers
        self._words = words
        self._searches = 0.0
        self._is_familiar = False

    def mend(self, pieces: list[Piece]) -> list[Piece]:
        # Among several words of one's own language, a slip is no foreign word.
        self._is_familiar = sum(piece.book in self._matcher.familiar for piece in pieces) > 3
        at = 0
        while at < len(pieces):
            if self._searches < MAX_SEARCHES and self._is_suspect(pieces, at):
                at = self._mend_one(pieces, at)
            at += 1
        return pieces

    def _is_suspect(self, pieces: list[Piece], at: int) -> bool:
        """Unknown; or a foreign head word beside a familiar one, as in "creme cheese"."""
        piece, familiar = pieces[at], self._matcher.familiar
        if piece.meaning.kind != "product" or piece.book in familiar:
            return piece.meaning is UNKNOWN
        beside = pieces[max(at - 1, 0) : at + 2]
        return any(other.book in familiar for other in beside)

    def _mend_one(self, pieces: list[Piece], at: int) -> int:
        """Tries the word with its neighbours first: "buter" after "peanut" is peanut butter."""
        self._searches += 0.25  # even a word that needs no search takes time
        piece = pieces[at]
        word = self._words[piece.start]
        is_unknown = piece.meaning is UNKNOWN and not piece.guesses
        everyday = is_unknown and self._matcher.is_everyday(word, self._matcher.familiar)
        for first, last in _windows(pieces, at):
            window = pieces[first : last + 1]
            if best := self._in_company(window, word, everyday):
                pieces[first : last + 1] = [_corrected(window, best)]
                return first
        is_strange = is_unknown and not everyday
        may_be_slip = is_strange and 3 <= len(word) <= MAX_LETTERS
        if may_be_slip and (best := self._alone(piece, word)):
            pieces[at] = _corrected([piece], best)
        return at

    def _in_company(self, window: list[Piece], word: str, everyday: bool) -> Candidate | None:
        typed = "".join(self._words[window[0].start : window[-1].end])
        if len(typed) > MAX_LETTERS:
            return None
        edits = 0 if len(word) < 3 else 1 if len(word) < 5 or everyday else 2
        if everyday and not any(piece.meaning.ingredient for piece in window):
            edits = 0  # "red line" is no red wine
        found = self._search(self._matcher.familiar, typed, edits)
        limit = 0.95 if everyday else 0.9 + 0.13 * min(len(word), 8)
        whole = [c for c in found if c.meaning.ingredient or c.meaning.kind == "diet"]
        return whole[0] if whole and whole[0].cost <= limit and _is_clear(whole) else None

    def _alone(self, piece: Piece, word: str) -> Candidate | None:
        edits = 1 if len(word) < 5 else 2 if len(word) < 9 else 3
        limit = min(0.25 * len(word) - 0.1, 0.7 + 0.14 * len(word), 2.5)
        found = self._search(self._matcher.familiar, word, edits, thorough=True)
        if (not found or found[0].cost > limit) and not self._is_familiar:
            foreign = self._search(self._matcher.foreign, word, min(edits, 1 + (len(word) > 8)))
            penalty = FOREIGN_PENALTY if word.isascii() else 0
            found += [c._replace(cost=c.cost and c.cost + penalty) for c in foreign]
            found.sort(key=lambda candidate: candidate.cost)
        sure = limit
        if found and found[0].cost > 0.7 and self._matcher.is_everyday(word, self._matcher.foreign):
            sure -= 0.4  # more likely a word of that language
        if found and found[0].book in self._matcher.foreign and word.isascii():
            sure = min(sure, FOREIGN_PENALTY + 0.7)  # more likely a food that we lack
        if found and found[0].cost <= sure and _is_clear(found):
            return found[0]
        near = (c.meaning.ingredient for c in found if c.cost <= limit + 0.45)
        piece.guesses = tuple(dict.fromkeys(food for food in near if food))[:3]
        return None

    def _search(
        self, books: Sequence[Phrasebook], typed: str, edits: int, thorough: bool = False
    ) -> list[Candidate]:
        self._searches += len(books)
        spellers = (self._spellers[book.code] for book in books)
        found = [c for speller in spellers for c in speller.candidates(typed, edits, thorough)]
        return sorted(found, key=lambda candidate: candidate.cost)


def _windows(pieces: list[Piece], at: int) -> Iterator[tuple[int, int]]:
    for first, last in ((-2, 0), (-1, 1), (0, 2), (-1, 0), (0, 1)):
        first, last = at + first, at + last
        window = pieces[max(first, 0) : last + 1]
        inside = first >= 0 and last < len(pieces)
        if inside and all(piece.meaning.kind in _JOINABLE for piece in window):
            yield first, last


def _is_clear(found: list[Candidate]) -> bool:
    best = found[0]
    food = best.meaning.ingredient
    for other in found[1:]:
        rival = other.meaning.ingredient
        if rival and (not food or rival.base is not food.base):
            return other.cost - best.cost >= MARGIN or best.cost == 0
    return True


def _corrected(window: list[Piece], best: Candidate) -> Piece:
    return Piece(window[0].start, window[-1].end, best.meaning, best.book)
