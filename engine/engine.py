"""The written tables and a counted model, ready to answer. A reload makes a new engine."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

import data
from engine.evidence import Evidence, EvidenceFinder
from engine.knowledge.catalogue import Catalogue, read_catalogue
from engine.knowledge.diets import Mask
from engine.knowledge.dishes import DishArrays, Dishes
from engine.knowledge.lexicon import Ingredient
from engine.knowledge.seasons import InSeason, Seasons
from engine.model import Model
from engine.query import Course, Intent, Query, Reading
from engine.ranking.contexts import Contexts
from engine.ranking.cooking.finder import DishFinder
from engine.ranking.cooking.reports import report_on
from engine.ranking.cooking.results import DishReport, Menu
from engine.ranking.drinks import Match
from engine.ranking.pairing import Pairer
from engine.ranking.picking import Page
from engine.ranking.results import Entry, Listing
from engine.ranking.swaps import Swapper, Swaps
from engine.reader.own_titles import OwnTitles, TitleIndex
from engine.written import Written

EXAMPLES = ("broccoli", "salmon", "strawberry", "chicken", "chocolate", "eggplant")


class Engine:
    def __init__(
        self, model: Model, catalogue: Catalogue | None = None, earlier: "Engine | None" = None
    ) -> None:
        """An `earlier` engine of an equal catalogue lends all that follows from that."""
        catalogue = earlier.catalogue if earlier else catalogue or read_catalogue()
        model.check_ids([row["id"] for row in catalogue.ingredients])
        self.model = model
        self.about = model.about
        self.corpus = model.corpus(len(catalogue.ingredients))
        written = earlier._written if earlier else Written(catalogue, self.corpus.recipes.tolist())
        self._written: Written = written
        self.catalogue: Catalogue = catalogue
        self.cuisines = catalogue.cuisines
        self.lexicon, self.kinds = written.lexicon, written.kinds
        self.diets, self.cautions = written.diets, written.cautions
        self.reader, self.completer = written.reader, written.completer
        self.examples = [self.lexicon.by_name[name] for name in EXAMPLES]
        self.dishes = Dishes(
            model.table("dishes", DishArrays), self.lexicon, **model.json("labels")
        )
        self._own_titles = None
        if "own_titles.rows" in model.arrays:
            index = model.table("own_titles", TitleIndex)
            self._own_titles = OwnTitles(index, self.dishes, self.reader)
        self._pairer = Pairer(model, self.lexicon, self.corpus, self.dishes, catalogue.dish_kinds)
        self._evidence = EvidenceFinder(self.corpus, self._pairer)

    @classmethod
    def load(cls, path: Path = data.MODEL) -> "Engine":
        return cls(Model.load(path))

    def prepared(self) -> "Engine":
        """Reads every part and tries every kind of answer, so that no user is the first to."""
        self.reader.prepare()
        self.completer.prepare()
        first, *_, last = self.examples
        query = Query(
            (first,), diets=frozenset(self.diets.names), cuisine=next(iter(self.cuisines))
        )
        self._pairer.prepare()
        _ = self.corpus.pairs, self.corpus.titles
        self.surprise(query, 1)
        self.swap(query, 1)
        self.drinks(query, 1)
        self.in_season(Query(season="spring"), 1)
        self.why(query, last)
        self.cook(query)
        return self

    def read(self, text: str, language: str, expected: Intent | None = None) -> Reading:
        """As the reader does, but with the titles of own recipes known too."""
        reading = self.reader.read(text, language, expected)
        return self._own_titles.with_dish(reading, text, language) if self._own_titles else reading

    def pair(
        self,
        query: Query,
        count: int = 10,
        *,
        start: int = 0,
        among: Mask | None = None,
        plain: bool = False,
    ) -> Listing:
        """`among` narrows the answers, as `query.kind` does."""
        if not query.ingredients:
            return Listing([])
        rank = self._pairer.plain if plain else self._pairer.pair
        return rank(
            query, self.diets.allowance(query), self._among(query, among), Page(start, count)
        )

    def surprise(
        self, query: Query, count: int = 10, *, start: int = 0, among: Mask | None = None
    ) -> Listing:
        if not query.ingredients:
            return Listing([])
        allowance, page = self.diets.allowance(query), Page(start, count)
        return self._pairer.surprise(query, allowance, self._among(query, among), page)

    def overview(self, query: Query, count: int = 3) -> dict[Ingredient, list[Entry]]:
        """The best few of each kind on offer that has any."""
        if not query.ingredients:
            return {}
        kinds = self.kinds.on_offer
        members = map(self.kinds.members, kinds)
        found = self._pairer.overview(query, self.diets.allowance(query), members, count)
        return {kind: entries for kind, entries in zip(kinds, found, strict=True) if entries}

    def course_of(self, query: Query) -> Course | None:
        """The one asked for, or else how the query's foods are mostly meant."""
        if not (query.ingredients or query.course or query.dish_kind):
            return None
        return next(iter(self._pairer.courses.mix(query)))

    def swap(self, query: Query, count: int = 10) -> Swaps:
        """Stand-ins for the query's first ingredient. A second is the stand-in proposed."""
        return self._swapper.swap(query, self.diets.allowance(query), count)

    def drinks(self, query: Query, count: int = 5) -> list[Match]:
        """What to drink with the query's foods, dish, kind of dish, course or cuisine."""
        dish = None if query.dish is None else self.dishes.find(query.dish)
        # A kosher meal of meat rules out a drink of milk, so the dish's foods count too.
        meal = replace(query, ingredients=query.ingredients + dish.ingredients) if dish else query
        return self._written.drink_matcher.drinks(query, dish, self.diets.allowance(meal), count)

    def foods_for(self, query: Query, count: int = 10) -> list[Match]:
        """What to eat with a drink. Empty unless the query names only drinks that we know."""
        return self._written.drink_matcher.foods_for(query, self._allowed_of_kind(query), count)

    def cook(
        self, query: Query, pantry: Sequence[Ingredient] = (), count: int = 5, start: int = 0
    ) -> Menu:
        """What to make of the query's foods, which the pantry fills in."""
        return self._dish_finder.menu(query, pantry, count, start)

    def dish(self, query: Query, count: int = 5) -> DishReport | None:
        """Of `query.dish`, with the query's foods at hand; or else of a recipe of those foods."""
        return report_on(self, self._written.equivalents, query, count)

    def in_season(self, query: Query, count: int = 10) -> InSeason:
        """What is at its best in `query.season`, which is a month or a season, never "now"."""
        return self.seasons.best(query, self._allowed_of_kind(query), count)

    def why(self, query: Query, partner: Ingredient) -> Evidence:
        subject = self._evidence.closest(query.ingredients, partner)
        return self._evidence.about(subject, partner, self.diets.allowance(query))

    @property
    def contexts(self) -> Contexts:
        """Counts by cuisine and by kind of dish."""
        return self._pairer.scorer.contexts

    def _among(self, query: Query, among: Mask | None) -> Mask | None:
        if query.kind is None:
            return among
        members = self.kinds.members(query.kind)
        return members if among is None else members & among

    def _allowed_of_kind(self, query: Query) -> Mask:
        allowed = self.diets.allowance(query).foods
        return allowed & self.kinds.members(query.kind) if query.kind else allowed

    @cached_property
    def _dish_finder(self) -> DishFinder:
        return DishFinder(self, self._written.equivalents)

    @cached_property
    def seasons(self) -> Seasons:
        return Seasons(self.lexicon, self.corpus.recipes)

    @cached_property
    def _swapper(self) -> Swapper:
        return Swapper(self._written.stand_ins, self.corpus.recipes)
