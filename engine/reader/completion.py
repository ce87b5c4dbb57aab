"""Completing a half-typed query, in any language and through a typo."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

from msgspec.structs import replace

from engine.knowledge.lexicon import Ingredient
from engine.query import Query
from engine.reader.ordering import distinct
from engine.reader.reader import Reader
from engine.reader.text import fold, fold_each, has_minus, tokenise
from engine.reader.words.cues import NEGATING
from engine.reader.words.phrasebook import Phrasebook
from engine.reader.words.prefixes import TELLING, Prefixes

LONGEST_NAME = 4  # words
SHORT_WORD = 3  # letters; "black be" and "peanut but" are on their way to a name
ENOUGH = 30
FEW = 3  # with fewer completions, other languages are asked
PROBES = ("kohlrabi", "parsnip", "okra")  # no allergens, and part of no longer name


class Completer:
    def __init__(self, reader: Reader, recipes: Sequence[int]) -> None:
        self._reader = reader
        self._alone = cache(lambda food: Query((food,)))
        self._probes = [reader.lexicon.by_name[name] for name in PROBES]
        self._prefixes = {
            code: Prefixes(book, reader.lexicon, recipes) for code, book in reader.books.items()
        }

    def prepare(self) -> None:
        for prefixes in self._prefixes.values():
            prefixes.prepare()

    def complete(self, text: str, language: str) -> list[Query]:
        """The queries that the text may grow into, likeliest first."""
        typed = tokenise(text)
        words = fold_each(typed)
        if _is_only_words(text, words):
            foods = self._of_one_name(words, language)[:ENOUGH]
            if found := [*self._dish(words, language), *map(self._alone, foods)]:
                return found[:ENOUGH]
        as_typed = self._reader.read(text, language, correct=False)
        is_whole = bool(as_typed.query.ingredients) and not (
            as_typed.unknown or as_typed.is_in_doubt
        )
        found = []
        start, foods = next(self._endings(words, language, not is_whole), (0, []))
        is_finished = is_whole and self._is_filter(words[start:], language)
        if (
            foods
            and not is_finished
            and not (as_typed.is_in_doubt and self._is_cue(words, language))
        ):
            found = self._grown(" ".join(typed[:start]), foods, language)
        if is_whole:
            # "ba" is the start of something, even if some language has that word.
            is_early = len(text) < TELLING and words[0] not in self._reader.books[language].exact
            found = [*found, as_typed.query] if is_early else [as_typed.query, *found]
        return list(distinct(found or self._corrected(text, language)))[:ENOUGH]

    def is_only_a_name(self, text: str, language: str) -> bool:
        """The text is a food's name, or breaks off within a word of one, so it asks nothing."""
        words, book = fold_each(tokenise(text)), self._reader.books[language]
        if not _is_only_words(text, words) or self._is_filter(words, language):
            return False
        name, last = " ".join(words), words[-1]
        is_known = len(last) >= TELLING and self._reader.matchers[language].use(last).known
        is_finished = is_known or last in book.exact or self._is_cue(words, language)
        if len(words) > 1 and len(last) <= SHORT_WORD:
            hit = book.cues.find(words, len(words) - 1)
            is_finished = _names_a_food(last, book) or bool(hit and hit.cue in NEGATING)
        is_start = not is_finished and bool(self._prefixes[language].starting(name))
        return is_start or _names_a_food(name, book)

    def _corrected(self, text: str, language: str) -> list[Query]:
        reading = self._reader.read(text, language)
        if reading.is_in_doubt:
            return []
        guessed = [_with(reading.query, guess) for guess in reading.suggestions]
        return [reading.query, *guessed] if reading.query.ingredients else guessed

    def _of_one_name(self, words: list[str], language: str) -> list[Ingredient]:
        """Most keystrokes go on a name in the user's language, and need no sentence read."""
        prefix = " ".join(words)
        found = self._prefixes[language].starting(prefix)
        if not found or self._is_filter(words, language):
            return []
        whole = self._reader.matchers[language].ingredient(words)
        food = whole.meaning.ingredient if whole else None
        is_meant = len(prefix) >= TELLING or prefix in self._reader.books[language].exact
        return list(dict.fromkeys([food, *found])) if food and is_meant else found

    def _dish(self, words: list[str], language: str) -> list[Query]:
        """The dish that the whole text names, unless it names foods."""
        matcher, dishes = self._reader.matchers[language], self._reader.dishes
        if len("".join(words)) <= TELLING or matcher.ingredient(words):
            return []
        if not dishes.whole_name(" ".join(words), matcher.familiar):
            return []
        reading = self._reader.read(" ".join(words), language, correct=False)
        return [reading.query] if reading.query.dish and not reading.is_in_doubt else []

    def _is_cue(self, words: list[str], language: str) -> bool:
        """The last word is no unfinished name: "nut allergy" must not grow into allspice."""
        return bool(self._reader.books[language].cues.find(words, len(words) - 1))

    def _is_filter(self, words: list[str], language: str) -> bool:
        meaning = self._reader.books[language].exact.get(" ".join(words))
        return bool(meaning and (meaning.key or meaning.avoided_by))

    def _endings(
        self, words: list[str], language: str, through_typos: bool
    ) -> Iterator[tuple[int, list[Ingredient]]]:
        """Where the unfinished name may start, longest first, and what it may be."""
        matcher = self._reader.matchers[language]
        starts = [
            start
            for start in range(max(len(words) - LONGEST_NAME, 0), len(words))
            if all(word.isalpha() for word in words[start:])
        ]
        for start in starts:
            prefix = " ".join(words[start:])
            found = list(self._prefixes[language].starting(prefix))
            for book in matcher.books[1:]:
                if len(found) < (FEW if len(prefix) >= TELLING else 1):
                    found += self._prefixes[book.code].starting(prefix)
            if found:
                yield start, found
        for start in starts[-2:] if through_typos else ():
            prefix = " ".join(words[start:])
            if len(prefix) >= TELLING and not matcher.is_everyday(prefix):
                books = matcher.familiar if prefix.isascii() else matcher.books
                near = (self._prefixes[book.code].nearly_starting(prefix) for book in books)
                if found := list(chain.from_iterable(near)):
                    yield start, found

    def _grown(self, before: str, ingredients: list[Ingredient], language: str) -> list[Query]:
        if not before:
            return [self._alone(ingredient) for ingredient in ingredients[:ENOUGH]]
        # "chicken no pea" goes on as an exclusion. Reading a whole name in its place tells.
        book = self._reader.books[language]
        probe = next((p for p in self._probes if fold(book.name(p)) not in fold(before)), None)
        reading = self._reader.read(f"{before} {book.name(probe)}", language) if probe else None
        if not reading or reading.is_in_doubt:
            return []
        query = replace(
            reading.query,
            ingredients=tuple(food for food in reading.query.ingredients if food is not probe),
            excluded=tuple(food for food in reading.query.excluded if food is not probe),
        )
        if probe in reading.query.excluded:
            grown = [replace(query, excluded=(*query.excluded, i)) for i in ingredients[:ENOUGH]]
            return grown if query.ingredients else []
        wanted = (food for food in ingredients[:ENOUGH] if food not in query.excluded)
        return [_with(query, food) for food in wanted] if probe in reading.query.ingredients else []


def _names_a_food(text: str, book: Phrasebook) -> bool:
    return text in book.exact and bool(book.exact[text].ingredient)


def _is_only_words(text: str, words: list[str]) -> bool:
    return "".join(words).isalpha() and not has_minus(text)


def _with(query: Query, ingredient: Ingredient) -> Query:
    if ingredient in query.ingredients or query.is_full:
        return query
    return replace(query, ingredients=(*query.ingredients, ingredient))
