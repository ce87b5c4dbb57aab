"""Correcting a text's unknown words, or refusing to guess."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from msgspec.structs import replace

from engine.reader.names.matching import Matcher
from engine.reader.names.pieces import Piece
from engine.reader.words.meanings import HEAD_KINDS, KITCHEN_KINDS, UNKNOWN, Kind, Meaning
from engine.reader.words.phrasebook import Phrasebook
from engine.reader.words.spelling import MAX_LETTERS, SMALL_SLIP, Candidate

# Costs are those of `slip_cost`, on which a wrong letter is about 1.
MARGIN = 0.25  # by which the best candidate must beat every other food
FOREIGN_PENALTY = 0.45
FOREIGN_WORD_PENALTY = 0.4  # the slip is itself a common word of another language
GUESS_SLACK = 0.45  # past the limit, a candidate is still worth suggesting
IN_A_SENTENCE = 1.3  # the most that a correction may cost where most words name no food
EVERYDAY_IN_COMPANY = 0.95  # the most that an everyday word may cost, as a part of a name

SHORTEST_WORD = 3  # letters
MEDIUM_WORD = 5
LONG_WORD = 9
SHORTEST_MISDOUBLED = 7  # in a shorter word, doubling the wrong letter makes another word
MAX_GUESSES = 3
OWN_WORDS = 3  # past so many words of one's own language, a slip is no foreign word
MAX_SEARCHES = 60  # per query; bounds the time that a page of nonsense can take
SEARCHES_PER_WORD = 0.25  # even a word that needs no search takes time

_JOINABLE = frozenset[Kind]({
    "", "unknown", "chatter", "cuisine", "diet", "free", *HEAD_KINDS, *KITCHEN_KINDS,
})  # fmt: skip
_WINDOWS = ((-2, 0), (-1, 1), (0, 2), (-1, 0), (0, 1))  # first and last piece, from the mistyped
_BY_COST = attrgetter("cost")


def doubling_slip(word: str, matcher: Matcher) -> Meaning | None:
    """The commonest slips need no index: a letter single, double, or the wrong one doubled."""
    exact = matcher.own.exact
    if not MEDIUM_WORD <= len(word) <= MAX_LETTERS or word.removesuffix("s") in exact:
        return None
    singled = [word[:at] + word[at + 1 :] for at in range(1, len(word)) if word[at] == word[at - 1]]
    found = {exact[text] for text in (*_doubled(word), *singled) if text in exact}
    if not found and len(word) >= SHORTEST_MISDOUBLED:
        found = {exact[text] for each in singled for text in _doubled(each) if text in exact}
    if len(found) != 1 or (meaning := found.pop()).is_hazard:
        return None
    use = matcher.use(word)
    return None if any(b.code in use.everyday | use.known for b in matcher.familiar) else meaning


def _doubled(word: str) -> list[str]:
    return [word[: at + 1] + word[at:] for at in range(1, len(word) - 1)]


class Corrector:
    """Mends the unknown pieces of one text."""

    def __init__(self, matcher: Matcher, words: Sequence[str]) -> None:
        self._matcher = matcher
        self._words = words
        self._searches = 0.0
        self._is_sentence = False  # in a familiar language

    def mend(self, pieces: list[Piece]) -> list[Piece]:
        familiar = self._matcher.familiar
        own_words = sum(piece.book in familiar or piece.is_cue for piece in pieces)
        self._is_sentence = own_words > OWN_WORDS
        at = 0
        while at < len(pieces) and self._searches < MAX_SEARCHES:
            if self._is_suspect(pieces, at):
                at = self._mend_one(pieces, at)
            at += 1
        return pieces

    def whole_name(self, slip: str) -> Candidate | None:
        """The one phrase that all the words spell, of which `slip` is in no language."""
        whole = Piece(0, len(self._words), UNKNOWN)
        if len(self._words) == 1:
            return self._alone(whole, slip)
        return self._in_company([whole], slip, is_everyday=False)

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
        is_everyday = is_unknown and self._matcher.is_everyday(word)
        for first, last in _windows(pieces, at):
            window = pieces[first : last + 1]
            if best := self._in_company(window, word, is_everyday):
                pieces[first : last + 1] = [_corrected(window, best)]
                return first
        is_context = any(word in book.contexts.exact for book in self._matcher.familiar)
        if is_unknown and not is_everyday and not is_context and (best := self._alone(piece, word)):
            pieces[at] = _corrected([piece], best)
        return at

    def _in_company(self, window: list[Piece], word: str, is_everyday: bool) -> Candidate | None:
        typed = "".join(self._words[window[0].start : window[-1].end])
        if len(typed) > MAX_LETTERS:
            return None
        edits = min(_edits_allowed(word), 1 if is_everyday else 2)
        if is_everyday:
            is_food = any(p.meaning.ingredient or p.meaning.kind == "free" for p in window)
            if self._is_sentence and not (is_food and edits and len(window) == 2):
                return None
            edits = edits if is_food else 0  # "red line" is no red wine
        found = self._search(self._matcher.familiar, typed, edits)
        names = [each for each in found if each.meaning.ingredient or each.meaning.kind == "diet"]
        limit = EVERYDAY_IN_COMPANY if is_everyday else _limit_in_company(word)
        if not names or (best := names[0]).cost > limit:
            return None
        if best.meaning.is_hazard:
            # Neither is a hazard guessed at, nor "bitter almnd" taken for the almond.
            return replace(best, meaning=UNKNOWN) if best.cost else best
        return best if _is_clear(names) else None

    def _alone(self, piece: Piece, word: str) -> Candidate | None:
        """Where no candidate is sure, the piece is given guesses."""
        if not SHORTEST_WORD <= len(word) <= MAX_LETTERS:
            return None
        limit = _limit_alone(word)
        found = self._search(self._matcher.familiar, word, _edits_allowed(word), thorough=True)
        if (not found or found[0].cost > limit) and not self._is_sentence:
            found = sorted([*found, *self._foreign(word)], key=_BY_COST)
        found = [each for each in found if not (each.cost and each.meaning.is_hazard)]
        if not found:
            return None
        best = found[0]
        sure = min(limit, IN_A_SENTENCE) if self._is_sentence else limit
        if best.cost > SMALL_SLIP and self._matcher.use(word).everyday:
            sure -= FOREIGN_WORD_PENALTY
        if best.book in self._matcher.foreign and word.isascii():
            sure = min(sure, FOREIGN_PENALTY + SMALL_SLIP)  # more likely a food that we lack
        if best.cost <= sure and _is_clear(found):
            return best
        worth_suggesting = (sure if self._is_sentence else limit) + GUESS_SLACK
        near = (each.meaning.ingredient for each in found if each.cost <= worth_suggesting)
        piece.guesses = tuple(dict.fromkeys(filter(None, near)))[:MAX_GUESSES]
        return None

    def _foreign(self, word: str) -> list[Candidate]:
        found = self._search(self._matcher.foreign, word, 1 if len(word) < LONG_WORD else 2)
        penalty = FOREIGN_PENALTY if word.isascii() else 0
        return [replace(each, cost=each.cost + penalty) if each.cost else each for each in found]

    def _search(
        self, books: Sequence[Phrasebook], typed: str, edits: int, thorough: bool = False
    ) -> list[Candidate]:
        self._searches += len(books)
        found: list[Candidate] = []
        for book in books:
            found += self._matcher.spellers[book.code].candidates(typed, edits, thorough)
        return sorted(found, key=_BY_COST)


def _edits_allowed(word: str) -> int:
    """One for each of these lengths that the word reaches."""
    return sum(len(word) >= length for length in (SHORTEST_WORD, MEDIUM_WORD, LONG_WORD))


def _limit_alone(word: str) -> float:
    """The most that a correction may cost: little in a short word, and never over 2.5."""
    return min(0.25 * len(word) - 0.1, 0.7 + 0.14 * len(word), 2.5)


def _limit_in_company(word: str) -> float:
    """The rest of the name vouches for the word, so a short one may be further off."""
    return 0.9 + 0.13 * min(len(word), LONG_WORD - 1)


def _windows(pieces: list[Piece], at: int) -> Iterator[tuple[int, int]]:
    """The runs of pieces that may be one name with the piece at this place, longest first."""
    for before, after in _WINDOWS:
        first, last = at + before, at + after
        if first >= 0 and last < len(pieces):
            window = pieces[first : last + 1]
            if all(piece.meaning.kind in _JOINABLE and not piece.is_cue for piece in window):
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
