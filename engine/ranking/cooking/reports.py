"""`Engine.dish`: what a dish is, what would lift it, and how it stands with the restrictions."""

from math import log

from msgspec.structs import replace

from engine.errors import MAX_INGREDIENTS
from engine.knowledge.dishes import Dish, Provenance
from engine.knowledge.lexicon import Ingredient
from engine.query import Query
from engine.questions.pairings import Pairings
from engine.ranking.cooking.at_hand import AtHand
from engine.ranking.cooking.equivalents import Equivalents
from engine.ranking.cooking.restrictions import purpose_in
from engine.ranking.cooking.results import DishReport
from engine.ranking.cooking.worth import substance
from engine.ranking.results import Entry
from engine.ranking.swaps import Swapper
from engine.resources import Resources

MOST_DEFINING = 3
LATER_LINE = 0.95  # a recipe starts with what matters most
# One more of these would make another dish of it.
MAIN_ROLES = frozenset({"protein", "seafood", "starch", "stock"})


def report_on(
    resources: Resources, pairings: Pairings, swapper: Swapper, query: Query, count: int
) -> DishReport | None:
    equivalents = resources.written.equivalents
    if query.dish is not None:
        dish, had = resources.dishes.find(query.dish), query
    else:
        dish, had = _pasted(pairings, query), replace(query, ingredients=())
    if not dish:
        return None
    fitted = AtHand(had, (), equivalents, resources.diets).proposal(dish)
    if not dish.defining:
        dish = replace(dish, defining=_defining(resources, equivalents, dish))
    conflicts = resources.diets.conflicts(dict.fromkeys(dish.ingredients + dish.mentioned), query)
    mends = {c.food: _stand_in(resources, swapper, c.food, dish, query) for c in conflicts}
    return DishReport(
        dish,
        tuple(food for food in dish.ingredients if food not in dish.defining),
        fitted.uses,
        fitted.missing,
        fitted.changes,
        _additions(resources, pairings, dish, query, count),
        conflicts,
        {food: stand_in for food, stand_in in mends.items() if stand_in},
        dish.is_clear and not conflicts,
    )


def _pasted(pairings: Pairings, query: Query) -> Dish | None:
    if not query.ingredients:
        return None
    course = pairings.course_of(replace(query, ingredients=query.ingredients[:MAX_INGREDIENTS]))
    return Dish("", query.ingredients, (), Provenance.OWN, course, query.cuisine, query.dish_kind)


def _defining(resources: Resources, equivalents: Equivalents, dish: Dish) -> tuple[Ingredient, ...]:
    """Where no title says: the foods that make the most of the meal, and few other meals."""
    corpus = resources.corpus
    weights = {
        food: substance(food)
        * log((corpus.size + 2) / (corpus.recipes[food.index] + 1), 2) ** 0.5
        * LATER_LINE**line
        for line, food in enumerate(dish.ingredients)
        if food not in equivalents.staples
    }
    return tuple(sorted(weights, key=lambda food: -weights[food])[:MOST_DEFINING])


def _additions(
    resources: Resources, pairings: Pairings, dish: Dish, query: Query, count: int
) -> list[Entry]:
    lexicon = resources.lexicon
    among = resources.diets.allowance(replace(query, ingredients=dish.ingredients)).foods.copy()
    for food in dish.ingredients:
        among[lexicon.forms(food)] = False
    if not query.kind:
        among &= ~lexicon.of_roles(MAIN_ROLES)
    about = replace(
        query,
        ingredients=dish.defining,
        course=dish.course,
        dish=None,
        dish_kind=dish.kind,
        lean=dish.cuisine,
    )
    return pairings.pair(about, count, among=among).entries


def _stand_in(
    resources: Resources, swapper: Swapper, food: Ingredient, dish: Dish, query: Query
) -> Ingredient | None:
    """The best one for this kind of cooking that is allowed beside the rest of the dish."""
    rest = [other for other in dish.ingredients if other is not food]
    purpose = purpose_in(dish, food)
    asked = replace(query.restrictions, ingredients=(food,))
    for entry in swapper.swap(asked, resources.diets.allowance(asked), 10).entries:
        is_alone = all(portion.food.role == "staple" for portion in entry.portions[1:])
        if is_alone and (not entry.purposes or purpose in entry.purposes):
            conflicts = resources.diets.conflicts([entry.ingredient, *rest], query)
            if all(conflict.food is not entry.ingredient for conflict in conflicts):
                return entry.ingredient
    return None
