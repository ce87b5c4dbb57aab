"""The ingredients, and how they are related: kind of, made with, stands in for."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

ROLES = frozenset({
    "herb", "spice", "aromatic", "vegetable", "fruit", "nut", "legume", "protein", "seafood",
    "dairy", "cheese", "starch", "fat", "acid", "condiment", "stock", "sweetener", "sweet",
    "drink", "family", "staple", "filler", "prepared", "hazard",
})  # fmt: skip
NEVER_ADVISED = frozenset({"family", "staple", "filler", "prepared", "hazard"})
ID_BITS = 15  # as many as a button can spare


class Row(TypedDict):
    """One line of the lexicon. Other ingredients are named by their English name."""

    id: int
    name: str
    family: str
    role: str
    emoji: str
    contains: list[str] | None  # None: nobody has checked
    made_with: list[str]
    stand_ins: list[str]
    profile: str


@dataclass(eq=False, slots=True)
class Ingredient:
    id: int  # stable across releases and reloads
    index: int  # its row in this model's tables
    name: str
    role: str
    emoji: str
    contains: frozenset[str] | None
    profile: str
    family: "Ingredient | None" = field(default=None, repr=False)
    kinds: list["Ingredient"] = field(default_factory=list, repr=False)
    made_with: list["Ingredient"] = field(default_factory=list, repr=False)
    products: list["Ingredient"] = field(default_factory=list, repr=False)
    stand_ins: list["Ingredient"] = field(default_factory=list, repr=False)
    # The widest real food that this is a kind of: mushroom for shiitake.
    base: "Ingredient" = field(init=False, repr=False)

    @property
    def is_group(self) -> bool:
        return self.role == "family"

    @property
    def source(self) -> "Ingredient | None":
        """The food of which this is another form. A liqueur is no form of its fruit."""
        first = self.made_with[0] if self.made_with else None
        is_alcohol = self.role == "drink" and "alcohol" in (self.contains or ())
        return None if first and is_alcohol and first.role != "drink" else first

    def ancestors(self) -> Iterator["Ingredient"]:
        """Its families, nearest first."""
        family = self.family
        while family:
            yield family
            family = family.family

    def with_kinds(self) -> Iterator["Ingredient"]:
        yield self
        for kind in self.kinds:
            yield from kind.with_kinds()


class Lexicon:
    def __init__(self, rows: Sequence[Row], former_ids: Mapping[int, int] | None = None) -> None:
        tags = cache(frozenset[str])  # most foods have the same few sets
        self.ingredients = [
            Ingredient(
                row["id"],
                index,
                row["name"],
                row["role"],
                row["emoji"],
                None if row["contains"] is None else tags(tuple(row["contains"])),
                row["profile"],
            )
            for index, row in enumerate(rows)
        ]
        self.by_id = {ingredient.id: ingredient for ingredient in self.ingredients}
        self.by_id |= {former: self.by_id[now] for former, now in (former_ids or {}).items()}
        self.by_name = {ingredient.name: ingredient for ingredient in self.ingredients}
        for ingredient, row in zip(self.ingredients, rows, strict=True):
            self._link(ingredient, row)
        for ingredient in self.ingredients:
            foods = [ingredient, *(a for a in ingredient.ancestors() if not a.is_group)]
            ingredient.base = foods[-1]
        self.forms = cache(self._find_forms)
        self.of_roles = cache(self._find_of_roles)
        self._kinds = lru_cache(64)(lambda family: _indices(family.with_kinds()))

    def _link(self, ingredient: Ingredient, row: Row) -> None:
        if row["family"]:
            ingredient.family = self.by_name[row["family"]]
            ingredient.family.kinds.append(ingredient)
        ingredient.stand_ins = [self.by_name[name] for name in row["stand_ins"]]
        ingredient.made_with = [self.by_name[name] for name in row["made_with"]]
        for source in ingredient.made_with:
            source.products.append(ingredient)

    def _find_forms(self, ingredient: Ingredient) -> NDArray[np.intp]:
        """What a cook would call the same thing: kinds, wider names, its source, its products."""
        wider = [a for a in ingredient.ancestors() if not a.is_group]
        sources = [form.source for form in (ingredient, *wider) if form.source]
        products = (
            product
            for form in (*ingredient.with_kinds(), *wider)
            for product in form.products
            if product.source is form
        )
        return np.concatenate([*map(self._kinds, (ingredient.base, *sources)), _indices(products)])

    def _find_of_roles(self, roles: frozenset[str]) -> NDArray[np.bool_]:
        return self.mask(i for i in self.ingredients if i.role in roles)

    def __len__(self) -> int:
        return len(self.ingredients)

    def mask(self, ingredients: Iterable[Ingredient]) -> NDArray[np.bool_]:
        mask = np.zeros(len(self), dtype=bool)
        mask[_indices(ingredients)] = True
        return mask

    @cached_property
    def advisable(self) -> NDArray[np.bool_]:
        """Which ingredients may stand in a pairing list."""
        return ~self.of_roles(NEVER_ADVISED)


def names_of(ingredients: Iterable[Ingredient]) -> list[str]:
    return [ingredient.name for ingredient in ingredients]


def _indices(ingredients: Iterable[Ingredient]) -> NDArray[np.intp]:
    return np.array([ingredient.index for ingredient in ingredients], dtype=np.intp)
