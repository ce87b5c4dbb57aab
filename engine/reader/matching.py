"""Covering a run of tokens with the phrases that explain it best."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rapidfuzz.distance import OSA

from engine.knowledge.catalogue import ENGLISH
from engine.knowledge.lexicon import Ingredient
from engine.reader.phrasebook import Meaning, Phrasebook
from engine.reader.text import BREAKS, is_number
from engine.reader.usage import Use

SHORT = 12  # tokens
NOISE = 1600  # more tokens than any real message holds; not worth trying in every language

UNKNOWN = Meaning(kind="unknown")
NUMBER = Meaning(kind="number")
COMMA = Meaning(kind="comma")
END = Meaning(kind="end")
PICTURE = Meaning(kind="picture")


@dataclass(eq=False, slots=True)
class Piece:
    """Tokens `start` to `end`, with what they mean."""

    start: int
    end: int
    meaning: Meaning
    book: Phrasebook | None = None
    guesses: tuple[Ingredient, ...] = ()  # what an unknown piece might be

    @property
    def cost(self) -> float:
        """Fewest foods wins: "light cream cheese" is one food, not light cream and cheese."""
        if self.meaning is UNKNOWN:
            return 1.5
        length = self.end - self.start
        if self.meaning.ingredient:
            return 1 - 0.01 * length * length - 1e-7 * self.end
        return 0.9 if self.meaning.kind in ("class", "product") else 0.5


class Matcher:
    """Looks phrases up in every language, the user's first and English next."""

    def __init__(self, books: Sequence[Phrasebook], use: Callable[[str], Use]) -> None:
        self.books = books
        self.own = books[0]
        self.familiar = [book for book in books if book is self.own or book.code == ENGLISH]
        self.foreign = [book for book in books if book not in self.familiar]
        self.use = use

    def is_everyday(self, word: str, books: Sequence[Phrasebook]) -> bool:
        everyday = self.use(word).everyday
        return any(book.code in everyday for book in books)

    def pieces(self, typed: Sequence[str], words: Sequence[str]) -> list[Piece]:
        """The cheapest cover of the tokens. Other languages are tried only where needed."""
        found: dict[tuple[int, int], tuple[float, Piece]] = {}
        self._collect(found, self.familiar, typed, words)
        pieces = _cheapest_cover(words, found)
        if self._may_be_foreign(typed, pieces):
            scripts = {word.isascii() for word in words if word.isalpha()}
            self._collect(found, [b for b in self.foreign if b.is_latin in scripts], typed, words)
            pieces = _cheapest_cover(words, found)
        return pieces

    def ingredient(self, words: Sequence[str]) -> Piece | None:
        """The food that exactly these words name, in a familiar language."""
        for book in self.familiar:
            for spelt in (words, ["".join(words)]):  # "egg plant"
                meaning = book.exact.get(" ".join(spelt))
                meaning = meaning or _by_stem(book, " ".join(book.stems(spelt)), spelt)
                if meaning and meaning.ingredient:
                    return Piece(0, len(words), meaning, book)
        return None

    def _may_be_foreign(self, typed: Sequence[str], pieces: list[Piece]) -> bool:
        """Known words can still spell a foreign name: "maçã" is no maca, "salsa rosa" no rose."""
        if any(piece.meaning is UNKNOWN for piece in pieces):
            return len(typed) <= NOISE
        is_accented = any(word.isalpha() and not word.isascii() for word in typed)
        is_run = any(a.meaning.ingredient and b.meaning.ingredient for a, b in pairwise(pieces))
        lacks_food = not any(piece.meaning.ingredient for piece in pieces)
        return len(typed) <= SHORT and (is_accented or is_run or lacks_food)

    def _collect(
        self,
        found: dict[tuple[int, int], tuple[float, Piece]],
        books: Sequence[Phrasebook],
        typed: Sequence[str],
        words: Sequence[str],
    ) -> None:
        # Only by its accents could a later language win a word that is already known.
        settled = {
            s
            for (s, e), (rank, _) in found.items()
            if e - s == 1 and rank < 4 and typed[s].isascii()
        }
        for book in books:
            for piece, is_exact in _phrases(book, words, settled):
                span = piece.start, piece.end
                rival = found.get(span)
                rank = self._rank(piece, is_exact, typed, words)
                if rank is not None and (not rival or rank < rival[0]):
                    found[span] = rank, piece

    def _rank(
        self, piece: Piece, is_exact: bool, typed: Sequence[str], words: Sequence[str]
    ) -> float | None:
        """Settles a phrase that several languages claim: lowest wins, None is no match."""
        book, food = piece.book, piece.meaning.ingredient
        assert book is not None
        familiar = book in self.familiar
        rank = 0 if book is self.own else 2 if familiar else 4
        alone = words[piece.start] if piece.end - piece.start == 1 else None
        if is_exact:
            as_typed = " ".join(typed[piece.start : piece.end])
            if food and not as_typed.isascii() and book.spells(food, as_typed):
                return rank - 5 if as_typed.casefold() != alone else rank
            if alone and not familiar and self.is_everyday(alone, self.familiar[:1]):
                # To an English speaker "pain" is no bread and "sale" no salt.
                if food:
                    piece.meaning, piece.guesses = UNKNOWN, (food,)
                    return 9
                return None
            return rank if food or familiar else 5
        if alone and book.code not in self.use(alone).known:
            if self.is_everyday(alone, [book, *self.familiar]):
                return None
            return 7 + rank / 10 if familiar or not alone.isascii() else None
        if alone and not familiar and self.is_everyday(alone, self.familiar[:1]):
            return None
        if not food:
            return 6.5
        return rank + 1 if familiar else 6


def _phrases(
    book: Phrasebook, words: Sequence[str], settled: set[int]
) -> Iterator[tuple[Piece, bool]]:
    """Every phrase of the book in the words, and whether it stands there uninflected."""
    stems, reach, exact = book.stems(words), book.reach, book.exact
    for start, stem in enumerate(stems):
        if stem not in reach:
            continue
        for end in range(start + 1 + (start in settled), min(start + reach[stem], len(words)) + 1):
            key = " ".join(stems[start:end])
            if key in book.by_stem:
                span = words[start:end]
                if meaning := exact.get(" ".join(span)):
                    yield Piece(start, end, meaning, book), True
                elif meaning := _by_stem(book, key, span):
                    yield Piece(start, end, meaning, book), False


def _by_stem(book: Phrasebook, key: str, words: Sequence[str]) -> Meaning | None:
    """Of the phrases with these stems, the nearest in spelling; none if two foods tie."""
    phrases = book.by_stem.get(key, "").splitlines()
    if len(phrases) <= 1:
        return book.exact[phrases[0]] if phrases else None
    text = " ".join(words)
    distances = [OSA.distance(text, phrase) for phrase in phrases]
    nearest = [
        book.exact[p] for p, d in zip(phrases, distances, strict=True) if d == min(distances)
    ]
    foods = {meaning.ingredient: meaning for meaning in nearest if meaning.ingredient}
    return None if len(foods) > 1 else next(iter(foods.values()), nearest[0])


def _cheapest_cover(
    words: Sequence[str], found: dict[tuple[int, int], tuple[float, Piece]]
) -> list[Piece]:
    ending: dict[int, list[Piece]] = {}
    for _, piece in found.values():
        ending.setdefault(piece.end, []).append(piece)
    costs, last = [0.0], []
    for start, word in enumerate(words):
        options = ending.get(start + 1, [])
        if (start, start + 1) not in found:
            options.append(Piece(start, start + 1, _unlisted(word)))
        best = options[0]
        if len(options) > 1:
            best = min(options, key=lambda piece: costs[piece.start] + piece.cost)
        costs.append(costs[best.start] + best.cost)
        last.append(best)
    pieces, end = [], len(words)
    while end:
        pieces.append(last[end - 1])
        end = pieces[-1].start
    return pieces[::-1]


def _unlisted(word: str) -> Meaning:
    if word in BREAKS:
        return COMMA if word in ",:•|" else END
    if not word or is_number(word):
        return NUMBER
    return UNKNOWN if word[0].isalpha() else PICTURE
