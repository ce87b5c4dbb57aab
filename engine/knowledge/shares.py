"""How often each food and tag occurs in the real recipes of a dish, a kind or a way of cooking."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple
from zlib import crc32

from msgspec import Struct

from engine.counts import Integers, span
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.model import Model
from engine.reader.text import fold, tokenise
from engine.reader.words.dish_names import LONGEST, DishBook
from engine.reader.words.phrasebook import Phrasebook

FREQUENT = 0.12  # of a dish's recipes


class ShareArrays(NamedTuple):
    """A group is the recipes that bear one name. Its rows of foods are commonest first."""

    keys: Integers  # sorted: a `Dish.key` or a `style_key`
    recipes: Integers
    tags: Integers  # groups × tags
    foods: Integers
    counts: Integers
    food_ends: Integers


class Shares(Struct, frozen=True):
    recipes: int
    foods: dict[Ingredient, float]  # from 0 to 1, commonest first; the rare are left out
    tags: dict[str, float]

    @property
    def frequent_tags(self) -> set[str]:
        return {tag for tag, share in self.tags.items() if share >= FREQUENT}


def style_key(style: str, food: Ingredient | None = None) -> int:
    """Identify a kind of dish or a way of cooking, or its recipes of one food: leek soups."""
    return crc32(f"\n{style}\n{food.base.id if food else ''}".encode())


def main_words(title: str, book: Phrasebook) -> list[str]:
    """Return a title's folded words, up to its first bracket, comma or "with"."""
    joining = fold(book.tables.words("with", "")[0])
    words: list[str] = []
    for token in tokenise(fold(title).partition("(")[0]):
        if words and (token == joining or token in ",:;|"):
            break
        if token.isalpha():
            words.append(token)
    return words


def dishes_named(words: Sequence[str], book: Phrasebook, names: DishBook) -> Iterator[int]:
    """Yield the dishes whose names head the words, longest first: "easy seafood paella"."""
    stems, joining = book.stems(words), fold(book.tables.words("and", "")[0])
    for length in range(min(len(words), LONGEST), 0, -1):
        ending, opening = slice(-length, None), slice(length)
        heads = {"before": [ending], "after": [opening]}.get(book.modifier_side, [opening, ending])
        for head in heads:
            if head is ending and joining in words[-length - 1 : -length]:
                continue  # "Sausages and mash" is no recipe for mash
            if key := names.index.exact(words[head], stems[head], is_whole=length == len(words)):
                yield key


class ShareTable:
    def __init__(self, model: Model, lexicon: Lexicon) -> None:
        self._model = model
        self._lexicon = lexicon
        self.find = lru_cache(256)(self._find)

    def prepare(self) -> None:
        _ = self._arrays, self._tags

    @cached_property
    def _arrays(self) -> ShareArrays:
        return self._model.table("shares", ShareArrays)

    @cached_property
    def _tags(self) -> list[str]:
        return list(self._model.json("share_tags"))

    def _find(self, key: int) -> Shares | None:
        """Return None for a name that too few recipes bear."""
        arrays, everything = self._arrays, self._lexicon.ingredients
        row = int(arrays.keys.searchsorted(arrays.keys.dtype.type(key)))
        if row == len(arrays.keys) or arrays.keys.item(row) != key:
            return None
        recipes, places = arrays.recipes.item(row), span(arrays.food_ends, row)
        foods = zip(arrays.foods[places].tolist(), arrays.counts[places].tolist(), strict=True)
        tags = zip(self._tags, arrays.tags[row].tolist(), strict=True)
        return Shares(
            recipes,
            {everything[index]: count / recipes for index, count in foods},
            {tag: count / recipes for tag, count in tags if count},
        )
