"""Gathering dishes into the arrays that a model stores."""

from array import array
from collections.abc import Sequence

import numpy as np

from engine.knowledge.dishes import COURSES, Dish, DishArrays, Part

TYPE_CODES = "HBIBIIBBBBB"  # of `DishArrays`' fields
_MENTIONED, _USED, _DEFINING = map(int, Part)  # plain numbers are stored faster


class DishWriter:
    """It keeps no `Dish`, so that a million take little more memory than their titles."""

    def __init__(self, cuisines: Sequence[str], kinds: Sequence[str]) -> None:
        self.courses, self.cuisines, self.kinds = (
            {name: place for place, name in enumerate((None, *names))}
            for names in (COURSES, cuisines, kinds)
        )
        self._columns = [array(code) for code in TYPE_CODES]

    def add(self, dish: Dish) -> None:
        foods, parts, food_ends, texts, text_ends, *labels = self._columns
        held = dict.fromkeys(dish.ingredients, _USED)
        for food in dish.defining:
            held[food] = _DEFINING
        for food in dish.mentioned:
            held.setdefault(food, _MENTIONED)
        foods.fromlist([food.index for food in held])
        parts.frombytes(bytes(held.values()))
        food_ends.append(len(foods))
        title = " ".join(dish.title.split())
        texts.frombytes(f"{title}\n{dish.url or ''}".encode(errors="replace"))
        text_ends.append(len(texts))
        values = (
            dish.key,
            dish.provenance,
            self.courses[dish.course],
            self.cuisines[dish.cuisine],
            self.kinds[dish.kind],
            dish.is_clear,
        )
        for column, value in zip(labels, values, strict=True):
            column.append(value)

    def arrays(self) -> DishArrays:
        return DishArrays(*(np.frombuffer(column, column.typecode) for column in self._columns))
