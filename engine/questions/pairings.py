"""What goes with what: partners, verdicts and drinks."""

from msgspec.structs import replace

from engine.evidence import Evidence, EvidenceFinder
from engine.knowledge.diets import Mask
from engine.knowledge.lexicon import Ingredient
from engine.query import Course, Query
from engine.ranking.contexts import Contexts
from engine.ranking.drinks import Match
from engine.ranking.pairing import Pairer
from engine.ranking.picking import Page
from engine.ranking.results import Entry, Listing
from engine.resources import Resources


class Pairings:
    def __init__(self, resources: Resources) -> None:
        self._written = resources.written
        self.diets, self.kinds, self.dishes = resources.diets, resources.kinds, resources.dishes
        self._pairer = Pairer(
            resources.model,
            resources.lexicon,
            resources.corpus,
            self.dishes,
            resources.catalogue.dish_kinds,
        )
        self._evidence = EvidenceFinder(resources.corpus, self._pairer)

    def prepare(self) -> None:
        """Read every table now, so that no user waits for one."""
        self._pairer.prepare()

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

    def drinks(self, query: Query, count: int = 5) -> list[Match]:
        """What to drink with the query's foods, dish, kind of dish, course or cuisine."""
        dish = None if query.dish is None else self.dishes.find(query.dish)
        # A kosher meal of meat rules out a drink of milk, so the dish's foods count too.
        meal = replace(query, ingredients=query.ingredients + dish.ingredients) if dish else query
        return self._written.drink_matcher.drinks(query, dish, self.diets.allowance(meal), count)

    def foods_for(self, query: Query, count: int = 10) -> list[Match]:
        """What to eat with a drink. Empty unless the query names only drinks that we know."""
        return self._written.drink_matcher.foods_for(query, self.allowed_of_kind(query), count)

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

    def allowed_of_kind(self, query: Query) -> Mask:
        allowed = self.diets.allowance(query).foods
        return allowed & self.kinds.members(query.kind) if query.kind else allowed
