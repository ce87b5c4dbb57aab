"""Gathering dishes into the arrays that a model stores."""

from array import array
from collections.abc import Iterable, Sequence, Sized
from itertools import accumulate, chain, islice

import numpy as np

from engine.knowledge.dishes import COURSES, Dish, DishArrays, Part
from engine.knowledge.lexicon import Ingredient

_MENTIONED, _USED, _DEFINING = map(int, Part)  # plain numbers are stored faster
_TYPE_CODES = {"foods": "H", "food_ends": "I", "text_ends": "I", "keys": "I"}  # the rest are bytes


class DishWriter:
    """It keeps no `Dish`, so that a million take little more memory than their titles."""

    def __init__(self, cuisines: Sequence[str], kinds: Sequence[str]) -> None:
        self.courses, self.cuisines, self.kinds = (
            {name: place for place, name in enumerate((None, *names))}
            for names in (COURSES, cuisines, kinds)
        )
        self._columns = {name: array(_TYPE_CODES.get(name, "B")) for name in DishArrays._fields}

    def add(self, *dishes: Dish) -> None:
        """A title must be on one line."""
        columns, held = self._columns, [_parts(dish) for dish in dishes]
        texts = [f"{dish.title}\n{dish.url or ''}".encode(errors="replace") for dish in dishes]
        columns["food_ends"].extend(ends_of(held, after=len(columns["foods"])))
        columns["foods"].fromlist([food.index for parts in held for food in parts])
        columns["parts"].frombytes(bytes(chain.from_iterable(map(dict.values, held))))
        columns["text_ends"].extend(ends_of(texts, after=len(columns["texts"])))
        columns["texts"].frombytes(b"".join(texts))
        columns["keys"].fromlist([dish.key for dish in dishes])
        columns["provenance"].fromlist([dish.provenance for dish in dishes])
        columns["course"].fromlist([self.courses[dish.course] for dish in dishes])
        columns["cuisine"].fromlist([self.cuisines[dish.cuisine] for dish in dishes])
        columns["kind"].fromlist([self.kinds[dish.kind] for dish in dishes])
        columns["is_clear"].fromlist([dish.is_clear for dish in dishes])

    def arrays(self) -> DishArrays:
        return DishArrays(*(np.frombuffer(c, c.typecode) for c in self._columns.values()))


def ends_of(rows: Iterable[Sized], after: int) -> Iterable[int]:
    """Where each row ends, when they are laid end to end after so many places."""
    return islice(accumulate(map(len, rows), initial=after), 1, None)


def _parts(dish: Dish) -> dict[Ingredient, int]:
    parts = dict.fromkeys(dish.ingredients, _USED)
    for food in dish.defining:
        parts[food] = _DEFINING
    for food in dish.mentioned:
        if food not in parts:
            parts[food] = _MENTIONED
    return parts
