"""The one way in for queries and recipe lines alike."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, cached_property

import numpy as np

import data
from engine.errors import MAX_CHARACTERS, MAX_INGREDIENTS, TooLongError, TooManyIngredientsError
from engine.knowledge.catalogue import ENGLISH, Catalogue
from engine.knowledge.lexicon import Lexicon
from engine.query import Intent, Query, Reading
from engine.reader.matching import Matcher
from engine.reader.phrasebook import Meaning, Phrasebook
from engine.reader.sentence import Sentence
from engine.reader.spelling import Corrector, Speller
from engine.reader.text import fold, phrase, tokenise
from engine.reader.titles import Title, read_title
from engine.reader.usage import Usage, Use

_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")


class Reader:
    def __init__(self, catalogue: Catalogue, lexicon: Lexicon, recipes: Sequence[int] = ()) -> None:
        """`recipes` counts each ingredient's recipes: it breaks ties between corrections."""
        recipes = recipes or [0] * len(lexicon)
        self._dish_kinds = catalogue.dish_kinds
        meaning = cache(Meaning)
        self.books = {
            code: Phrasebook(code, language, lexicon, meaning)
            for code, language in catalogue.languages.items()
        }
        self._codes = {
            name: code for code, book in self.books.items() for name in (code, fold(book.own_name))
        }
        self._spellers = {code: Speller(book, recipes) for code, book in self.books.items()}
        self.matchers = {
            code: Matcher(
                [self.books[c] for c in dict.fromkeys((code, ENGLISH, *self.books))], self._use
            )
            for code in self.books
        }

    def language(self, tag: str | None) -> str:
        """The supported language for a tag such as "pt-BR"; English for any other."""
        return self.find_language(tag or "") or ENGLISH

    def find_language(self, text: str) -> str | None:
        """By its tag, or by its own name for itself."""
        return self._codes.get(phrase(text).partition(" ")[0])

    def prepare(self) -> None:
        """Makes every index now, so that no query has to wait for one."""
        for speller in self._spellers.values():
            speller.prepare()
        self.read("warm up")

    def best_language(self, lines: Iterable[str]) -> str:
        """The language in which most of the words are at home; English on a tie."""
        words = (fold(token) for line in lines for token in tokenise(line) if token.isalpha())
        votes = Counter(code for word in words for code in self._use(word).native)
        return max(self.matchers[ENGLISH].books, key=lambda book: votes[book.code]).code

    def read_title(self, text: str, language: str = ENGLISH) -> Title:
        return read_title(text[:MAX_CHARACTERS], self.matchers[language], self._dish_kinds)

    def read_line(self, text: str, language: str = ENGLISH, *, correct: bool = True) -> Reading:
        """A recipe's ingredient line, by rules alone. What it only mentions is `left_out`."""
        return self._with_brackets(text, language, in_recipe=True, correct=correct)

    def read(
        self,
        text: str,
        language: str = ENGLISH,
        expected: Intent | None = None,
        *,
        correct: bool = True,
    ) -> Reading:
        """`expected` is the command that came with the text."""
        reading = self._with_brackets(text, language, in_recipe=False, correct=correct)
        return replace(reading, intent=expected) if expected else reading

    @cached_property
    def _usage(self) -> Usage:
        with np.load(data.READER, allow_pickle=False) as arrays:
            return Usage(arrays)

    def _use(self, word: str) -> Use:
        return self._usage.of(word)

    def _with_brackets(self, text: str, language: str, in_recipe: bool, correct: bool) -> Reading:
        if len(text) > MAX_CHARACTERS:
            raise TooLongError
        matcher = self.matchers[language]
        if remarks := _BRACKETS.findall(text):
            main = self._read(_BRACKETS.sub(" ", text), matcher, in_recipe, correct)
            reading = _with_remark(
                main, self._read("\n".join(remarks), matcher, in_recipe, correct)
            )
        else:
            reading = self._read(text, matcher, in_recipe, correct)
        if in_recipe:
            return reading
        if reading.query.size > MAX_INGREDIENTS:
            raise TooManyIngredientsError
        if not reading.query.ingredients and reading == _NOTHING and text.strip():
            return Reading(Query(), unknown=(text.strip(),))
        return reading

    def _read(self, text: str, matcher: Matcher, in_recipe: bool, correct: bool) -> Reading:
        typed = tokenise(text)
        words = [fold(token) for token in typed]
        whole = matcher.own.exact.get(" ".join(words))
        if (
            whole
            and whole.ingredient
            and (text.isascii() or matcher.own.spells(whole.ingredient, text))
        ):
            return Reading(Query((whole.ingredient,)))
        pieces = matcher.pieces(typed, words)
        if correct:
            pieces = Corrector(matcher, self._spellers, words).mend(pieces)
        return Sentence(matcher, typed, words, in_recipe).read(pieces)


_NOTHING = Reading(Query())


def _with_remark(main: Reading, remark: Reading) -> Reading:
    """Brackets may hold filters. Their foods count only if there is none outside."""
    outside, inside = main.query, remark.query
    ingredients = outside.ingredients or (() if main.suggestions else inside.ingredients)
    mentioned = dict.fromkeys((*main.left_out, *inside.ingredients, *remark.left_out))
    return Reading(
        Query(
            ingredients,
            tuple(dict.fromkeys((*outside.excluded, *inside.excluded))),
            outside.diets | inside.diets,
            outside.cuisine or inside.cuisine,
        ),
        main.unknown + remark.unknown,
        main.suggestions or (() if ingredients else remark.suggestions),
        tuple(food for food in mentioned if food not in ingredients),
    )
