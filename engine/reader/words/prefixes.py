"""The foods whose names start with a prefix, the likeliest first."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.reader.text import fold, starting_with
from engine.reader.words.edits import nearest_texts
from engine.reader.words.phrasebook import Phrasebook

TELLING = 4  # letters, from which a prefix says which name is meant
SYNONYM = 0.005  # a hit on the name that is shown makes more sense than one on a synonym
FAMILY = 0.01  # "co" is not yet "condiment", but "chee" is cheese
MOST_NAMES = 150
LONG_PREFIX = 8  # letters, in which two slips are allowed
MOST_NEAR_PREFIXES = 12


class Prefixes:
    """Of one language. The arrays have a place for each of `Phrasebook.phrases`."""

    def __init__(self, book: Phrasebook, lexicon: Lexicon, recipes: Sequence[int]) -> None:
        self._book = book
        self._foods = lexicon.ingredients
        self._recipes = recipes
        self.starting = lru_cache(maxsize=128)(self._find_starting)  # short prefixes are few

    def prepare(self) -> None:
        _ = self._index

    def nearly_starting(self, prefix: str) -> list[Ingredient]:
        """Names that start one slip away from the prefix, or two from a long one."""
        texts, (_, worth) = self._book.phrases, self._index
        starts = {
            text[: len(prefix) + extra]
            for first in (prefix[0], prefix[1] + prefix[0])
            for places in [starting_with(first, texts)]
            for text in compress(texts[places], worth[places].tolist())
            for extra in (-1, 0, 1)
        }
        edits = 1 if len(prefix) < LONG_PREFIX else 2
        near = nearest_texts(prefix, sorted(starts), edits, MOST_NEAR_PREFIXES)
        if not near:
            return []
        return self._best(np.r_[*(starting_with(start, texts) for start, _, _ in near)], False)

    def _find_starting(self, prefix: str) -> list[Ingredient]:
        return self._best(starting_with(prefix, self._book.phrases), len(prefix) >= TELLING)

    def _best(self, places: slice | NDArray[np.intp], is_telling: bool) -> list[Ingredient]:
        indices, worth = self._index[0][places], self._index[1][places]
        if not is_telling:
            worth = worth * self._early_weights[indices]
        order = (-worth).argsort(kind="stable")[: min(np.count_nonzero(worth), MOST_NAMES)]
        return [self._foods[index] for index in dict.fromkeys(indices[order].tolist())]

    @cached_property
    def _early_weights(self) -> NDArray[np.float32]:
        return np.array([FAMILY if food.is_group else 1 for food in self._foods], np.float32)

    @cached_property
    def _index(self) -> tuple[NDArray[np.uint16], NDArray[np.float32]]:
        """Each phrase's food and worth. A hazard or a mere word has no worth."""
        book = self._book
        shown = [fold(book.name(food)[:TELLING]).replace("-", " ") for food in self._foods]
        indices = np.zeros(len(book.phrases), np.uint16)
        worth = np.zeros(len(book.phrases), np.float32)
        for at, text in enumerate(book.phrases):
            meaning = book.exact[text]
            if (food := meaning.ingredient) and not meaning.is_hazard:
                weight = 1 if shown[food.index] == text[:TELLING] else SYNONYM
                indices[at], worth[at] = food.index, weight * (self._recipes[food.index] + 1)
        return indices, worth
