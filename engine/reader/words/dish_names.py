"""The names of dishes, in every language. Nothing here is read until a text may name one."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple

import data
from engine.knowledge.catalogue import ENGLISH, Language
from engine.knowledge.dishes import dish_key
from engine.knowledge.recipes import recipe_rows
from engine.knowledge.tables import cells, read_rows
from engine.packed import HashIndex, packed_texts
from engine.query import Intent
from engine.reader.text import has_minus, phrase, phrases
from engine.reader.words.edits import nearest_texts
from engine.reader.words.phrasebook import Phrasebook

LONGEST = 8  # words
LETTERS_PER_SLIP = 5
MOST_SLIPS = 2
ABOUT_A_DISH = frozenset({Intent.DISH, Intent.CHECK, Intent.DRINK})
CLASSICS = "classics"  # the table of names for dishes that need not have a recipe


class DishSpan(NamedTuple):
    start: int
    end: int
    key: int


class Name(NamedTuple):
    text: str
    title: str  # the dish's English one
    is_shown: bool


class Shown(NamedTuple):
    name: str
    gloss: str  # what the dish is, where its name would not tell


class NameIndex:
    """A language's names, each with its dish. Of those that are alike, the first is meant."""

    def __init__(self, names: Sequence[Name], book: Phrasebook) -> None:
        self._book = book
        self._fillers = frozenset(phrases(book.tables.listed("dish_name").get("fillers", "")))
        spellings = [phrase(name.text) for name in names]
        self._keys = array("I", [dish_key(name.title) for name in names])
        self._spellings = packed_texts(spellings)
        self._in_order = HashIndex(self._joined(), range(len(names)))

    def prepare(self) -> None:
        _ = self._in_any_order, self._by_initial

    def exact(self, words: Sequence[str], stems: Sequence[str], *, is_whole: bool) -> int | None:
        """Find the name in any inflection. "Tortilla" and "tortillas" may be two dishes."""
        places = self._in_order.places("".join(stems))
        # A lone word may share its stem with an adjective: "fried" is not "fries".
        is_risky = self._book.code == ENGLISH or (self._book.is_latin and not is_whole)
        if places and len(words) == 1 and (is_risky or self._book.is_preparation(words[0])):
            places = [at for at in places if _differ_by_number(self._spellings[at], words[0])]
        if not places:
            return None
        spelt = (at for at in places if self._spellings[at] == " ".join(words))
        at = next(spelt, places[0])
        return self._keys[at if self._keys[at] in _recipe_cuisines() else places[0]]

    def loose(self, words: Sequence[str]) -> int | None:
        """Find the name in any order, whatever its articles and prepositions."""
        bag = self._bag(words, self._book.stems(words))
        if len(kept := [word for word in words if word not in self._fillers]) == 1:
            return self.exact(kept, [bag], is_whole=False)
        return next((self._keys[at] for at in self._in_any_order.places(bag) if bag), None)

    def nearest(self, words: Sequence[str]) -> tuple[int, int] | None:
        """Return the number of slips to the nearest name, and its dish."""
        stems = self._book.stems(words)
        # A word that is known as it stands is no slip: "рыба" is not "грибы".
        text, sound = "".join(stems), [stem for stem in stems if self._book.with_stems([stem])]
        slips = min(sum(map(len, words)) // LETTERS_PER_SLIP, MOST_SLIPS)
        for name, edits, _ in nearest_texts(text, self._by_initial.get(text[:1], []), slips):
            if all(stem in name for stem in sound):
                return edits, self._keys[self._in_order.places(name)[0]]
        return None

    def _stemmed(self) -> list[str]:
        return self._book.stemmer.of_phrases(list(self._spellings))

    def _joined(self) -> list[str]:
        """Return each name's stems without spaces, as "hotpot" is "hot pot"."""
        return [stems.replace(" ", "") for stems in self._stemmed()]

    @cached_property
    def _in_any_order(self) -> HashIndex:
        bags = map(self._bag, map(str.split, self._spellings), map(str.split, self._stemmed()))
        return HashIndex(list(bags), range(len(self._keys)))

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for text in self._joined():
            names.setdefault(text[:1], []).append(text)
        return names

    def _bag(self, words: Sequence[str], stems: Sequence[str]) -> str:
        kept = (stem for word, stem in zip(words, stems, strict=False) if word not in self._fillers)
        return " ".join(sorted(kept))


class DishBook:
    """One language's names for dishes. English also has every title of the repertoire."""

    def __init__(self, book: Phrasebook, language: Language) -> None:
        self._book = book
        self._folder = language.folder / "dishes"

    def names(self) -> Iterator[tuple[str, str]]:
        """Yield each name with its dish's English title."""
        return ((name.text, name.title) for name in self._names())

    def shown(self, title: str) -> str:
        return self.translated.get(dish_key(title), Shown(title, "")).name

    def gloss(self, title: str) -> str:
        return self.translated.get(dish_key(title), Shown(title, "")).gloss

    def spans(self, words: Sequence[str]) -> Iterator[DishSpan]:
        stems = self._book.stems(words)
        for start in range(len(words)):
            for end in range(start + 1, min(start + LONGEST, len(words)) + 1):
                if key := self.index.exact(
                    words[start:end], stems[start:end], is_whole=end - start == len(words)
                ):
                    yield DishSpan(start, end, key)

    @cached_property
    def translated(self) -> dict[int, Shown]:
        """The dishes that have a name in this language, by their keys."""
        rows = reversed(self._rows())
        return {dish_key(title): Shown(name, gloss) for title, name, _, gloss in rows if name}

    @cached_property
    def index(self) -> NameIndex:
        """A name that dishes share goes to one with a recipe, and of the language's own cuisine."""
        home, cuisines = self._book.tables.words("dish_name", "home_cuisines"), _recipe_cuisines()

        def precedence(name: Name) -> tuple[bool, int, bool]:
            cuisine = cuisines.get(dish_key(name.title))
            nearness = home.index(cuisine) if cuisine in home else len(home)
            return cuisine is None, nearness, not name.is_shown

        return NameIndex(sorted(self._names(), key=precedence), self._book)

    def _names(self) -> Iterator[Name]:
        if self._book.code == ENGLISH:
            for path in sorted(data.DISHES.glob("*.tsv")):
                yield from (Name(title, title, True) for title, *_ in read_rows(path)[1:])
            yield from (Name(row["name"], row["name"], True) for row in recipe_rows())
        for title, shown, others, _ in self._rows():
            yield from (Name(name, title, name == shown) for name in cells(shown) + cells(others))

    def _rows(self) -> list[list[str]]:
        """Read every table: a title, its name, other names and a gloss. A recipe's come first."""
        paths = sorted(self._folder.glob("*.tsv"), key=lambda path: (path.stem == CLASSICS, path))
        return [[*row, "", ""][:4] for path in paths for row in read_rows(path)[1:]]


class DishNames:
    """`books` start with the asker's language. Each method gives a dish by its key."""

    def __init__(self, books: Mapping[str, Phrasebook], languages: Mapping[str, Language]) -> None:
        self.books = {code: DishBook(book, languages[code]) for code, book in books.items()}

    def prepare(self) -> None:
        for book in self.books.values():
            book.index.prepare()
            _ = book.translated

    def spans(self, words: Sequence[str], books: Sequence[Phrasebook]) -> list[DishSpan]:
        """Find the names among the words: the longest first, and then in the order of the books."""
        found = [span for book in books for span in self.books[book.code].spans(words)]
        return sorted(found, key=lambda span: span.start - span.end)

    def whole_name(self, text: str, books: Sequence[Phrasebook]) -> int | None:
        """Find the dish that all of the text names."""
        words = phrase(text).split(" ")
        if has_minus(text) or len(words) > LONGEST or not "".join(words).isalnum():
            return None
        familiar = [book for book in books if book is books[0] or book.code == ENGLISH]
        if key := self._named(words, familiar):
            return key
        is_latin = "".join(words).isascii()
        return self._named(
            words, [b for b in books if b not in familiar and b.is_latin == is_latin]
        )

    def through_typo(self, words: Sequence[str], books: Sequence[Phrasebook]) -> int | None:
        found = filter(None, (self.books[book.code].index.nearest(words) for book in books))
        return min(found, key=lambda near: near[0], default=(0, None))[1]

    def _named(self, words: Sequence[str], books: Sequence[Phrasebook]) -> int | None:
        for book in books:
            if key := self.books[book.code].index.exact(words, book.stems(words), is_whole=True):
                return key
        # "Milk chocolate" is a food, and no way to say "chocolate milk".
        if any(book.exact.get(" ".join(words)) for book in books[:1]):
            return None
        return next(filter(None, (self.books[b.code].index.loose(words) for b in books)), None)


def _differ_by_number(name: str, word: str) -> bool:
    """Say whether they are the same but for spaces and a plural ending."""
    shorter, longer = sorted((name.replace(" ", ""), word), key=len)
    return longer in (shorter, f"{shorter}s", f"{shorter}es")


@cache
def _recipe_cuisines() -> dict[int, str]:
    """Return the cuisine of each dish that has a recipe, by the dish's key."""
    return {dish_key(row["name"]): row["cuisine"] for row in recipe_rows()}
