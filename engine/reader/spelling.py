"""Correcting unknown words, with rapidfuzz to find candidates and a refusal to guess."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from engine.knowledge.catalogue import ENGLISH
from engine.reader.matching import UNKNOWN, Matcher, Piece
from engine.reader.phrasebook import Meaning, Phrasebook
from engine.reader.typos import Spellings, slip_cost, sound

# Costs are those of `slip_cost`, on which a wrong letter is about 1.
MARGIN = 0.25  # by which the best candidate must beat every other food
SMALL_SLIP = 0.75
PLURAL_PENALTY = 0.15
SOUND_PENALTY = 0.7
FOREIGN_PENALTY = 0.45
FOREIGN_WORD_PENALTY = 0.4  # the slip is itself a common word of another language
GUESS_SLACK = 0.45  # past the limit, a candidate is still worth suggesting
RAREST_FOOD = 0.3  # a slip for a common food is likelier than a slip for a rare one
COMMON_FOOD_DIGITS = 4  # a food in 10,000 recipes has no such cost
OTHER_WORD = 0.35  # a slip for a word that is neither a food nor a restriction
IN_A_SENTENCE = 1.3  # the most that a correction may cost where most words name no food
EVERYDAY_IN_COMPANY = 0.95  # the most that an everyday word may cost, as a part of a name

SHORTEST_WORD = 3  # letters
MEDIUM_WORD = 5
LONG_WORD = 9
MAX_LETTERS = 40
SOUND_SLACK = 3  # letters by which a spelling and its sound-alike may differ in length
MAX_GUESSES = 3
OWN_WORDS = 3  # past so many words of one's own language, a slip is no foreign word
MAX_SEARCHES = 60  # per query; bounds the time that a page of nonsense can take
SEARCHES_PER_WORD = 0.25  # even a word that needs no search takes time
_JOINABLE = frozenset({"", "unknown", "class", "product", "amount", "preparation", "chatter",
                       "cuisine", "diet", "free"})  # fmt: skip


class Candidate(NamedTuple):
    cost: float
    meaning: Meaning
    book: Phrasebook


def doubling_slip(word: str, matcher: Matcher) -> Meaning | None:
    """The commonest slip needs no index: "brocoli", "tomatto"."""
    if (
        len(word) < MEDIUM_WORD
        or len(word) > MAX_LETTERS
        or word.removesuffix("s") in matcher.own.exact
    ):
        return None
    doubled = (word[: at + 1] + word[at:] for at in range(1, len(word) - 1))
    singled = (word[:at] + word[at + 1 :] for at in range(1, len(word)) if word[at] == word[at - 1])
    found = {matcher.own.exact.get(spelling) for spelling in (*doubled, *singled)} - {None}
    meaning = found.pop() if len(found) == 1 else None
    if not meaning or _is_hazard(meaning):
        return None
    use = matcher.use(word)
    return None if any(b.code in use.everyday | use.known for b in matcher.familiar) else meaning


def _letters(text: str) -> int:
    return len(text) - text.count(" ")


def _is_hazard(meaning: Meaning) -> bool:
    return bool(meaning.ingredient and meaning.ingredient.role == "hazard")


class Speller:
    """Finds one language's phrases by their spelling, without spaces, or by their sound."""

    def __init__(self, book: Phrasebook, recipes: Sequence[int]) -> None:
        self.book = book
        self._recipes = recipes

    @cached_property
    def _spellings(self) -> Spellings:
        return Spellings(sorted(self.book.exact, key=_letters))

    @cached_property
    def _ends(self) -> list[int]:
        """For each length, where the phrases that are no longer end."""
        lengths = range(MAX_LETTERS + SOUND_SLACK + 2)
        return [bisect_right(self._spellings.texts, length, key=_letters) for length in lengths]

    @cached_property
    def _sounds(self) -> Spellings:
        return Spellings(sound("\n".join(self._spellings.texts).replace(" ", "")).split("\n"))

    def prepare(self) -> None:
        _ = self._ends, self.book.by_stem, self.book.code == ENGLISH and self._sounds

    def candidates(self, typed: str, edits: int, thorough: bool = False) -> list[Candidate]:
        """Each further search is made only if the last found no small slip."""
        if typed.isascii() != self.book.is_latin:
            return []
        costs: dict[int, float] = {}
        for found in self._searches(typed, edits, thorough):
            costs |= {at: cost for at, cost in found if cost < costs.get(at, math.inf)}
            if min(costs.values(), default=math.inf) <= SMALL_SLIP:
                break
        return [self._candidate(at, cost) for at, cost in costs.items()]

    def _searches(
        self, typed: str, edits: int, thorough: bool
    ) -> Iterator[list[tuple[int, float]]]:
        nearest = self._near(typed, min(edits, 1))
        yield [(at, slip_cost(typed, text)) for at, text in nearest.items()]
        further = self._near(typed, edits) if edits > 1 else {}
        yield [(at, slip_cost(typed, text)) for at, text in further.items() if at not in nearest]
        if thorough and len(singular := self._singular(typed)) < len(typed):
            near = self._near(singular, edits + 1)
            stems = zip(near, self.book.stems(list(near.values())), strict=True)
            yield [(at, PLURAL_PENALTY + slip_cost(singular, stem)) for at, stem in stems]
        if thorough and self.book.code == ENGLISH:
            heard, alike = sound(typed), self._as_long(typed, SOUND_SLACK)
            near = self._sounds.near(heard, int(len(heard) >= MEDIUM_WORD), alike)
            yield [(at, SOUND_PENALTY + slip_cost(heard, text)) for at, text in near.items()]

    def _near(self, typed: str, edits: int) -> dict[int, str]:
        return self._spellings.near(typed, edits, self._as_long(typed, edits))

    def _singular(self, typed: str) -> str:
        """A slip in a plural is two steps from the name. Other endings may be the slip itself."""
        is_plural = typed.endswith("s") or not self.book.is_latin
        return self.book.stems([typed])[0] if is_plural else typed

    def _as_long(self, typed: str, slack: int) -> slice:
        return slice(self._ends[max(len(typed) - slack - 1, 0)], self._ends[len(typed) + slack])

    def _candidate(self, at: int, cost: float) -> Candidate:
        meaning = self.book.exact[self._spellings.texts[at]]
        if food := meaning.ingredient:
            digits = min(math.log10(1 + self._recipes[food.index]), COMMON_FOOD_DIGITS)
            rarity = RAREST_FOOD * (1 - digits / COMMON_FOOD_DIGITS)
        else:
            is_restricting = meaning.kind in ("diet", "without") or meaning.avoided_by
            rarity = 0.0 if is_restricting else OTHER_WORD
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
        familiar = self._matcher.familiar
        own_words = sum(piece.book in familiar or piece.is_cue for piece in pieces)
        self._is_familiar = own_words > OWN_WORDS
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
        self._searches += SEARCHES_PER_WORD
        piece = pieces[at]
        word = self._words[piece.start]
        is_unknown = piece.meaning is UNKNOWN and not piece.guesses
        everyday = is_unknown and self._matcher.is_everyday(word, self._matcher.familiar)
        for first, last in _windows(pieces, at):
            window = pieces[first : last + 1]
            if best := self._in_company(window, word, everyday):
                pieces[first : last + 1] = [_corrected(window, best)]
                return first
        is_context = any(word in book.contexts for book in self._matcher.familiar)
        is_strange = is_unknown and not everyday and not is_context
        may_be_slip = is_strange and SHORTEST_WORD <= len(word) <= MAX_LETTERS
        if may_be_slip and (best := self._alone(piece, word)):
            pieces[at] = _corrected([piece], best)
        return at

    def _in_company(self, window: list[Piece], word: str, everyday: bool) -> Candidate | None:
        typed = "".join(self._words[window[0].start : window[-1].end])
        if len(typed) > MAX_LETTERS:
            return None
        edits = 0 if len(word) < SHORTEST_WORD else 1 if len(word) < MEDIUM_WORD or everyday else 2
        if everyday and not any(p.meaning.ingredient or p.meaning.kind == "free" for p in window):
            if self._is_familiar:
                return None
            edits = 0  # "red line" is no red wine
        if everyday and self._is_familiar and (len(window) > 2 or len(word) < SHORTEST_WORD):
            return None
        found = self._search(self._matcher.familiar, typed, edits)
        limit = EVERYDAY_IN_COMPANY if everyday else _limit_in_company(word)
        whole = [c for c in found if c.meaning.ingredient or c.meaning.kind == "diet"]
        if whole and _is_hazard(whole[0].meaning) and whole[0].cost <= limit:
            # Neither is a hazard guessed at, nor "bitter almnd" taken for the almond.
            return whole[0]._replace(meaning=UNKNOWN) if whole[0].cost else whole[0]
        return whole[0] if whole and whole[0].cost <= limit and _is_clear(whole) else None

    def _alone(self, piece: Piece, word: str) -> Candidate | None:
        edits = 1 if len(word) < MEDIUM_WORD else 2 if len(word) < LONG_WORD else 3
        limit = _limit_alone(word)
        found = self._search(self._matcher.familiar, word, edits, thorough=True)
        if (not found or found[0].cost > limit) and not self._is_familiar:
            foreign = self._search(self._matcher.foreign, word, 1 + (len(word) >= LONG_WORD))
            penalty = FOREIGN_PENALTY if word.isascii() else 0
            found += [c._replace(cost=c.cost and c.cost + penalty) for c in foreign]
            found.sort(key=lambda candidate: candidate.cost)
        found = [c for c in found if not (c.cost and _is_hazard(c.meaning))]
        sure = min(limit, IN_A_SENTENCE) if self._is_familiar else limit
        if found and found[0].cost > SMALL_SLIP and self._matcher.use(word).everyday:
            sure -= FOREIGN_WORD_PENALTY
        if found and found[0].book in self._matcher.foreign and word.isascii():
            sure = min(sure, FOREIGN_PENALTY + SMALL_SLIP)  # more likely a food that we lack
        if found and found[0].cost <= sure and _is_clear(found):
            return found[0]
        near = (
            c.meaning.ingredient
            for c in found
            if c.cost <= (sure if self._is_familiar else limit) + GUESS_SLACK
        )
        piece.guesses = tuple(dict.fromkeys(food for food in near if food))[:MAX_GUESSES]
        return None

    def _search(
        self, books: Sequence[Phrasebook], typed: str, edits: int, thorough: bool = False
    ) -> list[Candidate]:
        self._searches += len(books)
        spellers = (self._spellers[book.code] for book in books)
        found = [c for speller in spellers for c in speller.candidates(typed, edits, thorough)]
        return sorted(found, key=lambda candidate: candidate.cost)


def _limit_alone(word: str) -> float:
    """The most that a correction may cost: little in a short word, and never over 2.5."""
    return min(0.25 * len(word) - 0.1, 0.7 + 0.14 * len(word), 2.5)


def _limit_in_company(word: str) -> float:
    """The rest of the name vouches for the word, so a short one may be further off."""
    return 0.9 + 0.13 * min(len(word), LONG_WORD - 1)


def _windows(pieces: list[Piece], at: int) -> Iterator[tuple[int, int]]:
    for first, last in ((-2, 0), (-1, 1), (0, 2), (-1, 0), (0, 1)):
        first, last = at + first, at + last
        window = pieces[max(first, 0) : last + 1]
        inside = first >= 0 and last < len(pieces)
        if inside and all(p.meaning.kind in _JOINABLE and not p.is_cue for p in window):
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
    return Piece(window[0].start, window[-1].end, best.meaning, best.book, is_sure=False)
