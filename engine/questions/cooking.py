"""What to cook, and what a dish is."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from msgspec.structs import replace

from engine.knowledge.catalogue import ENGLISH
from engine.knowledge.dishes import Dish, Provenance
from engine.knowledge.lexicon import Ingredient
from engine.knowledge.own_pages import Page, read_page
from engine.knowledge.stand_ins import Portion
from engine.query import Query
from engine.questions.pairings import Pairings
from engine.questions.standings import Standings
from engine.ranking.cooking.additions import partners, pasted_dish, usual_additions, with_defining
from engine.ranking.cooking.amounts import rounded, shopping_list
from engine.ranking.cooking.at_hand import AtHand
from engine.ranking.cooking.finder import DishFinder
from engine.ranking.cooking.results import Change, Proposal, Proposals, Version
from engine.ranking.cooking.servings import Adapter, Serving, scaled_serving
from engine.ranking.cooking.variations import has_food, version_with
from engine.ranking.results import Entry
from engine.ranking.swaps import Swapper
from engine.resources import Resources

_ASIDE = re.compile(r" \(.*| [IVX]+$")  # "Pilau (Spiced Rice)", "Paella II"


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
        self._dish_finder.prepare()
        _ = self._namesakes

    def cook(
        self,
        query: Query,
        pantry: Sequence[Ingredient] = (),
        count: int = 5,
        start: int = 0,
        *,
        language: str = ENGLISH,
        may_mend: bool = True,
    ) -> Proposals:
        """Propose what to make of the query's foods, which the pantry fills in.

        With `may_mend`, a dish may be one that suits the restrictions only with a stand-in.
        """
        return self._dish_finder.find(
            query, pantry, range(start, start + count), language, may_mend
        )

    def dish(self, query: Query) -> Version | None:
        """Find `query.dish`, made with the query's foods, or else take those for a recipe."""
        resources = self._resources
        if query.dish is None:
            dish = pasted_dish(self._pairings, query) if query.ingredients else None
        else:
            dish = resources.dishes.find(query.dish)
        if not dish:
            return None
        version = version_with(resources, dish, query.ingredients)
        if not (version.change or version.dish.recipe):
            version = replace(version, dish=self._with_link(version.dish, query))
        return replace(version, dish=with_defining(resources, version.dish))

    def at_hand(self, dish: Dish, query: Query, had: Sequence[Ingredient]) -> Proposal:
        """Say which of the cook's foods the dish uses, and what it lacks."""
        resources, asked = self._resources, replace(query, ingredients=tuple(had))
        return AtHand(asked, (), resources.written.equivalents, resources.diets).proposal(dish)

    def own_page(self, dish: Dish) -> Page | None:
        """Read the lines and steps of one of the operator's recipes."""
        dishes = self._resources.dishes
        if dish.provenance is not Provenance.OWN or (row := dishes.row_of(dish.key)) is None:
            return None
        shipped = int((dishes.arrays.provenance != Provenance.OWN).sum())
        return read_page(self._resources.model, row - shipped)

    def additions(self, dish: Dish, query: Query, count: int = 5) -> list[Entry]:
        """Say what other cooks add to a named dish, or what would suit a pasted or own recipe."""
        if dish.provenance is Provenance.OWN:
            return partners(self._resources, self._pairings, dish, query, count)
        shares = self._standings.shares(dish) if dish.defining else None
        return usual_additions(self._resources, dish, shares, query)[:count] if shares else []

    def serving(
        self,
        dish: Dish,
        query: Query,
        had: Collection[Ingredient] = (),
        kept: Collection[Ingredient] = (),
    ) -> Serving:
        """Scale the dish to `query.serves`, with stand-ins for what is ruled out and not `kept`."""
        serving = scaled_serving(dish, query.serves)
        return self._adapter.adapted(serving, query, had, kept) if query.is_restricted else serving

    def changed(self, serving: Serving, changes: Iterable[Change], query: Query) -> Serving:
        """Put the stand-ins at hand into their lines, where their amounts are known."""
        return self._adapter.changed(serving, changes, query)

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

    def _with_link(self, dish: Dish, query: Query) -> Dish:
        """Give a classic the link of a recipe that bears its name and breaks no restriction."""
        if dish.provenance is not Provenance.REPERTOIRE:
            return dish
        dishes, allowance = self._resources.dishes, self._resources.diets.allowance_of_dishes(query)
        for row in self._namesakes.get(dish.key, ()):
            linked = dishes[row]
            if (
                linked.url
                and all(has_food(linked, food) for food in dish.defining[:1])
                and dishes.is_allowed(row, allowance)
            ):
                return replace(dish, url=linked.url)
        return dish

    @cached_property
    def _namesakes(self) -> dict[int, list[int]]:
        """Find the rows of the linked recipes that bear each classic's name, by its key."""
        reader, found = self._resources.written.reader, defaultdict(list)
        for linked in self._resources.dishes.titled(Provenance.LINKED):
            name = _ASIDE.sub("", linked.title)
            if key := reader.dishes.whole_name(name, [reader.books[ENGLISH]]):
                found[key].append(linked.row)
        return dict(found)

    @cached_property
    def _adapter(self) -> Adapter:
        return Adapter(self._resources, self._swapper)

    @cached_property
    def _dish_finder(self) -> DishFinder:
        return DishFinder(self._resources, self._pairings, self._standings, self._adapter)
