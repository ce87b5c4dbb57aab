"""What to cook, and what a dish is."""

from collections.abc import Sequence
from functools import cached_property

from engine.knowledge.lexicon import Ingredient
from engine.query import Query
from engine.questions.pairings import Pairings
from engine.questions.standings import Standings
from engine.ranking.cooking.finder import DishFinder
from engine.ranking.cooking.reports import report_on
from engine.ranking.cooking.results import DishReport, Menu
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

    @cached_property
    def _dish_finder(self) -> DishFinder:
        return DishFinder(self._resources, self._pairings)
