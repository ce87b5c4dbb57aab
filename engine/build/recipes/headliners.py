"""Headliners: the foods that a recipe's title names and its lines hold."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from engine.knowledge.lexicon import Ingredient


def headliners_of(
    named: Iterable[Ingredient], foods: Collection[Ingredient]
) -> dict[Ingredient, Ingredient]:
    """Each headliner, with the food among the lines that it stands for."""
    found = {}
    for name in named:
        if name in foods:
            found[name] = name
        elif kinds := list(filter(_with_kinds(name).__contains__, foods)):
            if len(kinds) == 1 or not name.is_group:  # "vegetable soup" singles out none
                found[name] = kinds[0]
        elif products := [food for food in foods if food.made_with and food.made_with[0] is name]:
            found[name] = products[0]  # "coconut curry", with coconut milk
        elif sources := [f for f in (name.family, *name.made_with[:1]) if f and f in foods]:
            found[sources[0]] = sources[0]  # "carrot cake", with carrots
    return found


@lru_cache(maxsize=5000)
def _with_kinds(family: Ingredient) -> frozenset[Ingredient]:
    return frozenset(family.with_kinds())
