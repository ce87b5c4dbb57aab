"""The one way in: text to a `Reading`. See docs/reading.md for the steps."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, cached_property

from msgspec.structs import replace

from engine.errors import (
    MAX_CHARACTERS,
    TooLongError,
    TooManyIngredientsError,
)
from engine.knowledge.catalogue import ENGLISH, Catalogue
from engine.knowledge.diets import Diets
from engine.knowledge.lexicon import Lexicon
from engine.query import Intent, Query, Reading
from engine.reader.intents import TRAITS
from engine.reader.labels.reading import LabelReader
from engine.reader.lists.lines import read_line
from engine.reader.messages import MessageReader
from engine.reader.names.matching import Matcher
from engine.reader.names.scanner import Scanner
from engine.reader.ordering import distinct
from engine.reader.sentences import encoder
from engine.reader.sentences.reading import SentenceReader
from engine.reader.text import fold, phrase, phrases, tokenise
from engine.reader.titles import Title, read_title
from engine.reader.words.dish_names import DishNames
from engine.reader.words.meanings import Meaning
from engine.reader.words.phrasebook import Phrasebook
from engine.reader.words.spelling import Speller
from engine.reader.words.usage import Usage

LONGEST_INSTANT = 300  # characters
_LINK = re.compile(r"\bhttps?://\S+|\bwww\.\S+|\b[\w-]+\.(?:com|org|net)\b/\S*", re.IGNORECASE)


class Reader:
    def __init__(self, catalogue: Catalogue, lexicon: Lexicon, recipes: Sequence[int] = ()) -> None:
        """`recipes` counts each ingredient's recipes, to break ties between corrections."""
        self.lexicon = lexicon
        self._catalogue = catalogue
        self._use = Usage().of
        self._dish_kinds = catalogue.dish_kinds
        meaning = cache(Meaning)
        self.books = books = {
            code: Phrasebook(code, language, lexicon, meaning)
            for code, language in catalogue.languages.items()
        }
        recipes = recipes or [0] * len(lexicon)
        self._spellers = {code: Speller(book, recipes) for code, book in books.items()}
        self.matchers = {
            code: Matcher(
                [books[c] for c in dict.fromkeys((code, ENGLISH, *books))],
                self._spellers,
                self._use,
            )
            for code in books
        }
        self.dishes = DishNames(books, catalogue.languages)
        self.scanner = Scanner(self.matchers)
        self.encoder = encoder.SHIPPED

    @cached_property
    def labels(self) -> LabelReader:
        return LabelReader(self)

    @cached_property
    def _messages(self) -> MessageReader:
        diets = Diets(self._catalogue, self.lexicon, {})
        parts = self.lexicon, diets, self.scanner, self.dishes, self.labels, self.encoder
        return MessageReader(self.scanner, self.dishes, SentenceReader(*parts))

    def language(self, tag: str | None) -> str:
        """The supported language for a tag such as "pt-BR"; English for any other."""
        return self.find_language(tag or "") or ENGLISH

    def find_language(self, text: str) -> str | None:
        """By its tag, or by its own name for itself."""
        word = phrase(text).partition(" ")[0]
        if word in self.books or not word:
            return word or None
        return next((c for c, book in self.books.items() if fold(book.own_name) == word), None)

    def best_language(self, lines: Iterable[str]) -> str:
        """The language in which most of the words are at home; English on a tie."""
        words = (fold(token) for line in lines for token in tokenise(line) if token.isalpha())
        votes = Counter(code for word in words for code in self._use(word).native)
        return max(self.matchers[ENGLISH].books, key=lambda book: votes[book.code]).code

    def find_key(self, kind: str, text: str, language: str = ENGLISH) -> str | None:
        return self.matchers[language].key(kind, text)

    def asks_what_to_buy(self, text: str) -> bool:
        words = f" {phrase(text)} "
        listed = (book.tables.listed("follow_up")["shopping"] for book in self.books.values())
        return any(f" {asking} " in words for row in listed for asking in phrases(row))

    def prepare(self) -> None:
        """Makes every index now, so that no query has to wait for one."""
        for code, book in self.books.items():
            book.prepare()
            self._spellers[code].prepare()
        self.dishes.prepare()
        self.labels.prepare()
        self.read("is leek vegan")  # loads the encoder
        self.read("lmeon")  # loads the word lists and rapidfuzz

    def is_instant(self, text: str, language: str) -> bool:
        """Say whether the text is only names, which are read in microseconds."""
        is_short = len(text) <= LONGEST_INSTANT
        return is_short and self._messages.names(text, self.matchers[language], True) is not None

    def read(
        self,
        text: str,
        language: str = ENGLISH,
        expected: Intent | None = None,
        *,
        after: Intent | None = None,
        correct: bool = True,
    ) -> Reading:
        """`expected` is the command that came with the text, and `after` the last request's."""
        if len(text) > MAX_CHARACTERS:
            raise TooLongError
        unlinked = _LINK.sub(" ", text) if "/" in text or "." in text else text
        reading = self._messages.read(unlinked, self.matchers[language], expected, after, correct)
        is_pasted = reading.intent is Intent.DISH and reading.query.ingredients
        if unlinked != text and not (
            is_pasted or reading.contents or reading.intent is Intent.EMERGENCY
        ):
            return Reading(Query(), intent=Intent.LINK, is_plain=False)
        limit = TRAITS[reading.intent].most_foods
        if reading.query.size + len(reading.doubtful) > limit:
            raise TooManyIngredientsError(limit)
        if not reading.query.ingredients and _says_nothing(reading):
            return replace(reading, unknown=distinct([text.strip()]))
        return reading

    def read_line(self, text: str, language: str = ENGLISH, *, correct: bool = True) -> Reading:
        """A recipe's ingredient line, by rules alone. What it only mentions is `left_out`."""
        if len(text) > MAX_CHARACTERS:
            raise TooLongError
        return read_line(
            text, self.scanner, self.matchers[language], in_recipe=True, correct=correct
        )

    def read_title(self, text: str, language: str = ENGLISH) -> Title:
        matcher = self.matchers[language]
        return read_title(self.scanner.title(text[:MAX_CHARACTERS], matcher), self._dish_kinds)


def _says_nothing(reading: Reading) -> bool:
    is_empty = reading.intent is Intent.PAIR and reading.query == Query()
    return is_empty and not (reading.unknown or reading.suggestions or reading.is_in_doubt)
