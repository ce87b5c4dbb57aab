"""What goes with what: partners, bridges, balance, verdicts and drinks."""

from collections import Counter
from functools import cached_property
from itertools import islice

import numpy as np
from msgspec.structs import replace

from engine.evidence import Evidence, EvidenceFinder
from engine.knowledge.diets import Mask
from engine.knowledge.lexicon import Ingredient
from engine.knowledge.tastes import Profile
from engine.query import Course, Query
from engine.ranking.balance import Balance, Balancer
from engine.ranking.contexts import Contexts
from engine.ranking.drinks import Match
from engine.ranking.pairing import Pairer, Ranking
from engine.ranking.picking import Page
from engine.ranking.results import Entry, Listing
from engine.resources import Resources

FIRST_PAGE = Page(0, 10)
LEADING_FOODS = 3  # of a dish, which stand for it
DISHES_SAMPLED = 60  # the best known of a kind, from which its usual foods are taken
USUAL = 0.4  # the share of a kind's dishes that hold one of its usual foods


class Pairings:
    def __init__(self, resources: Resources) -> None:
        self._written = resources.written
        self.diets, self.kinds, self.dishes = resources.diets, resources.kinds, resources.dishes
        self._corpus = resources.corpus
        self._lexicon = resources.lexicon
        self._pairer = Pairer(resources)
        self._first_pages: dict[Query, Listing] = {}

    def prepare(self) -> None:
        """Read every table now, and make each food's usual list, which is asked for most."""
        self._pairer.prepare()
        _ = self._balancer, self._evidence, self._written.partners, self._written.clashes
        queries = (Query((food,)) for food in self._lexicon.ingredients)
        self._first_pages = {query: self.pair(query) for query in queries}

    def pair(
        self,
        query: Query,
        count: int = 10,
        *,
        start: int = 0,
        among: Mask | None = None,
        plain: bool = False,
    ) -> Listing:
        """List the usual partners. `among` narrows the answers, as `query.kind` does."""
        page = Page(start, count)
        is_usual = page == FIRST_PAGE and among is None and not plain
        if is_usual and (listing := self._first_pages.get(query)):
            return listing
        return self._list(self._pairer.plain if plain else self._pairer.pair, query, page, among)

    def forward(
        self, query: Query, count: int = 10, *, start: int = 0, among: Mask | None = None
    ) -> Listing:
        return self._list(self._pairer.forward, query, Page(start, count), among)

    def reverse(
        self, query: Query, count: int = 10, *, start: int = 0, among: Mask | None = None
    ) -> Listing:
        return self._list(self._pairer.reverse, query, Page(start, count), among)

    def surprise(
        self, query: Query, count: int = 10, *, start: int = 0, among: Mask | None = None
    ) -> Listing:
        return self._list(self._pairer.surprise, query, Page(start, count), among)

    def bridge(
        self, query: Query, count: int = 10, *, start: int = 0, among: Mask | None = None
    ) -> Listing:
        return self._list(self._pairer.bridge, query, Page(start, count), among)

    def balance(self, query: Query, count: int = 3) -> Balance:
        """Say what the query's foods or dish lack, or what mends `query.less` or `query.more`."""
        query, plate = self._plate(query)
        allowance = self.diets.allowance(replace(query, ingredients=plate))
        return self._balancer.balance(query, plate, allowance, count)

    def profile(self, food: Ingredient) -> Profile | None:
        return self._written.tastes.profile(food)

    def overview(self, query: Query, count: int = 3) -> dict[Ingredient, list[Entry]]:
        """Return the best few of each kind on offer that has any."""
        query, plate = self._plate(query)
        if not query.ingredients:
            return {}
        kinds, allowance = (
            self.kinds.on_offer,
            self.diets.allowance(replace(query, ingredients=plate)),
        )
        found = self._pairer.overview(query, allowance, map(self.kinds.members, kinds), count)
        return {kind: entries for kind, entries in zip(kinds, found, strict=True) if entries}

    def course_of(self, query: Query) -> Course | None:
        """Return the course asked for, or else the one that the query's foods are mostly for."""
        if not (query.ingredients or query.course or query.dish_kind):
            return None
        return next(iter(self._pairer.courses.mix(query)))

    def drinks(self, query: Query, count: int = 5) -> list[Match]:
        """List what to drink with the query's foods, dish, kind of dish, course or cuisine."""
        dish = None if query.dish is None else self.dishes.find(query.dish)
        # A kosher meal of meat rules out a drink of milk, so the dish's foods count too.
        meal = replace(query, ingredients=query.ingredients + dish.ingredients) if dish else query
        return self._written.drink_matcher.drinks(query, dish, self.diets.allowance(meal), count)

    def foods_for(self, query: Query, count: int = 10) -> list[Match]:
        """List what to eat with a drink, if the query names only drinks that we know."""
        return self._written.drink_matcher.foods_for(query, self.allowed_of_kind(query), count)

    def why(self, query: Query, partner: Ingredient) -> Evidence:
        query, _ = self._plate(query)
        subject = self._evidence.closest(query.ingredients or (partner,), partner)
        return self._evidence.about(subject, partner, self.diets.allowance(query))

    @property
    def contexts(self) -> Contexts:
        """The counts by cuisine and by kind of dish."""
        return self._pairer.scorer.contexts

    def allowed_of_kind(self, query: Query) -> Mask:
        allowed = self.diets.allowance(query).foods
        return allowed & self.kinds.members(query.kind) if query.kind else allowed

    @cached_property
    def _balancer(self) -> Balancer:
        return Balancer(self._written, self._pairer)

    @cached_property
    def _evidence(self) -> EvidenceFinder:
        return EvidenceFinder(self._corpus, self._written.tastes, self._pairer)

    def _list(self, rank: Ranking, query: Query, page: Page, among: Mask | None) -> Listing:
        query, plate = self._plate(query) if not query.ingredients else (query, query.ingredients)
        if not query.ingredients:
            return Listing([])
        masks = [] if among is None else [among]
        if query.kind:
            masks.append(self.kinds.members(query.kind))
        if query.more:
            masks.append(self._balancer.having(query.more))
        if query.less:
            masks.append(~self._balancer.having(query.less))
        allowance = self.diets.allowance(replace(query, ingredients=plate))
        return rank(query, allowance, np.logical_and.reduce(masks) if masks else None, page)

    def _plate(self, query: Query) -> tuple[Query, tuple[Ingredient, ...]]:
        """Return the query with a dish's leading foods as its own, and all that the dish holds."""
        foods = query.ingredients
        if dish := query.dish and self.dishes.find(query.dish):
            leading = (dish.defining or dish.ingredients)[:LEADING_FOODS]
            is_counted = not query.cuisine and dish.cuisine in self.contexts.places
            query = replace(
                query,
                ingredients=tuple(dict.fromkeys(foods + leading)),
                course=query.course or dish.course,
                cuisine=dish.cuisine if is_counted else query.cuisine,
            )
            return query, foods + dish.ingredients
        if query.dish_kind and not foods:
            rows = islice(self._pairer.citations.labelled(query.dish_kind), DISHES_SAMPLED)
            dishes, allowed = [self.dishes[row] for row in rows], self.diets.allowance(query).foods
            defining = Counter(f for dish in dishes for f in dish.defining if allowed[f.index])
            held = Counter(f for dish in dishes for f in dish.ingredients if allowed[f.index])
            leading = tuple(food for food, _ in defining.most_common(1))
            usual = tuple(food for food, times in held.items() if times >= USUAL * len(dishes))
            return replace(query, ingredients=leading), leading + usual
        return query, foods
