"""The written tables and a counted model, ready to answer. A reload makes a new engine."""

from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

import data
from engine.knowledge.catalogue import Catalogue, read_catalogue
from engine.knowledge.seasons import InSeason, Seasons
from engine.model import Model
from engine.query import Intent, Query, Reading
from engine.questions.cooking import Cooking
from engine.questions.pairings import Pairings
from engine.questions.standings import Standings
from engine.questions.tables import Tables
from engine.ranking.conversions import Conversion, Converter
from engine.ranking.swaps import Swapper, Swaps
from engine.ranking.uses import DishName
from engine.reader.own_titles import OwnTitles, TitleIndex
from engine.resources import Resources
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
        recipes = model.corpus(len(catalogue.ingredients)).recipes
        written = earlier._written if earlier else Written(catalogue, recipes.tolist())
        self.resources = Resources(model, written)
        self.corpus, self.dishes = self.resources.corpus, self.resources.dishes
        self._written: Written = written
        self.catalogue: Catalogue = catalogue
        self.cuisines = catalogue.cuisines
        self.lexicon, self.kinds = written.lexicon, written.kinds
        self.diets, self.cautions = written.diets, written.cautions
        self.reader, self.completer = written.reader, written.completer
        self.examples = [self.lexicon.by_name[name] for name in EXAMPLES]
        self._own_titles = None
        if "own_titles.rows" in model.arrays:
            index = model.table("own_titles", TitleIndex)
            self._own_titles = OwnTitles(index, self.dishes, self.reader)
        self.pairings = Pairings(self.resources)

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
        self.pairings.prepare()
        self.standings.prepare()
        self.cooking.prepare()
        self.tables.prepare()
        _ = self.corpus.pairs, self.corpus.titles
        self.pairings.surprise(query, 1)
        self.swap(query, 1)
        self.pairings.drinks(query, 1)
        self.in_season(Query(season="spring"), 1)
        self.pairings.why(query, last)
        self.cooking.cook(query)
        return self

    def read(
        self, text: str, language: str, expected: Intent | None = None, after: Intent | None = None
    ) -> Reading:
        """As the reader does, but with the titles of own recipes known too."""
        reading = self.reader.read(text, language, expected, after=after)
        return self._own_titles.with_dish(reading, text, language) if self._own_titles else reading

    def swap(self, query: Query, count: int = 10) -> Swaps:
        """Find stand-ins for the query's first food. Its other foods are being replaced too."""
        dish = None if query.dish is None else self.dishes.find(query.dish)
        food, *others = query.ingredients
        # The foods that stay decide what a kosher kitchen allows, and the others may not return.
        beside = (*(dish.ingredients if dish else ()), *filter(None, [query.proposed]))
        meal = replace(query, ingredients=(food, *beside))
        allowance = self.diets.allowance(meal)
        if others:
            allowance = replace(allowance, foods=allowance.foods & ~self.lexicon.mask(others))
        named = DishName(dish.title, dish.kind, dish.course) if dish else None
        return self._swapper.swap(query, allowance, count, named)

    def convert(self, query: Query) -> Conversion:
        """Give `query.amount` of the query's food in `query.into`, or in the useful units."""
        return Converter(self._written.stand_ins.weight_table, self.lexicon).convert(query)

    def in_season(self, query: Query, count: int = 10) -> InSeason:
        """What is at its best in `query.season`, which is a month or a season, never "now"."""
        return self.seasons.best(query, self.pairings.allowed_of_kind(query), count)

    @cached_property
    def standings(self) -> Standings:
        return Standings(self.resources)

    @cached_property
    def cooking(self) -> Cooking:
        return Cooking(self.resources, self.pairings, self.standings, self._swapper)

    @cached_property
    def tables(self) -> Tables:
        return Tables(self.resources, self.pairings, self.standings)

    @property
    def seasons(self) -> Seasons:
        return self.resources.seasons

    @cached_property
    def _swapper(self) -> Swapper:
        return Swapper(self._written.stand_ins, self.corpus.recipes)
