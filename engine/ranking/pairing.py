"""What goes with one ingredient or several: the usual partners, the surprises and the bridges."""

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import islice

import numpy as np
from msgspec.structs import replace

from engine.counts import Scores
from engine.knowledge.diets import Allowance, Mask
from engine.knowledge.dishes import COURSES
from engine.knowledge.lexicon import Ingredient
from engine.query import Query
from engine.ranking.citations import Citations
from engine.ranking.contexts import THIN
from engine.ranking.courses import Courses
from engine.ranking.judging import Judge
from engine.ranking.notes import Annotator
from engine.ranking.picking import Page, Picked, Picker, is_simple
from engine.ranking.plain import PlainMethod
from engine.ranking.ratings import SURPRISES
from engine.ranking.reasons import Explainer
from engine.ranking.results import Entry, Listing, Reason
from engine.ranking.scoring import Scored, Scorer, combined
from engine.ranking.variety import descending
from engine.ranking.weights import WEIGHTS
from engine.resources import Resources

LITTLE_KNOWN = 0.5  # trust in a food's own recipes and dishes
OUT_OF_PLACE = 0.01  # the share of a food's use, in a course that was asked for

Ranking = Callable[[Query, Allowance, Mask | None, Page], Listing]


class Pairer:
    """Each `Ranking` takes a query, what is allowed, the foods to narrow to, and a page."""

    def __init__(self, resources: Resources) -> None:
        model, lexicon = resources.model, resources.lexicon
        self._resources = resources
        self._lexicon = lexicon
        self.courses = Courses(
            model.per_food("meant", len(lexicon)), resources.catalogue.dish_kinds
        )
        self.citations = Citations(resources.dishes)
        self.scorer = Scorer(resources, self.courses, self.citations)
        self.judge = Judge(resources, self.citations)
        self.picker = Picker(lexicon, self.judge, model.json("house"))
        self.annotator = Annotator(resources.written, self.scorer, self.courses, self.judge)
        self._explainer = Explainer(resources, self.citations, self.scorer)

    @cached_property
    def _plain(self) -> PlainMethod:
        return PlainMethod(self._resources.model, self._lexicon)

    @cached_property
    def _narrow(self) -> Mask:
        return self._lexicon.mask(
            food for food in self._lexicon.ingredients if food.base is not food
        )

    def prepare(self) -> None:
        """Read every table now."""
        for name in (*COURSES, SURPRISES):
            self.scorer.ratings(name)
        _ = self.scorer.likeness, self.scorer.contexts, self._plain
        self.citations.prepare(self._lexicon.ingredients)
        for food in self._lexicon.ingredients:
            self._lexicon.forms(food)

    def pair(self, query: Query, allowance: Allowance, among: Mask | None, page: Page) -> Listing:
        scored = self.scorer.score(query)
        candidates = self.picker.candidates(query, allowance, among)
        house = self.picker.house_partners(query)
        picked = self.picker.pick(query, scored.scores, candidates, page.depth, house)
        listing = self.listing(query, scored, picked, allowance, page)
        for entry in listing.entries:
            if together := house.get(entry.ingredient.index):
                entry.reason, entry.together, entry.lift = Reason.HOUSE, together, 0
                entry.parts, entry.dish, entry.via = (entry.score, 0, 0), None, None
        return listing

    def overview(
        self, query: Query, allowance: Allowance, kinds: Iterable[Mask], count: int
    ) -> list[list[Entry]]:
        scored, candidates = self.scorer.score(query), self.picker.candidates(query, allowance)
        picks = (self.picker.pick(query, scored.scores, candidates & k, count) for k in kinds)
        return [self.listing(query, scored, p, allowance, Page(0, count)).entries for p in picks]

    def forward(
        self, query: Query, allowance: Allowance, among: Mask | None, page: Page
    ) -> Listing:
        """List what tastes like the best partners."""
        scored = self.scorer.score(query)
        listing = self._alone(query, scored, scored.forward, allowance, among, page)
        for entry in listing.entries:
            entry.parts = (0, entry.score, 0)
            self._explainer.by_likeness(entry, query, scored, allowance)
        return listing

    def reverse(
        self, query: Query, allowance: Allowance, among: Mask | None, page: Page
    ) -> Listing:
        """List the partners of what is like the foods."""
        scored = self.scorer.score(query)
        listing = self._alone(query, scored, scored.reverse, allowance, among, page)
        for entry in listing.entries:
            entry.parts, entry.reason = (0, 0, entry.score), Reason.REVERSE
        return listing

    def plain(self, query: Query, allowance: Allowance, among: Mask | None, page: Page) -> Listing:
        rated = {food: self._plain.rate(food.index) for food in query.ingredients}
        each = np.array([rated[food].parts.max(axis=0) for food in query.ingredients])
        for context in self.scorer.asked_contexts(query):
            each *= self.scorer.contexts.fit(context)
        scores = combined(each) * self.picker.candidates(query, allowance, among)
        picked = list(islice(descending(scores), page.depth))
        entries = self._explainer.counted(page.picks(query, each, picked))
        for entry in entries:
            self._plain.explain(entry, rated[entry.subject], allowance)
        self.annotator.warn(entries, query)
        return Listing(entries, has_more=len(picked) > page.end)

    def surprise(
        self, query: Query, allowance: Allowance, among: Mask | None, page: Page
    ) -> Listing:
        """List what some cook chose on purpose, or tastes like a partner, and is no classic."""
        scored, foods = self.scorer.score(query), query.ingredients
        chosen = self.scorer.ratings(SURPRISES).rows(foods)
        for row, food in zip(chosen, foods, strict=True):
            finds = self._resources.written.partners.finds(food)
            row[[find.index for find in finds]] += WEIGHTS.surprise_find
        alike = scored.forward / scored.each.max(axis=1, keepdims=True).clip(WEIGHTS.floor)
        alike *= WEIGHTS.surprise_forward
        support = scored.each.min(axis=0) + np.float32(WEIGHTS.floor * is_simple(query))
        scores = (chosen + alike).sum(axis=0) * support**WEIGHTS.support
        scores *= self._unusual(query, scored, allowance, among)
        scores[self._narrow] *= WEIGHTS.surprise_kind
        picked = self.picker.varied(query, scores, page.depth, self.judge.is_surprising)
        listing = self.listing(query, replace(scored, each=chosen + alike), picked, allowance, page)
        for entry in listing.entries:
            cell = foods.index(entry.subject), entry.ingredient.index
            if alike[cell]:
                self._explainer.by_likeness(entry, query, scored, allowance)
            elif entry.titles and entry.reason in (Reason.RECIPES, Reason.POPULAR):
                entry.reason = Reason.TITLES  # few as they are, these chose it
            forward = entry.score * float(alike[cell] / (alike[cell] + chosen[cell]))
            entry.parts = (entry.score - forward, forward, 0)
        return listing

    def bridge(self, query: Query, allowance: Allowance, among: Mask | None, page: Page) -> Listing:
        """List what goes with each of the foods in that food's own course."""
        sides = [self.scorer.score(replace(query, ingredients=(f,))) for f in query.ingredients]
        each = np.array([side.scores / (side.scores.max() or 1) for side in sides])
        scores = np.sqrt(each.min(axis=0) * each.prod(axis=0) ** (1 / len(each)))
        scored = Scored(
            {course: 1.0 for side in sides for course in side.mix},
            each,
            np.vstack([side.forward for side in sides]),
            np.vstack([side.reverse for side in sides]),
            np.vstack([side.unleaned for side in sides]),
            [side.like[0] for side in sides],
            scores,
        )
        candidates = self.picker.candidates(query, allowance, among)
        picked = self.picker.pick(query, scores, candidates, page.depth)
        return self.listing(query, scored, picked, allowance, page)

    def listing(
        self, query: Query, scored: Scored, picked: Picked, allowance: Allowance, page: Page
    ) -> Listing:
        """Turn a page of what was picked into entries, each with its evidence and its note."""
        scorer, foods, course = self.scorer, query.ingredients, next(iter(scored.mix))
        entries = self._explainer.counted(page.picks(query, scored.each, picked))
        self._explainer.explain(entries, query, scored, allowance)
        self.annotator.annotate(entries, query, scored.mix)
        asked = scorer.asked_contexts(query)
        counts = [scorer.contexts.recipes(name, food.index) for name in asked for food in foods]
        return Listing(
            entries,
            min(counts, default=THIN) < THIN,
            course,
            self.courses.others(query, course),
            scorer.lean(query),
            tuple([food for food in foods if self._is_little_known(food, query)]),
            len(picked) > page.end,
        )

    def _alone(
        self,
        query: Query,
        scored: Scored,
        each: Scores,
        allowance: Allowance,
        among: Mask | None,
        page: Page,
    ) -> Listing:
        """List by the rows of one pass."""
        scores = combined(each)
        for context in self.scorer.asked_contexts(query):
            scores *= self.scorer.contexts.fit(context)
        candidates = self.picker.candidates(query, allowance, among)
        picked = self.picker.pick(query, scores, candidates, page.depth)
        return self.listing(query, replace(scored, each=each), picked, allowance, page)

    def _unusual(
        self, query: Query, scored: Scored, allowance: Allowance, among: Mask | None
    ) -> Mask:
        variety, candidates = self.picker.variety, self.picker.candidates(query, allowance)
        house = self.picker.house_partners(query)
        for index, _ in self.picker.pick(query, scored.scores, candidates, WEIGHTS.usual, house):
            candidates &= ~variety.same_flavour(index)
        for food in query.ingredients:
            candidates &= ~variety.rivals(food)
        candidates &= ~self._resources.written.tastes.having("dull/role:stock/role:starch/role:fat")
        return candidates if among is None else candidates & among

    def _is_little_known(self, food: Ingredient, query: Query) -> bool:
        if self.scorer.trust.item(food.index) < LITTLE_KNOWN:
            return not self._resources.written.partners.has_own(food)
        course = query.course
        return course is not None and self.courses.share(food, course) < OUT_OF_PLACE
