"""What shares a table: the sides for a dish, and menus."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import compress, islice

import numpy as np
from msgspec.structs import replace

from engine.knowledge.diets import Allowance, Mask
from engine.knowledge.dishes import Dish, dish_key
from engine.knowledge.lexicon import Ingredient
from engine.knowledge.recipes import MealPart
from engine.knowledge.sides import SidePart
from engine.query import Course, Query
from engine.questions.pairings import Pairings
from engine.questions.standings import Standings
from engine.ranking.tables.menus import COURSES, Earlier, Planner, Table, with_drink
from engine.ranking.tables.plates import Plate
from engine.ranking.tables.pool import Pool
from engine.ranking.tables.sides import SideList, SideRanker, is_cleared
from engine.resources import Resources

DRINKS_OFFERED = 5
# The family of foods that asks for each part of a meal. Any other family asks for its own sides.
FAMILIES = {
    SidePart.STARCH: "starchy food",
    SidePart.VEGETABLE: "vegetable",
    SidePart.SALAD: "salad greens",
    SidePart.SAUCE: "condiment",
    SidePart.BREAD: "bread",
    SidePart.TOPPING: "frosting",
}
# These kinds of dish say which side is wanted, if something else says what it is for.
PARTS_BY_KIND = {
    "salad": SidePart.SALAD, "bread": SidePart.BREAD, "flatbread": SidePart.BREAD,
    "sauce": SidePart.SAUCE, "dressing": SidePart.SAUCE, "dip": SidePart.SAUCE,
    "salsa": SidePart.SAUCE, "sweet sauce": SidePart.TOPPING, "side dish": None,
}  # fmt: skip
# The traits of sides that give each of `QUALITIES`, where they are not called the same.
TRAITS_OF = {
    "sour": {"sharp"}, "heat": {"hot"}, "fat": {"creamy"}, "salty": {"savoury"},
    "umami": {"savoury"}, "fresh": {"fresh", "cooling", "green", "herbal"},
    "flavour": {"sharp", "hot", "herbal", "savoury", "smoky"},
}  # fmt: skip


class Tables:
    def __init__(self, resources: Resources, pairings: Pairings, standings: Standings) -> None:
        self._resources = resources
        self._pairings = pairings
        self._standings = standings
        self._allowed_sides = lru_cache(32)(self._find_allowed_sides)
        self._allowed_recipes = lru_cache(32)(self._find_allowed_recipes)

    def prepare(self) -> None:
        """Read every table now, so that no user waits for one."""
        _ = self._sides, self._pool

    def plate(self, query: Query) -> Plate | None:
        """Return what the query wants sides for: a dish, or its foods, kind and cuisine."""
        if dish := self.named(query):
            return Plate.of(dish)
        foods, kind = query.ingredients, query.dish_kind
        kind = None if foods and kind in PARTS_BY_KIND else kind
        if not (foods or kind or query.cuisine):
            return None
        kinds = self._resources.catalogue.dish_kinds
        title = " ".join([*(food.name for food in foods[:2][::-1]), *filter(None, [kind])])
        # Pasta and cake are foods, but also kinds of dish.
        names = (each.name for food in foods for each in (food, *food.ancestors()))
        kind = kind or next((k for name in names for k in (name, f"{name}s") if k in kinds), None)
        course = Course(kinds[kind]) if kind else query.course or self._course_of(foods)
        return Plate(title, kind, query.cuisine, course, foods, foods)

    def named(self, query: Query) -> Dish | None:
        """Return the query's dish. Meatloaf is read as a food, but it is a main course too."""
        dishes = self._resources.dishes
        if query.dish is not None:
            return dishes.find(query.dish)
        is_one_food = len(query.ingredients) == 1 and not query.dish_kind
        dish = dishes.find(dish_key(query.ingredients[0].name)) if is_one_food else None
        return dish if _place(dish) in COURSES else None

    def sides(self, query: Query, count: int = 8) -> SideList:
        """Rank what to serve beside the query's dish, kind of dish or foods."""
        if not (plate := self.plate(query)):
            return SideList([])
        allowance = self._resources.diets.allowance(replace(query, ingredients=plate.foods))
        wanted = self._wanted(query, plate)
        allowed = self._allowed_sides(allowance) & wanted
        found = self._sides.rank(plate, query, allowed, count, is_narrowed=not wanted.all())
        is_side = _place(self.named(query)) is MealPart.SIDE and not found.is_by_custom
        if wanted.all() and (is_side or not found.entries):
            pool = self._pool
            is_offered = self._allowed_recipes(allowance) & np.isfinite(
                pool.for_place(MealPart.MAIN)
            )
            mains = self._sides.mains_for(plate, compress(pool.dishes, is_offered))
            if entries := list(islice(mains, count)):
                return SideList(entries, is_by_custom=True)
        return found

    def menu(
        self,
        query: Query,
        pantry: Sequence[Ingredient] = (),
        earlier: Earlier = Earlier(),  # noqa: B008
        month: int | None = None,
    ) -> Table:
        """Plan `query.meals` dinners, or three courses and a drink, leaning to the month."""
        resources, pool, named = self._resources, self._pool, self.named(query)
        allowance = resources.diets.allowance_of_dishes(query)
        scores = pool.scores(query, resources.lexicon.mask(pantry), month)
        scores[~self._allowed_recipes(allowance)] = -np.inf
        if named and (named.course is Course.DRINK or _place(named) is MealPart.SIDE):
            query, named = replace(query, ingredients=named.defining), None  # it is no course
        if named and not self._suits(named, query):
            named = None
        table = Planner(pool, query, scores, allowance).plan(named, earlier)
        main = table.dishes[table.places.index(MealPart.MAIN)]
        if query.meals or not main:
            return table
        drinks = self._pairings.drinks(replace(query.restrictions, dish=main.key), DRINKS_OFFERED)
        meal = [food.index for dish in table.served for food in dish.ingredients]
        fitting = [
            match
            for match in drinks
            if allowance.admits([*meal, *(food.index for food in match.style.ingredients)])
        ]
        return with_drink(table, fitting, earlier)

    def _suits(self, dish: Dish, query: Query) -> bool:
        """Whether the dish may be put on a menu as it is."""
        dishes, allowance = self._resources.dishes, self._resources.diets.allowance_of_dishes(query)
        row = dishes.row_of(dish.key)
        is_allowed = row is not None and dishes.is_allowed(row, allowance)
        return is_allowed and is_cleared(dish, query, self._standings)

    def _course_of(self, foods: Sequence[Ingredient]) -> Course:
        is_sweet = foods and all(food.role in ("sweet", "fruit") for food in foods)
        return Course.SWEET if is_sweet else Course.SAVOURY

    def _wanted(self, query: Query, plate: Plate) -> Mask:
        """Mark the sides that are of the kind, and have the quality, that was asked for."""
        sides, kind = self._sides.table.sides, query.kind
        part = next((p for p, name in FAMILIES.items() if kind and kind.name == name), None)
        if query.dish_kind != plate.kind:
            part = part or PARTS_BY_KIND.get(query.dish_kind or "")
        if part is SidePart.SAUCE and plate.course is Course.SWEET:
            part = SidePart.TOPPING
        traits = query.more and TRAITS_OF.get(query.more, {query.more})
        wanted = np.array(
            [
                part in (None, side.part)
                and not (traits and traits.isdisjoint(side.traits))
                and not (query.minutes and _minutes(side.dish) > query.minutes)
                for side in sides
            ],
            bool,
        )
        if kind and not part:
            members = self._resources.kinds.members(kind) | self._resources.lexicon.mask([kind])
            wanted &= self._sides.holding(members)
        return wanted

    def _find_allowed_sides(self, allowance: Allowance) -> Mask:
        dishes = self._resources.dishes
        return np.array(
            [
                allowance.admits([food.index for food in side.dish.ingredients])
                if side.row is None
                else dishes.is_allowed(side.row, allowance)
                for side in self._sides.table.sides
            ],
            bool,
        )

    def _find_allowed_recipes(self, allowance: Allowance) -> Mask:
        is_allowed = self._resources.dishes.is_allowed
        return np.array([is_allowed(row, allowance) for row in self._pool.rows.tolist()], bool)

    @cached_property
    def _sides(self) -> SideRanker:
        return SideRanker(self._resources, self._pairings, self._standings)

    @cached_property
    def _pool(self) -> Pool:
        return Pool(self._resources)


def _place(dish: Dish | None) -> MealPart | None:
    return dish.recipe.place if dish and dish.recipe else None


def _minutes(dish: Dish) -> int:
    return dish.recipe.minutes if dish.recipe else 0
