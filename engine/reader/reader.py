"""The one way in for queries and recipe lines alike."""

import re
from collections.abc import Sequence
from functools import cache

from engine.errors import MAX_CHARACTERS, MAX_INGREDIENTS, TooLongError, TooManyIngredientsError
from engine.knowledge.catalogue import ENGLISH, Catalogue
from engine.knowledge.lexicon import Lexicon
from engine.query import Query, Reading
from engine.reader.matching import Matcher
from engine.reader.phrasebook import Meaning, Phrasebook
from engine.reader.sentence import Sentence
from engine.reader.spelling import Corrector, Speller
from engine.reader.text import fold, phrase, tokenise
from engine.reader.usage import Usage

_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")


class Reader:
    def __init__(
        self, catalogue: Catalogue, lexicon: Lexicon, usage: Usage, recipes: Sequence[int]
    ) -> None:
        """`recipes` counts each ingredient's recipes: it breaks ties between corrections."""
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
                [self.books[c] for c in dict.fromkeys((code, ENGLISH, *self.books))], usage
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

    def read(
        self, text: str, language: str = ENGLISH, *, in_recipe: bool = False, correct: bool = True
    ) -> Reading:
        """`in_recipe` says that the text is an ingredient line even if it gives no amount."""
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
