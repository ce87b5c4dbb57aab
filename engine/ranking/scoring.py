"""From a query to a score for every ingredient."""

from functools import cache, cached_property

import numpy as np
from msgspec import Struct

from engine.counts import Scores
from engine.knowledge.diets import Mask
from engine.knowledge.lexicon import Ingredient
from engine.query import Course, Query
from engine.ranking.citations import Citations
from engine.ranking.contexts import Contexts
from engine.ranking.courses import Courses, Mix
from engine.ranking.flavours import Flavours
from engine.ranking.likeness import Likeness
from engine.ranking.ratings import Rating, Ratings
from engine.ranking.weights import WEIGHTS
from engine.resources import Resources

SCALED_BY = 5  # the best ratings, whose mean is the unit of what a written partner gains
COMMON = 0.1  # the share of all recipes that hold a common food
AT_HOME = 0.15  # the share of a food's use from which its written partners hold in a course

MEATLESS = ("vegan ", "vegetarian ", "veggie ")  # how such foods' names start
FLESH = frozenset({"meat", "fish", "crustacean", "mollusc"})


class Scored(Struct, frozen=True):
    mix: Mix
    each: Scores  # a row per ingredient of the query
    forward: Scores  # the same rows, as the forward pass alone rates them
    reverse: Scores  # and as the reverse pass alone does
    unleaned: Scores  # `each`, before any cuisine or kind of dish had its say
    like: list[dict[int, Ingredient]]  # for each row, the partner that an answer tastes like
    scores: Scores  # for all of the query together

    def parts(self, row: int, partner: int, score: float) -> tuple[float, float, float]:
        """Split a score into what association, the forward and the reverse pass gave."""
        whole = self.unleaned.item(row, partner) or 1
        forward = min(WEIGHTS.forward * self.forward.item(row, partner) / whole, 1)
        reverse = min(self.reverse.item(row, partner) / whole, 1 - forward)
        return score * (1 - forward - reverse), score * forward, score * reverse


class Scorer:
    def __init__(self, resources: Resources, courses: Courses, citations: Citations) -> None:
        model, lexicon = resources.model, resources.lexicon
        self._resources = resources
        self._written = resources.written
        self._lexicon = lexicon
        self._courses = courses
        self._citations = citations
        self.trust: Scores = model.per_food("trust", len(lexicon))
        self.appeal: Scores = model.per_food("appeal", len(lexicon)) * lexicon.advisable
        self.ratings = cache(lambda name: Ratings.of(model, name, len(lexicon)))

    @cached_property
    def contexts(self) -> Contexts:
        return Contexts(self._resources.model, self._resources.corpus, self._lexicon)

    @cached_property
    def flavours(self) -> Flavours:
        return Flavours(self._resources.model)

    @cached_property
    def likeness(self) -> Likeness:
        return Likeness(self._lexicon, self._written.tastes, self.flavours, self._resources.corpus)

    @cached_property
    def _flesh(self) -> Mask:
        foods = self._lexicon.ingredients
        return self._lexicon.mask(f for f in foods if not FLESH.isdisjoint(f.contains or ()))

    @cached_property
    def _novelty(self) -> Scores:
        """From 1 down: garlic is in so many recipes that it needs less help than capers do."""
        corpus = self._resources.corpus
        novelty = (1 + corpus.recipes / (COMMON * corpus.size)) ** -WEIGHTS.headline_common
        return np.asarray(novelty * self._lexicon.advisable, dtype=np.float32)

    def score(self, query: Query) -> Scored:
        mix, foods = self._courses.mix(query), query.ingredients
        is_settled = bool(query.course or query.dish_kind or len(foods) > 1)
        each = np.array([self.proven(food, mix, is_settled=is_settled) for food in foods])
        passes = [self.likeness.forward(row) for row in each]
        forward = np.array([ratings for ratings, _ in passes])
        each += WEIGHTS.forward * forward
        unleaned = each.copy()
        if query.cuisine or query.dish_kind or query.lean:
            self._apply_contexts(each, query, mix)
        reverse, like = self._reverse(query, mix), [like for _, like in passes]
        scores = combined(each)
        if len(foods) > 1:  # what goes a little with everything would win every mean
            scores *= self._novelty**WEIGHTS.common_among_several
        return Scored(mix, each, forward, reverse, unleaned, like, scores)

    def proven(self, food: Ingredient, mix: Mix, *, is_settled: bool = False) -> Scores:
        """Return the food's stored ratings in these courses, with its written partners raised.

        Where the course `is_settled`, a written partner must belong to it.
        """
        scores = np.zeros(len(self._lexicon), dtype=np.float32)
        for course, weight in mix.items():
            ratings = self.ratings(course).rows([food])[0] * np.float32(weight)
            if course is Course.SWEET:
                ratings[self._written.tastes.having("batter")] *= WEIGHTS.batter
            scores += ratings
        written = self._written_partners(food)
        if is_settled:
            share = sum(self._courses.share(food, course) for course in mix)
            written *= self._courses.at_home(mix) * min(share / AT_HOME, 1)
        best = np.sort(scores[scores > 0])[-SCALED_BY:]
        scores += written * (best.mean() if len(best) else 1)
        if food.name.startswith(MEATLESS):  # it borrows from what it imitates
            scores[self._flesh] = 0
        return scores

    def _reverse(self, query: Query, mix: Mix) -> Scores:
        """Return a row per food of what the reverse pass alone gives."""
        foods = query.ingredients
        rows = [self.ratings(c).reverse_rows(foods) * np.float32(w) for c, w in mix.items()]
        total: Scores = np.sum(rows, axis=0)
        return total

    def asked_contexts(self, query: Query) -> list[str]:
        """Return the cuisine and the kind of dish, but none that the model has not counted."""
        return [c for c in (query.cuisine, query.dish_kind) if c and c in self.contexts.places]

    def lean(self, query: Query) -> str | None:
        is_leaning = query.lean and not query.cuisine and query.lean in self.contexts.places
        return query.lean if is_leaning else None

    def rating(self, food: Ingredient, partner: int, mix: Mix) -> Rating | None:
        """Return the stored rating from the first course that has one."""
        return next(filter(None, (self.ratings(c).find(food.index, partner) for c in mix)), None)

    def _written_partners(self, food: Ingredient) -> Scores:
        partners, gains = self._written.partners, np.zeros(len(self._lexicon), dtype=np.float32)
        gain = WEIGHTS.headline + WEIGHTS.headline_if_unknown * (1 - self.trust[food.index])
        if not partners.has_own(food):
            gain *= WEIGHTS.headline_inherited
        gains[[find.index for find in partners.finds(food)]] = WEIGHTS.find
        for place, partner in enumerate(partners.headlines(food)):
            gains[partner.index] = gain * WEIGHTS.headline_decay**place
        gains[self._lexicon.forms(food)] = 0
        return gains * self._novelty

    def _apply_contexts(self, each: Scores, query: Query, mix: Mix) -> None:
        contexts, lean = self.asked_contexts(query), self.lean(query)
        # A cuisine's counts cover all its courses, and French vanilla is no advice for an omelette.
        in_course = self.appeal * self._courses.at_home(mix)
        if next(iter(mix)) is Course.SWEET:
            in_course[self._written.tastes.having("batter")] *= WEIGHTS.batter
        for scores, food in zip(each, query.ingredients, strict=True):
            appeal = in_course.copy()
            appeal[self._lexicon.forms(food)] = 0
            for context in contexts:
                scores[:] = self._in_context(scores, food, context, mix, appeal)
            if lean:
                leaned = self._in_context(scores, food, lean, mix, appeal)
                scores += WEIGHTS.lean * (leaned - scores)

    def _in_context(
        self, scores: Scores, food: Ingredient, context: str, mix: Mix, appeal: Scores
    ) -> Scores:
        cited = self._citations
        in_dishes = cited.beside(food, cited.labelled(context) & cited.labelled(*mix), len(scores))
        return self.contexts.leaned(scores, context, food.index, in_dishes, appeal)


def combined(each: Scores) -> Scores:
    """Return the rows' geometric mean, so that a partner of only one food cannot lead."""
    floor = np.float32(WEIGHTS.floor)
    scores: Scores = np.expm1(np.log1p(each / floor).mean(axis=0)) * floor
    return scores
