"""What to cook, and what a dish is."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from engine.knowledge.dishes import Dish
from engine.knowledge.lexicon import Ingredient
from engine.knowledge.stand_ins import Portion
from engine.query import Query
from engine.questions.pairings import Pairings
from engine.questions.standings import Standings
from engine.ranking.cooking.amounts import rounded, shopping_list
from engine.ranking.cooking.finder import DishFinder
from engine.ranking.cooking.reports import report_on
from engine.ranking.cooking.results import DishReport, Menu
from engine.ranking.cooking.servings import Adapter, Serving, scaled_serving
from engine.ranking.swaps import Swapper
from engine.resources import Resources


class Cooking:
    def __init__(
        self, resources: Resources, pairings: Pairings, standings: Standings, swapper: Swapper
    ) -> None:
        self._resources = resources
        self._pairings = pairings
        self._standings = standings
        self._swapper = swapper

    def prepare(self) -> None:
        """Read every table now, so that no user waits for one."""
        _ = self._dish_finder

    def cook(
        self, query: Query, pantry: Sequence[Ingredient] = (), count: int = 5, start: int = 0
    ) -> Menu:
        """What to make of the query's foods, which the pantry fills in."""
        return self._dish_finder.menu(query, pantry, count, start)

    def dish(self, query: Query, count: int = 5) -> DishReport | None:
        """Of `query.dish`, with the query's foods at hand; or else of a recipe of those foods."""
        return report_on(self._resources, self._pairings, self._swapper, query, count)

    def serving(self, dish: Dish, query: Query, had: Collection[Ingredient] = ()) -> Serving:
        """Scale the dish to `query.serves`, with stand-ins for what the query rules out."""
        serving = scaled_serving(dish, query.serves)
        return self._adapter.adapted(serving, query, had) if query.is_restricted else serving

    def shopping_list(
        self, servings: Iterable[Serving], had: Iterable[Ingredient] = ()
    ) -> list[Portion]:
        """Add up what the dishes need, less staples, what is ruled out and what the cook has."""
        written = self._resources.written
        return shopping_list(servings, had, written.equivalents, written.stand_ins)

    def rounded(
        self, portion: Portion, *, in_cups: bool = False, is_drink: bool = False
    ) -> Portion:
        """Round an amount as a cook would. With cups, a drink is measured in fluid ounces."""
        table = self._resources.written.stand_ins
        return rounded(portion, table, in_cups=in_cups, is_drink=is_drink)

    @cached_property
    def _adapter(self) -> Adapter:
        return Adapter(self._resources, self._swapper)

    @cached_property
    def _dish_finder(self) -> DishFinder:
        return DishFinder(self._resources, self._pairings)
