"""From a query to a score for every ingredient."""

from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np
from msgspec import Struct

from engine.counts import Corpus, Scores
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.model import Model
from engine.query import Query
from engine.ranking.citations import Citations
from engine.ranking.contexts import Contexts
from engine.ranking.courses import Courses, Mix
from engine.ranking.ratings import Rating, Ratings

STRANGER = 0.02  # what an ingredient is worth to one that knows nothing of it
LEAN = 0.3  # the share of a score that comes from a cuisine only leaned to


class Scored(Struct, frozen=True):
    mix: Mix
    each: Scores  # a row per ingredient of the query
    scores: Scores  # for all of the query together


class Scorer:
    def __init__(
        self, model: Model, lexicon: Lexicon, corpus: Corpus, courses: Courses, cited: Citations
    ) -> None:
        self._model = model
        self._lexicon = lexicon
        self._corpus = corpus
        self._courses = courses
        self._citations = cited
        self.appeal: Scores = model.per_food("appeal", len(lexicon)) * lexicon.advisable
        self.ratings = cache(lambda name: Ratings.of(model, name, len(lexicon)))

    @cached_property
    def contexts(self) -> Contexts:
        return Contexts(self._model, self._corpus, self._lexicon.advisable)

    def score(self, query: Query) -> Scored:
        mix = self._courses.mix(query)
        each = self.mixed(query.ingredients, mix)
        if query.cuisine or query.dish_kind or query.lean:
            self._apply_contexts(each, query, mix)
        return Scored(mix, each, combined(each))

    def mixed(self, foods: Sequence[Ingredient], mix: Mix) -> Scores:
        """A row per food: its ratings in these courses."""
        main, *others = mix
        each = self.ratings(main).rows(foods)
        for course in others:
            each += self.ratings(course).rows(foods) * np.float32(mix[course])
        return each

    def asked_contexts(self, query: Query) -> list[str]:
        """One that was written down since the model was counted narrows nothing."""
        return [c for c in (query.cuisine, query.dish_kind) if c and c in self.contexts.places]

    def lean(self, query: Query) -> str | None:
        is_leaning = query.lean and not query.cuisine and query.lean in self.contexts.places
        return query.lean if is_leaning else None

    def rating(self, food: Ingredient, partner: int, mix: Mix) -> Rating | None:
        """In the first course that has one."""
        for course in mix:
            if found := self.ratings(course).find(food.index, partner):
                return found
        return None

    def _apply_contexts(self, each: Scores, query: Query, mix: Mix) -> None:
        contexts, lean = self.asked_contexts(query), self.lean(query)
        # A cuisine's counts cover all its courses, and French vanilla is no advice for an omelette.
        in_course = self.appeal * self._courses.at_home(mix)
        for scores, food in zip(each, query.ingredients, strict=True):
            appeal = in_course.copy()
            appeal[self._lexicon.forms(food)] = 0
            for context in contexts:
                scores[:] = self._in_context(scores, food, context, mix, appeal)
            if lean:
                scores += LEAN * (self._in_context(scores, food, lean, mix, appeal) - scores)

    def _in_context(
        self, scores: Scores, food: Ingredient, context: str, mix: Mix, appeal: Scores
    ) -> Scores:
        cited = self._citations
        in_dishes = cited.beside(food, cited.labelled(context) & cited.labelled(*mix), len(scores))
        return self.contexts.leaned(scores, context, food.index, in_dishes, appeal)


def combined(each: Scores) -> Scores:
    """A geometric mean, so that a partner of only one ingredient cannot carry the list."""
    if len(each) == 1:
        alone: Scores = each[0]
        return alone
    scores = np.zeros(each.shape[1], dtype=each.dtype)
    rated = (np.add.reduce(each) > 0).nonzero()[0]  # most ingredients are not
    logs = np.log(1 + each.take(rated, axis=1) * np.float32(1 / STRANGER))
    scores[rated] = np.expm1(np.add.reduce(logs) / len(each)) * np.float32(STRANGER)
    return scores
