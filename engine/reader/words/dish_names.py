"""The names of dishes, in every language. Nothing here is read until a text may name one."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import data
from engine.knowledge.catalogue import ENGLISH, Language
from engine.knowledge.dishes import dish_key
from engine.knowledge.tables import cells, read_rows
from engine.query import Intent
from engine.reader.text import has_minus, phrase
from engine.reader.words.edits import nearest_texts
from engine.reader.words.phrasebook import Phrasebook

LONGEST = 7  # words
LETTERS_PER_SLIP = 5
MOST_SLIPS = 2
ABOUT_A_DISH = frozenset({Intent.DISH, Intent.CHECK, Intent.DRINK})


class DishSpan(NamedTuple):
    start: int
    end: int
    key: int


class DishBook:
    """One language's names for dishes. English also has every title of the repertoire."""

    def __init__(self, book: Phrasebook, language: Language) -> None:
        self._book = book
        self._folder = language.folder / "dishes"

    def names(self) -> Iterator[tuple[str, str]]:
        """Each name, with the English title."""
        if self._book.code == ENGLISH:
            for path in sorted(data.FOLDER.glob("dishes/*.tsv")):
                rows = path.read_text(encoding="utf-8").splitlines()[1:]
                titles = (row.partition("\t")[0] for row in rows if row)
                yield from ((title, title) for title in titles)
        for title, *names in self._rows():
            yield from ((name, title) for name in cells("|".join(names[:2])) if name)

    def shown(self, title: str) -> str:
        return self._shown.get(dish_key(title), title)

    def named(self, words: Sequence[str]) -> int | None:
        return self._keys.get("".join(self._book.stems(words)))

    def spans(self, words: Sequence[str]) -> Iterator[DishSpan]:
        stems, keys = self._book.stems(words), self._keys
        for start in range(len(words)):
            text = ""
            for end in range(start + 1, min(start + LONGEST, len(words)) + 1):
                text += stems[end - 1]
                if text in keys:
                    yield DishSpan(start, end, keys[text])

    def nearest(self, words: Sequence[str]) -> tuple[int, int] | None:
        """The number of slips, and the dish's key."""
        text = "".join(self._book.stems(words))
        slips = min(sum(map(len, words)) // LETTERS_PER_SLIP, MOST_SLIPS)
        names = self._by_initial.get(text[:1], [])
        found = nearest_texts(text, names, slips)
        return next(((edits, self._keys[name]) for name, edits, _ in found), None)

    def prepare(self) -> None:
        _ = self._by_initial, self._shown

    @cached_property
    def _keys(self) -> dict[str, int]:
        """By the stems, without spaces: "hotpot" is "hot pot"."""
        named = list(self.names())
        stemmed = self._book.stemmer.of_phrases([phrase(name) for name, _ in named])
        keys: dict[str, int] = {}
        for stems, (_, title) in zip(stemmed, named, strict=True):
            keys.setdefault(stems.replace(" ", ""), dish_key(title))
        return keys

    @cached_property
    def last_words(self) -> dict[str, int]:
        """For each word that ends a name, the dish with the shortest one."""
        names = sorted(self.names(), key=lambda named: -len(named[0]))
        return {phrase(name).rpartition(" ")[2]: dish_key(t) for name, t in names if " " in name}

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for text in self._keys:
            names.setdefault(text[:1], []).append(text)
        return names

    @cached_property
    def _shown(self) -> dict[int, str]:
        return {dish_key(title): name for title, name, *_ in self._rows()[::-1] if name}

    def _rows(self) -> list[list[str]]:
        paths = sorted(self._folder.glob("*.tsv"), key=lambda path: (path.stem == "classics", path))
        return [row for path in paths for row in read_rows(path)[1:]]


class DishNames:
    def __init__(self, books: Mapping[str, Phrasebook], languages: Mapping[str, Language]) -> None:
        self.books = {code: DishBook(book, languages[code]) for code, book in books.items()}

    def prepare(self) -> None:
        for book in self.books.values():
            book.prepare()
        _ = self.books[ENGLISH].last_words

    def spans(self, words: Sequence[str], books: Sequence[Phrasebook]) -> list[DishSpan]:
        """The longest first; among equals, in the order of the books."""
        found = [span for book in books for span in self.books[book.code].spans(words)]
        return sorted(found, key=lambda span: span.start - span.end)

    def whole_name(self, text: str, books: Sequence[Phrasebook]) -> int | None:
        """The dish that all of the text names."""
        words = phrase(text).split(" ")
        if has_minus(text) or not "".join(words).isalpha():
            return None
        return next(filter(None, (self.books[book.code].named(words) for book in books)), None)

    def by_last_word(self, word: str) -> int | None:
        """People leave out the spaghetti of "spaghetti alla carbonara"."""
        return self.books[ENGLISH].last_words.get(word)

    def through_typo(self, words: Sequence[str], books: Sequence[Phrasebook]) -> int | None:
        found = filter(None, (self.books[book.code].nearest(words) for book in books))
        return min(found, key=lambda near: near[0], default=(0, None))[1]
