"""What goes with one ingredient or several, and the surprises beyond those."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from typing import NamedTuple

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
from engine.ranking.plain import PlainMethod
from engine.ranking.ratings import SURPRISES
from engine.ranking.reasons import Explainer, Pick
from engine.ranking.results import Entry, Kinship, Listing, Reason
from engine.ranking.scoring import STRANGER, Scored, Scorer, combined
from engine.ranking.variety import Variety, descending

USUAL = 20  # a surprise lies outside this many usual answers
FILLER = 0.02  # an answer that scores less, beside the best, is left out
SUPPORT = 0.35  # how much a surprise leans on its usual rating
LITTLE_KNOWN = 0.4  # trust in a food's own recipes and dishes
PART_REASONS = (Reason.RECIPES, Reason.FORWARD, Reason.REVERSE)

Picked = list[tuple[int, float]]  # indices with their scores


class Page(NamedTuple):
    start: int
    size: int

    @property
    def depth(self) -> int:
        """One past its end, which tells whether there are more."""
        return self.start + self.size + 1

    def of(self, picked: Picked) -> Picked:
        return picked[self.start : self.start + self.size]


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
        self._explainer = Explainer(lexicon, corpus, self.citations, self.scorer)
        self._ready = model.links("ready", len(lexicon))
        self._house: dict[int, dict[int, int]] = defaultdict(dict)
        for a, b, together in model.json("house"):
            self._house[a][b] = together

    @cached_property
    def flavours(self) -> Flavours:
        return Flavours(self._model)

    @cached_property
    def _plain(self) -> PlainMethod:
        return PlainMethod(self._model, len(self._lexicon))

    @cached_property
    def _variety(self) -> Variety:
        return Variety(self._lexicon)

    def prepare(self) -> None:
        """Reads every table now."""
        for name in (*COURSES, SURPRISES):
            self.scorer.ratings(name)
        _ = self._plain, self.flavours, self.scorer.contexts

    def pair(self, query: Query, allowance: Allowance, among: Mask | None, page: Page) -> Listing:
        if among is None and (picked := self._ready_list(query, allowance, page.depth)):
            mix = self.courses.mix(query)
            picks = [(query.ingredients[0], index, score) for index, score in page.of(picked)]
        else:
            scored = self.scorer.score(query)
            picked = self.pick(query, scored, self.candidates(query, allowance, among), page.depth)
            mix, picks = scored.mix, _with_subjects(query, scored.each, page.of(picked))
        entries = self._explained(query, picks, mix, allowance)
        return self._listing(query, entries, mix, has_more=len(picked) >= page.depth)

    def overview(
        self, query: Query, allowance: Allowance, kinds: Iterable[Mask], count: int
    ) -> list[list[Entry]]:
        scored, candidates = self.scorer.score(query), self.candidates(query, allowance)
        picked = (self.pick(query, scored, candidates & kind, count) for kind in kinds)
        picks = (_with_subjects(query, scored.each, some) for some in picked)
        return [self._explained(query, some, scored.mix, allowance) for some in picks]

    def surprise(
        self, query: Query, allowance: Allowance, among: Mask | None, page: Page
    ) -> Listing:
        """What cooks have chosen on purpose, weighted by how it suits all that was asked."""
        scored = self.scorer.score(query)
        candidates = self.candidates(query, allowance, among)
        for index, _ in self.pick(query, scored, self.candidates(query, allowance), USUAL):
            candidates[self._variety.same_flavour(index)] = False
        surprises, chosen = self.scorer.ratings(SURPRISES), np.zeros_like(scored.each)
        for row, food in zip(chosen, query.ingredients, strict=True):
            surprises.add_to(row, food.index, 1)
            candidates &= ~self._variety.rivals(food)
        support = scored.each.min(axis=0)
        if len(query.ingredients) == 1 and not (query.course or query.cuisine or query.dish_kind):
            support = support + np.float32(STRANGER)
        scores = chosen.sum(axis=0) * support**SUPPORT * candidates
        picked = self._variety.pick(scores, page.depth, query.ingredients)
        entries = self._explainer.counted(_with_subjects(query, chosen, page.of(picked)))
        ratings = [surprises.find(e.subject.index, e.ingredient.index) for e in entries]
        courses = scored.mix if query.course else scored.mix | dict.fromkeys(COURSES, 1.0)
        self._explainer.explain(entries, ratings, query, courses, allowance)
        for entry in entries:
            if entry.titles and entry.reason in (Reason.RECIPES, Reason.POPULAR):
                entry.reason = Reason.TITLES  # few as they are, these chose it
            entry.aromas = self.flavours.aromas(entry.subject, entry.ingredient)
        return self._listing(query, entries, scored.mix, has_more=len(picked) >= page.depth)

    def plain(self, query: Query, allowance: Allowance, among: Mask | None, page: Page) -> Listing:
        rated = {food: self._plain.rate(food.index) for food in query.ingredients}
        each = np.array([rated[food].parts.max(axis=0) for food in query.ingredients])
        for context in self.scorer.asked_contexts(query):
            each *= self.scorer.contexts.fit(context)
        scores = combined(each) * self.candidates(query, allowance, among)
        picked = list(islice(descending(scores), page.depth))
        entries = self._explainer.counted(_with_subjects(query, each, page.of(picked)))
        for entry in entries:
            parts, forward, reverse = rated[entry.subject]
            index = entry.ingredient.index
            entry.reason = PART_REASONS[parts[:, index].argmax()]
            entry.parts = tuple((parts[:, index] * entry.score / parts[:, index].sum()).tolist())
            if entry.reason is not Reason.RECIPES:
                link = (forward if entry.reason is Reason.FORWARD else reverse).link_to(index)
                entry.via = self._lexicon.ingredients[link] if allowance.foods[link] else None
                entry.kinship = Kinship.FLAVOUR if entry.reason is Reason.REVERSE else None
        return Listing(entries, has_more=len(picked) >= page.depth)

    def leads(self, food: Ingredient, partner: Ingredient) -> bool:
        """Whether the partner stands in the food's usual list, on evidence of its own."""
        to, scores = (column[food.index, :USUAL] for column in self._ready)
        if partner.index not in to[scores > 0]:
            return False
        rating = self.scorer.rating(food, partner.index, self.courses.mix(Query((food,))))
        return rating is not None and rating.lender is None

    def candidates(self, query: Query, allowance: Allowance, among: Mask | None = None) -> Mask:
        candidates = allowance.foods & self._lexicon.advisable
        for food in query.ingredients:
            candidates[self._lexicon.forms(food)] = False
        return candidates if among is None else candidates & among

    def pick(self, query: Query, scored: Scored, candidates: Mask, count: int) -> Picked:
        scores = scored.scores * (candidates & (scored.scores >= FILLER * scored.scores.max()))
        house = [index for index in self._house_partners(query) if candidates[index]]
        return self._variety.pick(scores, count, query.ingredients, house)

    def _ready_list(self, query: Query, allowance: Allowance, count: int) -> Picked:
        """The build picks each food's usual list; this is empty where that will not do."""
        if count > self._ready.to.shape[1] or allowance.is_restricted or query.lean:
            return []
        if not _is_simple(query):
            return []
        to, scores = (column[query.ingredients[0].index, :count].tolist() for column in self._ready)
        picked = [(index, score) for index, score in zip(to, scores, strict=True) if score]
        # The written tables may have changed since.
        allowed, advisable = allowance.foods.data, self._lexicon.advisable.data
        return picked if all(allowed[index] and advisable[index] for index, _ in picked) else []

    def _house_partners(self, query: Query) -> dict[int, int]:
        has_any = self._house and _is_simple(query)
        return self._house.get(query.ingredients[0].index, {}) if has_any else {}

    def _explained(
        self, query: Query, picks: list[Pick], mix: Mix, allowance: Allowance
    ) -> list[Entry]:
        entries = self._explainer.counted(picks)
        ratings = [self.scorer.rating(subject, index, mix) for subject, index, _ in picks]
        self._explainer.explain(entries, ratings, query, mix, allowance)
        house = self._house_partners(query)
        for at, (subject, index, score) in enumerate(picks if house else ()):
            if index in house:
                entries[at] = Entry(entries[at].ingredient, score, Reason.HOUSE, subject)
                entries[at].together, entries[at].parts = house[index], (score, 0, 0)
        return entries

    def _listing(self, query: Query, entries: list[Entry], mix: Mix, *, has_more: bool) -> Listing:
        scorer, foods, course = self.scorer, query.ingredients, next(iter(mix))
        asked = scorer.asked_contexts(query)
        return Listing(
            entries,
            any(scorer.contexts.recipes(c, food.index) < THIN for c in asked for food in foods),
            course,
            self.courses.others(query, course),
            scorer.lean(query),
            tuple(food for food in foods if self.trust[food.index] < LITTLE_KNOWN),
            has_more,
        )


def _is_simple(query: Query) -> bool:
    return len(query.ingredients) == 1 and not (query.cuisine or query.course or query.dish_kind)


def _with_subjects(query: Query, each: Scores, picked: Picked) -> list[Pick]:
    """An answer's reason is about the food that wants it most."""
    rows = each[:, [index for index, _ in picked]].argmax(axis=0).tolist()
    return [(query.ingredients[row], *pick) for row, pick in zip(rows, picked, strict=True)]
