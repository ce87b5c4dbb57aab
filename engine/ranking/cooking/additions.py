"""What defines a recipe, and what would go well in it."""

from math import log

from msgspec.structs import replace

from engine.errors import MAX_INGREDIENTS
from engine.knowledge.diets import Mask
from engine.knowledge.dishes import Dish, Provenance
from engine.knowledge.shares import Shares
from engine.query import Query
from engine.questions.pairings import Pairings
from engine.ranking.cooking.food_weights import substance
from engine.ranking.results import Entry, Reason
from engine.resources import Resources

MOST_DEFINING = 3
LEAST_RECIPES, LEAST_SHARE = 10, 0.12  # of a name, for a food to be a usual addition
LATER_LINE = 0.95  # a recipe starts with what matters most
# One more of these would make another dish of it.
MAIN_ROLES = frozenset({"protein", "seafood", "starch", "stock"})


def pasted_dish(pairings: Pairings, query: Query) -> Dish:
    """Make an untitled dish of the query's foods."""
    course = pairings.course_of(replace(query, ingredients=query.ingredients[:MAX_INGREDIENTS]))
    return Dish("", query.ingredients, (), Provenance.OWN, course, query.cuisine, query.dish_kind)


def with_defining(resources: Resources, dish: Dish) -> Dish:
    """Where no title tells, take the foods that make most of this meal and of few others."""
    if dish.defining:
        return dish
    corpus = resources.corpus
    weights = {
        food: substance(food)
        * log((corpus.size + 2) / (corpus.recipes[food.index] + 1), 2) ** 0.5
        * LATER_LINE**line
        for line, food in enumerate(dish.ingredients)
        if food not in resources.written.equivalents.staples
    }
    return replace(dish, defining=tuple(sorted(weights, key=lambda f: -weights[f])[:MOST_DEFINING]))


def usual_additions(resources: Resources, dish: Dish, shares: Shares, query: Query) -> list[Entry]:
    """List the foods that real recipes of the dish's name often hold, and that it lacks."""
    if shares.recipes < LEAST_RECIPES:
        return []
    among = _addable(resources, dish, query) & resources.lexicon.advisable
    # Another fat, or parmesan beside pecorino, is a choice and no addition.
    others = {other for food in dish.ingredients for other in food.stand_ins}
    others |= resources.written.equivalents.staples
    return [
        Entry(
            food, share, Reason.DISH_KIND, dish.defining[0], together=round(share * shares.recipes)
        )
        for food, share in shares.foods.items()
        if share >= LEAST_SHARE and among[food.index] and food not in others and food.role != "fat"
    ]


def partners(
    resources: Resources, pairings: Pairings, dish: Dish, query: Query, count: int
) -> list[Entry]:
    """Rank the partners of the dish's defining foods, among those that it lacks and may hold."""
    about = replace(
        query,
        ingredients=dish.defining,
        course=dish.course,
        dish=None,
        dish_kind=dish.kind,
        lean=dish.cuisine,
    )
    return pairings.pair(about, count, among=_addable(resources, dish, query)).entries


def _addable(resources: Resources, dish: Dish, query: Query) -> Mask:
    lexicon = resources.lexicon
    among = resources.diets.allowance(replace(query, ingredients=dish.ingredients)).foods.copy()
    for food in dish.ingredients:
        among[lexicon.forms(food)] = False
    if not query.kind:
        among &= ~lexicon.of_roles(MAIN_ROLES)
    return among
