"""What goes with one ingredient or several, and the surprises beyond those."""

from collections.abc import Iterable
from functools import cached_property
from itertools import islice

import numpy as np

from engine.counts import Corpus, Scores
from engine.knowledge.diets import Allowance, Mask
from engine.knowledge.dishes import COURSES, Dishes
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.model import Model
from engine.query import Query
from engine.ranking.citations import Citations
from engine.ranking.contexts import THIN
from engine.ranking.courses import Courses, Mix
from engine.ranking.flavours import Flavours
from engine.ranking.picking import Page, Picker, is_simple
from engine.ranking.plain import PlainMethod
from engine.ranking.ratings import SURPRISES
from engine.ranking.reasons import Explainer
from engine.ranking.results import Entry, Listing, Reason
from engine.ranking.scoring import STRANGER, Scored, Scorer, combined
from engine.ranking.variety import descending

USUAL = 20  # a surprise lies outside this many usual answers
SUPPORT = 0.5  # how much a surprise leans on its usual rating
LITTLE_KNOWN = 0.5  # trust in a food's own recipes and dishes
OUT_OF_PLACE = 0.01  # the share of a food's use, in a course that was asked for


class Pairer:
    def __init__(
        self, model: Model, lexicon: Lexicon, corpus: Corpus, dishes: Dishes, kinds: dict[str, str]
    ) -> None:
        self._model = model
        self._lexicon = lexicon
        self.courses = Courses(model.per_food("meant", len(lexicon)), kinds)
        self.citations = Citations(dishes)
        self.scorer = Scorer(model, lexicon, corpus, self.courses, self.citations)
        self.trust: Scores = model.per_food("trust", len(lexicon))
        self._picker = Picker(lexicon, model.json("house"))
        self._explainer = Explainer(lexicon, corpus, self.citations, self.scorer)

    @cached_property
    def flavours(self) -> Flavours:
        return Flavours(self._model)

    @cached_property
    def _plain(self) -> PlainMethod:
        return PlainMethod(self._model, self._lexicon)

    def prepare(self) -> None:
        """Reads every table now, but those of the plain form, which only the terminal offers."""
        for name in (*COURSES, SURPRISES):
            self.scorer.ratings(name)
        _ = self.flavours, self.scorer.contexts
        self.citations.prepare(self._lexicon.ingredients)
        for food in self._lexicon.ingredients:
            self._lexicon.forms(food)

    def pair(self, query: Query, allowance: Allowance, among: Mask | None, page: Page) -> Listing:
        scored = self.scorer.score(query)
        candidates = self._picker.candidates(query, allowance, among)
        entries, has_more = self._page(query, scored, candidates, allowance, page)
        return self._listing(query, entries, scored.mix, has_more=has_more)

    def overview(
        self, query: Query, allowance: Allowance, kinds: Iterable[Mask], count: int
    ) -> list[list[Entry]]:
        scored, candidates = self.scorer.score(query), self._picker.candidates(query, allowance)
        page = Page(0, count)
        return [self._page(query, scored, candidates & kind, allowance, page)[0] for kind in kinds]

    def surprise(
        self, query: Query, allowance: Allowance, among: Mask | None, page: Page
    ) -> Listing:
        """What cooks have chosen on purpose, weighted by how it suits all that was asked."""
        scored, surprises = self.scorer.score(query), self.scorer.ratings(SURPRISES)
        chosen = surprises.rows(query.ingredients)
        support = scored.each.min(axis=0) + np.float32(STRANGER * is_simple(query))
        scores = chosen.sum(axis=0) * support**SUPPORT * self._unusual(query, scored, allowance)
        if among is not None:
            scores *= among
        picked = self._picker.variety.pick(scores, page.depth, query.ingredients)
        entries = self._explainer.counted(page.picks(query, chosen, picked))
        ratings = [surprises.find(e.subject.index, e.ingredient.index) for e in entries]
        courses = scored.mix if query.course else scored.mix | dict.fromkeys(COURSES, 1.0)
        self._explainer.explain(entries, ratings, query, courses, allowance)
        for entry in entries:
            if entry.titles and entry.reason in (Reason.RECIPES, Reason.POPULAR):
                entry.reason = Reason.TITLES  # few as they are, these chose it
            entry.aromas = self.flavours.aromas(entry.subject, entry.ingredient)
        return self._listing(query, entries, scored.mix, has_more=len(picked) > page.end)

    def plain(self, query: Query, allowance: Allowance, among: Mask | None, page: Page) -> Listing:
        rated = {food: self._plain.rate(food.index) for food in query.ingredients}
        each = np.array([rated[food].parts.max(axis=0) for food in query.ingredients])
        for context in self.scorer.asked_contexts(query):
            each *= self.scorer.contexts.fit(context)
        scores = combined(each) * self._picker.candidates(query, allowance, among)
        picked = list(islice(descending(scores), page.depth))
        entries = self._explainer.counted(page.picks(query, each, picked))
        for entry in entries:
            self._plain.explain(entry, rated[entry.subject], allowance)
        return Listing(entries, has_more=len(picked) > page.end)

    def _page(
        self, query: Query, scored: Scored, candidates: Mask, allowance: Allowance, page: Page
    ) -> tuple[list[Entry], bool]:
        """Its entries, and whether there are more."""
        picked = self._picker.pick(query, scored.scores, candidates, page.depth)
        picks = page.picks(query, scored.each, picked)
        entries = self._explainer.counted(picks)
        ratings = [self.scorer.rating(subject, index, scored.mix) for subject, index, _ in picks]
        self._explainer.explain(entries, ratings, query, scored.mix, allowance)
        house = self._picker.house_partners(query)
        for at, (subject, index, score) in enumerate(picks if house else ()):
            if index in house:
                entries[at] = Entry(entries[at].ingredient, score, Reason.HOUSE, subject)
                entries[at].together, entries[at].parts = house[index], (score, 0, 0)
        return entries, len(picked) > page.end

    def _unusual(self, query: Query, scored: Scored, allowance: Allowance) -> Mask:
        variety, candidates = self._picker.variety, self._picker.candidates(query, allowance)
        for index, _ in self._picker.pick(query, scored.scores, candidates, USUAL):
            candidates &= ~variety.same_flavour(index)
        for food in query.ingredients:
            candidates &= ~variety.rivals(food)
        return candidates

    def _listing(self, query: Query, entries: list[Entry], mix: Mix, *, has_more: bool) -> Listing:
        scorer, foods, course = self.scorer, query.ingredients, next(iter(mix))
        asked = scorer.asked_contexts(query)
        counts = [scorer.contexts.recipes(name, food.index) for name in asked for food in foods]
        return Listing(
            entries,
            min(counts, default=THIN) < THIN,
            course,
            self.courses.others(query, course),
            scorer.lean(query),
            tuple([food for food in foods if self._is_little_known(food, query)]),
            has_more,
        )

    def _is_little_known(self, food: Ingredient, query: Query) -> bool:
        if self.trust.item(food.index) < LITTLE_KNOWN:
            return True
        course = query.course
        return course is not None and self.courses.share(food, course) < OUT_OF_PLACE
