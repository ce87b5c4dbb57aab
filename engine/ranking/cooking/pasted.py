"""A pasted recipe: what defines it, and what would go well in it."""

from math import log

from msgspec.structs import replace

from engine.errors import MAX_INGREDIENTS
from engine.knowledge.dishes import Dish, Provenance
from engine.query import Query
from engine.questions.pairings import Pairings
from engine.ranking.cooking.food_weights import substance
from engine.ranking.results import Entry
from engine.resources import Resources

MOST_DEFINING = 3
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


def partners(
    resources: Resources, pairings: Pairings, dish: Dish, query: Query, count: int
) -> list[Entry]:
    """Rank the partners of the dish's defining foods, among those that it lacks and may hold."""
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
