"""Finding the phrases in a run of tokens, and settling which language each belongs to."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from enum import IntEnum, auto
from itertools import pairwise

from engine.knowledge.catalogue import ENGLISH
from engine.reader.names.pieces import Piece, cheapest_cover
from engine.reader.text import BREAKS, phrase
from engine.reader.words.meanings import UNKNOWN, Meaning
from engine.reader.words.phrasebook import Phrasebook
from engine.reader.words.spelling import Speller
from engine.reader.words.usage import STRANGE, Use

SHORT_TEXT = 7  # tokens
SHORTEST_UNATTESTED_DIET = 8  # letters: "построй" is no form of "пост"
NOISE = 1000  # more tokens than any real message holds; not worth trying in every language


class Rank(IntEnum):
    """Settles a phrase that several languages claim. The first wins."""

    OWN_BY_ACCENTS = auto()
    BY_ACCENTS = auto()  # spelt just so, in another language
    OWN = auto()
    OWN_INFLECTED = auto()
    ENGLISH = auto()
    ENGLISH_INFLECTED = auto()
    FOREIGN = auto()
    FOREIGN_WORD = auto()  # a word is any phrase that is no food
    FOREIGN_INFLECTED = auto()
    INFLECTED_WORD = auto()
    OWN_UNATTESTED = auto()  # it has the stem, but no word list has the form
    ENGLISH_UNATTESTED = auto()
    FOREIGN_UNATTESTED = auto()
    GUESS = auto()


Found = dict[tuple[int, int], tuple[Rank, Piece]]  # by start and end


class Matcher:
    """Looks phrases up in every language, the user's first and English next."""

    def __init__(
        self,
        books: Sequence[Phrasebook],
        spellers: Mapping[str, Speller],
        use: Callable[[str], Use],
    ) -> None:
        self.books = books
        self.own = books[0]
        self.familiar = [book for book in books if book is self.own or book.code == ENGLISH]
        self.foreign = [book for book in books if book not in self.familiar]
        self.spellers = spellers
        self.speller = spellers[self.own.code]
        self.use = use

    def is_everyday(self, word: str) -> bool:
        """In a familiar language."""
        everyday = self.use(word).everyday
        return self.own.code in everyday or ENGLISH in everyday

    def key(self, kind: str, text: str) -> str | None:
        """Of a diet, a cuisine, a course, a season or a kind of dish, named in any language."""
        wanted = phrase(text)
        return next(filter(None, (book.keys(kind).get(wanted) for book in self.books)), None)

    def is_unit(self, word: str) -> bool:
        named = self.use(word).named
        books = (book for book in self.books if book in self.familiar or book.code in named)
        meanings = (book.exact.get(word) for book in books)
        return any(m and m.kind == "amount" and not m.ingredient for m in meanings)

    def pieces(
        self, typed: Sequence[str], words: Sequence[str], cued: Collection[int] = ()
    ) -> list[Piece]:
        """The cheapest cover of the tokens. `cued` are the places of words that need no name."""
        found: Found = {}
        self._collect(found, self.familiar, typed, words)
        pieces = cheapest_cover(words, (piece for _, piece in found.values()))
        if books := self._other_books(typed, words, pieces, cued):
            self._collect(found, books, typed, words)
            pieces = cheapest_cover(words, (piece for _, piece in found.values()))
        return pieces

    def ingredient(self, words: Sequence[str]) -> Piece | None:
        """The food that exactly these words name, in a familiar language."""
        for book in self.familiar:
            for spelt in (words, ["".join(words)]):  # "egg plant"
                meaning = book.exact.get(" ".join(spelt))
                meaning = meaning or book.inflected(spelt, book.stems(spelt))
                if meaning and meaning.ingredient:
                    return Piece(0, len(words), meaning, book)
        return None

    def _other_books(
        self, typed: Sequence[str], words: Sequence[str], pieces: list[Piece], cued: Collection[int]
    ) -> list[Phrasebook]:
        """The languages worth trying: those that have a word which is still in question."""
        if len(words) > NOISE:
            return []
        unknown = [words[p.start] for p in pieces if p.meaning is UNKNOWN and p.start not in cued]
        if len(words) > SHORT_TEXT:
            unknown = [word for word in unknown if self.own.code not in self.use(word).native]
        elif not unknown and not cued and _may_be_foreign(typed, pieces):
            unknown = [word for word in words if word.isalpha()]
        uses = [self.use(word) for word in unknown]
        codes = {code for use in uses for code in use.named}
        # No list has every inflected form, nor the names that an operator has added.
        strange = [word for word, use in zip(unknown, uses, strict=True) if not use.named]
        is_phrase = len(words) == len(unknown) > 1 and uses.count(STRANGE) > 0
        scripts = {word.isascii() for word in strange if is_phrase or not word.isascii()}
        return [b for b in self.foreign if b.code in codes or (scripts and b.is_latin in scripts)]

    def _collect(
        self, found: Found, books: Sequence[Phrasebook], typed: Sequence[str], words: Sequence[str]
    ) -> None:
        # Only by its accents could a later language win a word that is already known.
        settled = {
            start
            for (start, end), (rank, _) in found.items()
            if end - start == 1 and rank < Rank.FOREIGN and typed[start].isascii()
        }
        for book in books:
            for piece, is_exact in _phrases(book, words, settled):
                if is_exact:
                    rank = self._exact_rank(piece, book, typed, words)
                else:
                    rank = self._inflected_rank(piece, book, words)
                rival = found.get((piece.start, piece.end))
                if rank is not None and (not rival or rank < rival[0]):
                    piece.is_sure = rank < Rank.FOREIGN and not self._is_own_word(piece, words)
                    found[piece.start, piece.end] = rank, piece

    def _is_own_word(self, piece: Piece, words: Sequence[str]) -> bool:
        """It is an English name, but also an ordinary word of the text's language."""
        is_other = piece.book is not self.own and piece.length == 1
        return is_other and self.own.code in self.use(words[piece.start]).everyday

    def _exact_rank(
        self, piece: Piece, book: Phrasebook, typed: Sequence[str], words: Sequence[str]
    ) -> Rank | None:
        food, is_own = piece.meaning.ingredient, book is self.own
        if is_own and not food:
            return Rank.OWN
        is_familiar = book in self.familiar
        alone = words[piece.start] if piece.length == 1 else None
        if food and not (as_typed := " ".join(typed[piece.start : piece.end])).isascii():
            is_accented = as_typed.casefold() != alone
            if book.spells(food, as_typed):
                if is_accented:
                    return Rank.OWN_BY_ACCENTS if is_own else Rank.BY_ACCENTS
                return Rank.OWN if is_own else Rank.FOREIGN
            if alone and is_accented:
                piece.meaning = _by_accents(book, alone, as_typed) or piece.meaning
        if is_familiar:
            return Rank.OWN if is_own else Rank.ENGLISH
        if alone and self.own.code in self.use(alone).everyday:
            # To an English speaker "pain" is no bread and "sale" no salt.
            piece.meaning, piece.guesses = UNKNOWN, (food,) if food else ()
            return Rank.GUESS if food else None
        return Rank.FOREIGN if food else Rank.FOREIGN_WORD

    def _inflected_rank(self, piece: Piece, book: Phrasebook, words: Sequence[str]) -> Rank | None:
        is_own, is_familiar = book is self.own, book in self.familiar
        alone = words[piece.start] if piece.length == 1 else None
        if alone and book.code not in self.use(alone).known:
            is_short_diet = piece.meaning.kind == "diet" and len(alone) < SHORTEST_UNATTESTED_DIET
            if (
                is_short_diet
                or alone in book.contexts.exact
                or book.code in self.use(alone).everyday
                or self.is_everyday(alone)
            ):
                return None
            if is_familiar:
                return Rank.OWN_UNATTESTED if is_own else Rank.ENGLISH_UNATTESTED
            return None if alone.isascii() else Rank.FOREIGN_UNATTESTED
        if alone and not is_familiar and self.own.code in self.use(alone).everyday:
            return None
        if not piece.meaning.ingredient:  # "senza pesca" is no form of "senza pesce"
            tail = words[piece.start + 1 : piece.end]
            rest = book.inflected(tail, book.stems(tail)) if tail else None
            return None if rest and rest.ingredient else Rank.INFLECTED_WORD
        if is_familiar:
            return Rank.OWN_INFLECTED if is_own else Rank.ENGLISH_INFLECTED
        return Rank.FOREIGN_INFLECTED


def _may_be_foreign(typed: Sequence[str], pieces: list[Piece]) -> bool:
    """Known words can still spell a foreign name: "maçã" is no maca, "salsa rosa" no rose."""
    is_accented = any(word.isalpha() and not word.isascii() for word in typed)
    is_run = any(a.meaning.ingredient and b.meaning.ingredient for a, b in pairwise(pieces))
    return is_accented or is_run or not any(piece.meaning.ingredient for piece in pieces)


def _by_accents(book: Phrasebook, word: str, typed: str) -> Meaning | None:
    """The food whose plural is written just so: "pâtés" are no "pâtes"."""
    meaning = book.exact.get(word.removesuffix("s"))
    if meaning and meaning.ingredient and book.spells(meaning.ingredient, typed[:-1]):
        return meaning
    return None


def _phrases(
    book: Phrasebook, words: Sequence[str], settled: set[int]
) -> Iterator[tuple[Piece, bool]]:
    """Every phrase of the book in the words, and whether it stands there uninflected."""
    stems, exact = book.stems(words), book.exact
    for start, stem in enumerate(stems):
        if stem in BREAKS:
            continue
        shortest = 2 if start in settled else 1
        for end in range(start + shortest, min(start + book.reach(stem), len(words)) + 1):
            span = words[start:end]
            if meaning := exact.get(" ".join(span)):
                yield Piece(start, end, meaning, book), True
            elif meaning := book.inflected(span, stems[start:end]):
                yield Piece(start, end, meaning, book), False
