"""Named dishes: the repertoire, linkable sources and the operator's own recipes, in one table."""

from array import array
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from msgspec import Struct

from engine.counts import Integers, span
from engine.knowledge.diets import Allowance, Mask
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.knowledge.recipes import Recipe, parse_recipe, recipe_rows
from engine.query import Course

COURSES = tuple(Course)


class Provenance(IntEnum):
    REPERTOIRE = 0
    LINKED = 1
    OWN = 2


class Part(IntEnum):
    """What a food is to a dish."""

    MENTIONED = 0  # an alternative, or a word of the title: it counts for restrictions alone
    USED = 1
    DEFINING = 2


class Dish(Struct, frozen=True):
    title: str
    ingredients: tuple[Ingredient, ...]
    defining: tuple[Ingredient, ...]  # among the ingredients
    provenance: Provenance
    course: Course | None = None
    cuisine: str | None = None
    kind: str | None = None
    url: str | None = None
    mentioned: tuple[Ingredient, ...] = ()
    is_clear: bool = True  # every line was understood; if not, it may hold anything
    recipe: Recipe | None = None  # one that we wrote; its foods are the ingredients

    @property
    def key(self) -> int:
        """Stable across releases and reloads, so a button can hold it.

        A classic goes by its name alone; many recipes may share a title.
        """
        if self.provenance is Provenance.REPERTOIRE:
            return dish_key(self.title)
        ids = [food.id for food in self.ingredients]
        if self.provenance is Provenance.OWN:  # quicker, as there may be a million
            return crc32(array("H", ids), dish_key(f"{self.title}\n{self.url}"))
        return dish_key(f"{self.title}\n{self.url}\n{sorted(ids)}")


class Cited(Struct, frozen=True):
    """As much of a dish as a reason needs."""

    row: int
    title: str


def dish_key(title: str) -> int:
    return crc32(title.casefold().encode(errors="replace"))


class DishArrays(NamedTuple):
    """As a model stores them. An `_ends` array gives each dish's end in the one before it."""

    foods: Integers  # ingredient indices
    parts: Integers
    food_ends: Integers
    texts: Integers  # UTF-8: the title, a line feed, the link
    text_ends: Integers
    keys: Integers
    provenance: Integers
    course: Integers  # these three: 0 for none, else 1 + the place in their list
    cuisine: Integers
    kind: Integers
    is_clear: Integers


class Dishes:
    """A dish is a row number here, and becomes a `Dish` only to be shown."""

    def __init__(
        self, arrays: DishArrays, lexicon: Lexicon, cuisines: Sequence[str], kinds: Sequence[str]
    ) -> None:
        self.arrays = arrays
        self.cuisines = (None, *cuisines)
        self.kinds = (None, *kinds)
        self.courses = (None, *COURSES)
        self._lexicon = lexicon
        self._dish = lru_cache(512)(self._read)

    def __len__(self) -> int:
        return len(self.arrays.keys)

    def __getitem__(self, row: int) -> Dish:
        return self._dish(row)

    def find(self, key: int) -> Dish | None:
        row = self.row_of(key)
        return None if row is None else self[row]

    def row_of(self, key: int) -> int | None:
        rows = np.flatnonzero(self.arrays.keys == key)
        return int(rows[0]) if len(rows) else None

    @cached_property
    def recipes(self) -> dict[int, Recipe]:
        """All the recipes that we wrote, by the rows of their dishes."""
        rows = np.flatnonzero(np.isin(self.arrays.keys, list(self._recipe_rows))).tolist()
        return {row: recipe for row in rows if (recipe := self._recipe(row))}

    def titled(self, provenance: Provenance) -> Iterator[Cited]:
        return map(self.cited, np.flatnonzero(self.arrays.provenance == provenance).tolist())

    def cited(self, row: int) -> Cited:
        return Cited(row, self._texts(row)[0])

    def labelled(self, label: str) -> Mask:
        """The dishes of a course, a cuisine or a kind."""
        arrays = self.arrays
        for labels, column in (
            (self.courses, arrays.course),
            (self.cuisines, arrays.cuisine),
            (self.kinds, arrays.kind),
        ):
            if label in labels:
                chosen: Mask = column == labels.index(label)
                return chosen
        return np.zeros(len(self), dtype=bool)

    def is_allowed(self, row: int, allowance: Allowance) -> bool:
        """Under any restriction, every line must have been understood and be allowed."""
        arrays = self.arrays
        if allowance.is_restricted and not arrays.is_clear.item(row):
            return False
        return allowance.admits(arrays.foods[span(arrays.food_ends, row)].tolist())

    @cached_property
    def _recipe_rows(self) -> dict[int, dict[str, str]]:
        return {dish_key(row["name"]): row for row in recipe_rows()}

    def _recipe(self, row: int) -> Recipe | None:
        """A recipe with a food that the model has not counted must wait for the next build.

        Restrictions go by the model's foods, so showing it could break one.
        """
        arrays = self.arrays
        if arrays.provenance.item(row) != Provenance.REPERTOIRE:
            return None
        if not (written := self._recipe_rows.get(arrays.keys.item(row))):
            return None
        recipe = parse_recipe(written, self._lexicon)
        counted = set(arrays.foods[span(arrays.food_ends, row)].tolist())
        return recipe if counted.issuperset(food.index for food in recipe.foods) else None

    def _texts(self, row: int) -> list[str]:
        """Its title and its link."""
        return self.arrays.texts[span(self.arrays.text_ends, row)].tobytes().decode().split("\n", 1)

    def _read(self, row: int) -> Dish:
        arrays, everything = self.arrays, self._lexicon.ingredients
        places = span(arrays.food_ends, row)
        foods = [everything[index] for index in arrays.foods[places].tolist()]
        parts = list(zip(foods, arrays.parts[places].tolist(), strict=True))
        mentioned, defining = Part.MENTIONED.value, Part.DEFINING.value
        title, url = self._texts(row)
        return Dish(
            title,
            tuple([food for food, part in parts if part != mentioned]),
            tuple([food for food, part in parts if part == defining]),
            Provenance(arrays.provenance.item(row)),
            self.courses[arrays.course.item(row)],
            self.cuisines[arrays.cuisine.item(row)],
            self.kinds[arrays.kind.item(row)],
            url or None,
            tuple([food for food, part in parts if part == mentioned]),
            bool(arrays.is_clear.item(row)),
            self._recipe(row),
        )
