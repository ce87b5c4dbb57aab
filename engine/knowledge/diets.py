"""The one filter for diets and exclusions. It goes by tags and relations, never by names."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from engine.knowledge.catalogue import Catalogue
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.query import Eater, Query

Mask = NDArray[np.bool_]

KOSHER = "kosher"
KEPT_APART = ("meat", "dairy")  # by a kosher kitchen
# What is made of one of these alone is that food in another form: tahini, garlic powder.
KEPT_IN_ANY_FORM = frozenset({"nut", "spice", "herb", "aromatic"})
GROUND_NUTS = frozenset({"nut butter", "nut flour", "sweet nut paste", "seed butter"})  # families
# The roles of extracts, whose few drops of alcohol matter only to one who is sober.
USED_BY_THE_DROP = frozenset({"spice", "filler"})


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
    eaters: tuple[Eater, ...] = ()

    @property
    def broken(self) -> Query:
        """The restrictions that it breaks."""
        diets, eaters = frozenset(self.diets), frozenset(self.eaters)
        return Query(excluded=self.excluded, diets=diets, eaters=eaters)


def each_restriction(query: Query) -> Iterator[Query]:
    """Yield a query for each of the restrictions alone."""
    yield from (Query(diets=frozenset({diet})) for diet in sorted(query.diets))
    yield from (Query(excluded=(food,)) for food in query.excluded)
    yield from (Query(eaters=frozenset({eater})) for eater in sorted(query.eaters))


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
        self._unfit = cache(self._find_unfit)
        self._ruled_out = lru_cache(64)(self._find_ruled_out)
        self._barred = lru_cache(64)(self._find_barred)
        self._allowance = lru_cache(256)(self._find_allowance)

    def allowance(self, query: Query) -> Allowance:
        """A food that harms unless prepared is allowed only to one who asked for it."""
        sides: frozenset[str] = frozenset()
        if KOSHER in query.diets:
            sides = frozenset(KEPT_APART) & {t for i in query.ingredients for t in i.contains or ()}
        return self._allowance(query.restrictions, sides, self._risked(query))

    def allowance_of_dishes(self, query: Query) -> Allowance:
        """The query's foods are to choose from, so meat among them does not rule out dairy."""
        return self._allowance(query.restrictions, frozenset(), self._risked(query))

    def ruled_out(self, query: Query) -> Mask:
        """Mark the foods that break a restriction, and the groups of which some member does."""
        return self._ruled_out(query.restrictions)

    def forbidden_tags(self, query: Query) -> set[str]:
        tags = {tag for diet in query.diets for tag in self._forbidden[diet]}
        for food in query.excluded:
            tags.update(self._tags_of(food))
        if Eater.SOBER in query.eaters:
            tags.add("alcohol")
        return tags | {"honey"} if Eater.BABY in query.eaters else tags

    def conflicts(self, foods: Iterable[Ingredient], query: Query) -> tuple[Conflict, ...]:
        """Of foods that are to be eaten together."""
        if not query.is_restricted:
            return ()
        foods = tuple(foods)
        tags_held = {tag for food in foods for tag in food.contains or ()}
        is_mixed = tags_held.issuperset(KEPT_APART)
        found = (self._conflict(food, query, is_mixed) for food in foods)
        return tuple(conflict for conflict in found if conflict.broken.is_restricted)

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
            tuple(eater for eater in sorted(query.eaters) if _is_unfit(food, eater)),
        )

    def _is_form(self, food: Ingredient, excluded: Ingredient) -> bool:
        """One who asks about "cake" is not told off for what some cakes hold."""
        if food.is_group:
            return excluded in (food, *food.ancestors(), *food.made_with)
        return bool(self._forms(excluded)[food.index])

    def _find_allowance(
        self,
        restrictions: Query,
        sides: frozenset[str],
        risked: tuple[Ingredient, ...],
    ) -> Allowance:
        diets = restrictions.diets
        allowed = ~(self._barred(diets, sides, risked) | self._ruled_out(restrictions))
        allowed.flags.writeable = False  # it is shared by all who have these restrictions
        apart = self._apart if KOSHER in diets else None
        return Allowance(allowed, restrictions.is_restricted, apart)

    def _find_ruled_out(self, restrictions: Query) -> Mask:
        tags = {tag for diet in restrictions.diets for tag in self._forbidden[diet]}
        masks = [
            self._lexicon.mask(()),
            *map(self._tagged, tags),
            *map(self._forms, restrictions.excluded),
            *map(self._unfit, restrictions.eaters),
        ]
        ruled_out: Mask = np.logical_or.reduce(masks)
        return ruled_out

    def _find_unfit(self, eater: Eater) -> Mask:
        return self._with_groups(i for i in self._lexicon.ingredients if _is_unfit(i, eater))

    def _find_barred(
        self, diets: frozenset[str], sides: frozenset[str], risked: tuple[Ingredient, ...]
    ) -> Mask:
        tags = [tag for tag in KEPT_APART if sides - {tag}]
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
        same = _with_source(excluded)
        wider = [family for food in same for family in food.ancestors()]
        # What is made with "nuts" may be made with walnuts.
        vague = [product for family in wider if family.is_group for product in family.products]
        barred = self._with_groups([*_containing([*same, *vague]), *wider])
        for tag in self._tags_of(excluded):
            barred |= self._tagged(tag)
        return barred

    def _tags_of(self, excluded: Ingredient) -> list[str]:
        """Return the tags that an exclusion rules out: dairy, for milk."""
        same = {food.name for food in _with_source(excluded)}
        return [tag for tag, names in self._tags.items() if not same.isdisjoint(names)]

    def _with_groups(self, barred: Iterable[Ingredient]) -> Mask:
        """A group is only as safe as its members: "stock" may be chicken stock."""
        found = set(barred)
        groups = {group for i in found for group in i.ancestors() if group.is_group}
        return self._lexicon.mask(found | groups)


def _with_source(food: Ingredient) -> list[Ingredient]:
    is_a_form = len(food.made_with) == 1 and food.made_with[0].role in KEPT_IN_ANY_FORM
    return [food, *food.made_with] if is_a_form else [food]


def _is_unfit(food: Ingredient, eater: Eater) -> bool:
    """None of the eaters gets alcohol, and a baby gets no honey or whole nuts either."""
    tags = food.contains
    if tags is None:
        return True
    if "alcohol" in tags and (eater is Eater.SOBER or food.role not in USED_BY_THE_DROP):
        return True
    is_nut = food.role == "nut" and not tags.isdisjoint(("nut", "peanut"))
    is_ground = any(family.name in GROUND_NUTS for family in food.ancestors())
    return eater is Eater.BABY and ("honey" in tags or (is_nut and not is_ground))


def _containing(foods: list[Ingredient]) -> set[Ingredient]:
    """The foods, their kinds, what is made with any of them, and so on."""
    found, waiting = set(foods), list(foods)
    while waiting:
        ingredient = waiting.pop()
        new = {*ingredient.kinds, *ingredient.products} - found
        found |= new
        waiting += new
    return found
