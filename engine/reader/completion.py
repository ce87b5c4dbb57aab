"""Completing a half-typed query, in any language and through a typo."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.knowledge.lexicon import Ingredient
from engine.query import Query
from engine.reader.phrasebook import Phrasebook
from engine.reader.reader import Reader
from engine.reader.text import fold, tokenise

LONGEST_NAME = 4  # words
ENOUGH = 30


class Prefixes:
    """One language's names in alphabetical order."""

    def __init__(self, book: Phrasebook, recipes: Sequence[int]) -> None:
        self._book = book
        self._recipes = recipes

    @cached_property
    def _index(self) -> tuple[list[str], list[Ingredient], np.ndarray]:
        book = self._book
        foods = {text: m.ingredient for text, m in book.exact.items() if m.ingredient}
        texts = sorted(foods)
        ingredients = [foods[text] for text in texts]
        # A hit on the name that is shown makes more sense than one on a synonym.
        worth = [
            (self._recipes[i.index] + 1)
            * (1 if fold(book.name(i)[:4]).replace("-", " ") == text[:4] else 0.02)
            * (0.01 if i.is_group else 1)
            for text, i in zip(texts, ingredients, strict=True)
        ]
        return texts, ingredients, np.array(worth, dtype=np.float32)

    def starting(self, prefix: str) -> list[Ingredient]:
        return self._best([self._range(prefix)])

    def nearly_starting(self, prefix: str) -> list[Ingredient]:
        """Names that start one slip away from the prefix, or two from a long one."""
        texts, length, edits = self._index[0], len(prefix), 1 if len(prefix) < 8 else 2
        starts = {
            text[: length + extra]
            for first in {prefix[0], prefix[1] + prefix[0]}
            for text in texts[slice(*self._range(first))]
            for extra in (-1, 0, 1)
        }
        near = process.extract(
            prefix, sorted(starts), scorer=OSA.distance, score_cutoff=edits, limit=12
        )
        return self._best([self._range(start) for start, _, _ in near])

    def _range(self, prefix: str) -> tuple[int, int]:
        texts = self._index[0]
        return bisect_left(texts, prefix), bisect_left(texts, prefix + "\U0010ffff")

    def _best(self, ranges: list[tuple[int, int]]) -> list[Ingredient]:
        _, ingredients, worth = self._index
        ranges = [(low, high) for low, high in ranges if low < high]
        if not ranges:
            return []
        places = np.concatenate([np.arange(low, high) for low, high in ranges])
        best = places[np.argsort(-worth[places], kind="stable")[: 5 * ENOUGH]]
        return list(dict.fromkeys([ingredients[at] for at in best.tolist()]))


class Completer:
    def __init__(self, reader: Reader, recipes: Sequence[int]) -> None:
        self._reader = reader
        self._prefixes = {code: Prefixes(book, recipes) for code, book in reader.books.items()}

    def prepare(self) -> None:
        for prefixes in self._prefixes.values():
            prefixes.starting("a")

    def complete(self, text: str, language: str) -> list[Query]:
        """The queries that the text may grow into, likeliest first."""
        typed = tokenise(text)
        words = [fold(token) for token in typed]
        as_typed = self._reader.read(text, language, correct=False)
        is_whole = bool(as_typed.query.ingredients) and not as_typed.unknown
        found = [as_typed.query] if is_whole else []
        start, ingredients = next(self._endings(words, language, not is_whole), (0, []))
        if ingredients and not (is_whole and self._is_filter(words[start:], language)):
            found += self._grown(" ".join(typed[:start]), ingredients, language)
        if not found:
            corrected = self._reader.read(text, language)
            found = [corrected.query] if corrected.query.ingredients else []
            found += [_with(corrected.query, guess) for guess in corrected.suggestions]
        elif is_whole and len(text) < 4 and words[0] not in self._reader.books[language].exact:
            # "ba" is the start of something, even if some language has that word.
            found.append(found.pop(0))
        return list(dict.fromkeys(found))[:ENOUGH]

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
            found = self._prefixes[language].starting(prefix)
            for book in matcher.books[1:]:
                if len(found) < (3 if len(prefix) > 3 else 1):
                    found += self._prefixes[book.code].starting(prefix)
            if found:
                yield start, found
        for start in starts[-2:] if through_typos else ():
            prefix = " ".join(words[start:])
            if len(prefix) >= 4 and not matcher.is_everyday(prefix, matcher.familiar):
                books = matcher.familiar if prefix.isascii() else matcher.books
                near = (self._prefixes[book.code].nearly_starting(prefix) for book in books)
                if found := list(chain.from_iterable(near)):
                    yield start, found

    def _grown(self, before: str, ingredients: list[Ingredient], language: str) -> list[Query]:
        if not before:
            return [Query((ingredient,)) for ingredient in ingredients[:ENOUGH]]
        # "chicken no pea" goes on as an exclusion. Reading a whole name in its place tells.
        probe = self._reader.books[language].name(ingredients[0])
        query = self._reader.read(before, language).query
        if ingredients[0] in self._reader.read(f"{before} {probe}", language).query.excluded:
            grown = [replace(query, excluded=(*query.excluded, i)) for i in ingredients[:ENOUGH]]
            return grown if query.ingredients and not query.is_full else []
        return [_with(query, ingredient) for ingredient in ingredients[:ENOUGH]]


def _with(query: Query, ingredient: Ingredient) -> Query:
    if ingredient in query.ingredients or query.is_full:
        return query
    return replace(query, ingredients=(*query.ingredients, ingredient))
