"""The one filter for diets and exclusions. It goes by tags and relations, never by names."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from engine.knowledge.catalogue import Catalogue
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.query import Query

Mask = NDArray[np.bool_]

KOSHER = "kosher"
KEPT_APART = ("meat", "dairy")  # by a kosher kitchen
# What is made of one of these alone is that food in another form: tahini, garlic powder.
KEPT_IN_ANY_FORM = frozenset({"nut", "spice", "herb", "aromatic"})


class Allowance(Struct, frozen=True, eq=False):
    """What may be advised."""

    foods: Mask
    is_restricted: bool
    apart: tuple[Mask, Mask] | None = None  # no dish may hold some of each

    def admits(self, indices: list[int]) -> bool:
        """Whether these foods may be eaten together."""
        is_mixed = self.apart and all(any(map(side.item, indices)) for side in self.apart)
        return not is_mixed and all(map(self.foods.item, indices))


class Conflict(Struct, frozen=True):
    """How a food breaks the restrictions in force."""

    food: Ingredient
    diets: tuple[str, ...]
    excluded: tuple[Ingredient, ...]
    tags: tuple[str, ...]  # what it usually contains that those diets forbid


class Diets:
    def __init__(
        self, catalogue: Catalogue, lexicon: Lexicon, cautions: Mapping[Ingredient, str]
    ) -> None:
        self.names = list(catalogue.diets)
        self._forbidden = catalogue.diets
        self._tags = catalogue.tags
        self._lexicon = lexicon
        self._cautions = cautions
        self._tagged = cache(self._find_tagged)
        self._forms = lru_cache(256)(self._find_forms)
        self._barred = lru_cache(64)(self._find_barred)
        self._allowance = lru_cache(256)(self._find_allowance)

    def allowance(self, query: Query) -> Allowance:
        """A food that harms unless prepared is allowed only to one who asked for it."""
        sides: frozenset[str] = frozenset()
        if KOSHER in query.diets:
            sides = frozenset(KEPT_APART) & {t for i in query.ingredients for t in i.contains or ()}
        return self._allowance(query.diets, query.excluded, sides, self._risked(query))

    def allowance_of_dishes(self, query: Query) -> Allowance:
        """The query's foods are to choose from, so meat among them does not rule out dairy."""
        return self._allowance(query.diets, query.excluded, frozenset(), self._risked(query))

    def conflicts(self, foods: Iterable[Ingredient], query: Query) -> tuple[Conflict, ...]:
        """Of foods that are to be eaten together."""
        if not query.is_restricted:
            return ()
        foods = tuple(foods)
        tags_held = {tag for food in foods for tag in food.contains or ()}
        is_mixed = tags_held.issuperset(KEPT_APART)
        found = (self._conflict(food, query, is_mixed) for food in foods)
        return tuple(conflict for conflict in found if conflict.diets or conflict.excluded)

    def _risked(self, query: Query) -> tuple[Ingredient, ...]:
        return tuple(filter(self._cautions.__contains__, query.ingredients))

    def _conflict(self, food: Ingredient, query: Query, is_mixed: bool) -> Conflict:
        broken = {}
        for diet in self.names:
            if diet in query.diets:
                forbidden = [*self._forbidden[diet], *KEPT_APART * (diet == KOSHER and is_mixed)]
                broken[diet] = [t for t in forbidden if food.contains is None or t in food.contains]
        tags = dict.fromkeys(tag for held in broken.values() for tag in held if food.contains)
        return Conflict(
            food,
            tuple(diet for diet, held in broken.items() if held),
            tuple(other for other in query.excluded if self._is_form(food, other)),
            tuple(tags),
        )

    def _is_form(self, food: Ingredient, excluded: Ingredient) -> bool:
        """One who asks about "cake" is not told off for what some cakes hold."""
        if food.is_group:
            return excluded in (food, *food.ancestors(), *food.made_with)
        return bool(self._forms(excluded)[food.index])

    def _find_allowance(
        self,
        diets: frozenset[str],
        excluded: tuple[Ingredient, ...],
        sides: frozenset[str],
        risked: tuple[Ingredient, ...],
    ) -> Allowance:
        barred = self._barred(diets, sides, risked)
        for food in excluded:
            barred = barred | self._forms(food)
        allowed = ~barred
        allowed.flags.writeable = False  # it is shared by all who have these restrictions
        return Allowance(allowed, bool(diets or excluded), self._apart if KOSHER in diets else None)

    def _find_barred(
        self, diets: frozenset[str], sides: frozenset[str], risked: tuple[Ingredient, ...]
    ) -> Mask:
        tags = {tag for diet in diets for tag in self._forbidden[diet]}
        tags.update(tag for tag in KEPT_APART if sides - {tag})
        barred = self._lexicon.mask(
            food for food in self._cautions if food.role == "hazard" or food not in risked
        )
        for tag in tags:
            barred |= self._tagged(tag)
        if KOSHER in diets:
            barred |= np.logical_and(*self._apart)
        return barred

    @cached_property
    def _apart(self) -> tuple[Mask, Mask]:
        foods, mask = self._lexicon.ingredients, self._lexicon.mask
        meat, dairy = (mask(i for i in foods if tag in (i.contains or ())) for tag in KEPT_APART)
        return meat, dairy

    def _find_tagged(self, tag: str) -> Mask:
        everything = self._lexicon.ingredients
        return self._with_groups(i for i in everything if i.contains is None or tag in i.contains)

    def _find_forms(self, excluded: Ingredient) -> Mask:
        """All that an exclusion covers."""
        same = [excluded]
        if len(excluded.made_with) == 1 and excluded.made_with[0].role in KEPT_IN_ANY_FORM:
            same.append(excluded.made_with[0])
        wider = [family for food in same for family in food.ancestors()]
        # What is made with "nuts" may be made with walnuts.
        vague = [product for family in wider if family.is_group for product in family.products]
        barred = self._with_groups([*_containing([*same, *vague]), *wider])
        for tag, names in self._tags.items():
            if any(food.name in names for food in same):
                barred |= self._tagged(tag)
        return barred

    def _with_groups(self, barred: Iterable[Ingredient]) -> Mask:
        """A group is only as safe as its members: "stock" may be chicken stock."""
        found = set(barred)
        groups = {group for i in found for group in i.ancestors() if group.is_group}
        return self._lexicon.mask(found | groups)


def _containing(foods: list[Ingredient]) -> set[Ingredient]:
    """The foods, their kinds, what is made with any of them, and so on."""
    found, waiting = set(foods), list(foods)
    while waiting:
        ingredient = waiting.pop()
        new = {*ingredient.kinds, *ingredient.products} - found
        found |= new
        waiting += new
    return found
