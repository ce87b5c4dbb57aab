"""Giving each answer on a page the evidence that says most to a cook."""

from engine.counts import Corpus
from engine.knowledge.diets import Allowance
from engine.knowledge.dishes import Dish
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.query import Query
from engine.ranking.citations import Citations, Rows
from engine.ranking.courses import Mix
from engine.ranking.picking import Pick
from engine.ranking.ratings import Rating
from engine.ranking.results import Entry, Kinship, Reason
from engine.ranking.scoring import Scorer

FEW_TITLES = 3
FEW_RECIPES = 3
MANY_RECIPES = 10
ABOVE_CHANCE = 1.2
FAR_ABOVE_CHANCE = 2


class Explainer:
    def __init__(
        self, lexicon: Lexicon, corpus: Corpus, citations: Citations, scorer: Scorer
    ) -> None:
        self._ingredients = lexicon.ingredients
        self._corpus = corpus
        self._citations = citations
        self._scorer = scorer

    def counted(self, picks: list[Pick]) -> list[Entry]:
        """Entries with their counts, and so far no other reason."""
        corpus = self._corpus
        if not picks:
            return []
        chances = corpus.by_chance([p[0].index for p in picks], [p[1] for p in picks]).tolist()
        entries = []
        for (subject, index, score), chance in zip(picks, chances, strict=True):
            together = corpus.pairs.one(subject.index, index)
            entry = Entry(self._ingredients[index], score, Reason.RECIPES, subject)
            entry.parts = (score, 0.0, 0.0)
            if together:
                entry.together, entry.lift = together, together / chance
                entry.titles = corpus.titles.one(subject.index, index)
            entries.append(entry)
        return entries

    def explain(
        self,
        entries: list[Entry],
        ratings: list[Rating | None],
        query: Query,
        mix: Mix,
        allowance: Allowance,
    ) -> None:
        contexts = self._scorer.asked_contexts(query)
        courses = [self._citations.labelled(course) for course in mix]
        for entry, rating in zip(entries, ratings, strict=True):
            lender = None
            if rating:
                score, (_, forward, reverse, lender) = entry.score, rating
                entry.parts = (
                    score * max(1 - forward - reverse, 0),
                    score * forward,
                    score * reverse,
                )
            if contexts and self._from_contexts(entry, query, contexts, sum(courses), allowance):
                continue
            if lender is None:
                self._from_own(entry, courses, allowance)
            else:
                _borrowed(entry, self._ingredients[lender], allowance)

    def _from_contexts(
        self, entry: Entry, query: Query, contexts: list[str], rows: Rows, allowance: Allowance
    ) -> bool:
        """Whether the cuisine or the kind of dish has evidence of its own."""
        for context in contexts:
            rows &= self._citations.labelled(context)
        if self._cite_classic(entry, [rows], allowance):
            return True
        for context in reversed(contexts):
            pairs = self._scorer.contexts.pairs(context)
            if (together := pairs.one(entry.subject.index, entry.ingredient.index)) >= FEW_RECIPES:
                entry.reason = Reason.CUISINE if context == query.cuisine else Reason.DISH_KIND
                entry.together, entry.lift = together, 0
                return True
        return self._cite_dish(entry, rows, allowance)

    def _from_own(self, entry: Entry, courses: list[Rows], allowance: Allowance) -> None:
        if self._cite_classic(entry, courses, allowance):
            return
        is_striking = entry.together >= MANY_RECIPES and entry.lift >= FAR_ABOVE_CHANCE
        if entry.titles >= FEW_TITLES:
            entry.reason = Reason.TITLES
        elif is_striking or not self._cite_dish(entry, sum(courses), allowance):
            if entry.titles and entry.lift < ABOVE_CHANCE:
                entry.reason = Reason.TITLES
            elif not entry.together:
                entry.reason = Reason.DISH  # one that a filter hides
            elif entry.lift < ABOVE_CHANCE:
                entry.reason = Reason.POPULAR

    def _cite_classic(self, entry: Entry, choices: list[Rows], allowance: Allowance) -> bool:
        """From the first of the choices that has one."""
        cited = self._citations
        both = cited.held(entry.subject).defined & cited.held(entry.ingredient).defined
        if not (classics := both & cited.classics):
            return False
        return any(
            _cite(entry, Reason.CLASSIC, cited.first(classics & rows, allowance))
            for rows in choices
        )

    def _cite_dish(self, entry: Entry, rows: Rows, allowance: Allowance) -> bool:
        cited = self._citations
        subject, partner = cited.held(entry.subject), cited.held(entry.ingredient)
        rows &= subject.used & partner.used
        dish = cited.first(rows & subject.defined, allowance) or cited.first(rows, allowance)
        return _cite(entry, Reason.DISH, dish)


def _cite(entry: Entry, reason: Reason, dish: Dish | None) -> bool:
    if dish:
        entry.reason, entry.dish = reason, dish
    return dish is not None


def kinship_of(food: Ingredient, lender: Ingredient) -> Kinship:
    is_family = lender.family is food.family or lender in food.ancestors()
    return Kinship.FAMILY if is_family else Kinship.USE


def _borrowed(entry: Entry, lender: Ingredient, allowance: Allowance) -> None:
    entry.reason, entry.kinship = Reason.REVERSE, kinship_of(entry.subject, lender)
    entry.via = lender if allowance.foods[lender.index] else None
