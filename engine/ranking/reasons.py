"""Giving each answer on a page the evidence that says most to a cook."""

from collections.abc import Iterable, Sequence

from engine.knowledge.diets import Allowance
from engine.knowledge.lexicon import Ingredient
from engine.query import Query
from engine.ranking.citations import Citations, Rows, make_a_classic
from engine.ranking.courses import Mix
from engine.ranking.picking import Pick
from engine.ranking.results import Entry, Kinship, Reason
from engine.ranking.scoring import Scored, Scorer
from engine.resources import Resources

FEW_TITLES = 3
FEW_RECIPES = 3
MANY_RECIPES = 10
ABOVE_CHANCE = 1.2
FAR_ABOVE_CHANCE = 2
MOST_MENTIONS = 2  # of one dish on a page


class Explainer:
    def __init__(self, resources: Resources, citations: Citations, scorer: Scorer) -> None:
        self._written = resources.written
        self._ingredients = resources.lexicon.ingredients
        self._corpus = resources.corpus
        self._citations = citations
        self._scorer = scorer

    def counted(self, picks: list[Pick]) -> list[Entry]:
        """Return entries with their counts, and so far no other reason."""
        reason, foods = Reason.RECIPES, self._ingredients
        counts = self._corpus.counts([(subject.index, index) for subject, index, _ in picks])
        entries = []
        for (subject, index, score), (together, chance, titles) in zip(picks, counts, strict=True):
            entries.append(entry := Entry(foods[index], score, reason, subject))
            entry.parts = (score, 0.0, 0.0)
            if together:
                entry.together, entry.lift, entry.titles = together, together / chance, titles
        return entries

    def explain(
        self, entries: list[Entry], query: Query, scored: Scored, allowance: Allowance
    ) -> None:
        """Give each entry its best evidence, and split its score into the three parts."""
        contexts = self._scorer.asked_contexts(query)
        citer = Citer(self._citations, allowance, scored.mix)
        in_context = citer.in_any_course
        for context in contexts:
            in_context &= self._citations.labelled(context)
        for entry in entries:
            food, partner = entry.subject, entry.ingredient
            rating = self._scorer.rating(food, partner.index, scored.mix)
            entry.parts = scored.parts(query.ingredients.index(food), partner.index, entry.score)
            if contexts and self._from_contexts(entry, query, contexts, in_context, citer):
                continue
            partners = self._written.partners
            is_written = partners.is_headline(food, partner) or partners.is_find(food, partner)
            if rating and rating.lender is None:
                _from_own(entry, citer)
            elif is_written and (partners.has_own(food) or not rating):
                entry.reason = Reason.WRITTEN
            elif rating and rating.lender is not None:
                _borrowed(entry, self._ingredients[rating.lender], allowance)
            elif entry.parts[1]:
                self.by_likeness(entry, query, scored, allowance)
            else:
                _from_own(entry, citer)

    def by_likeness(self, entry: Entry, query: Query, scored: Scored, allowance: Allowance) -> None:
        """Name the proven partner that the entry tastes like."""
        like = scored.like[query.ingredients.index(entry.subject)][entry.ingredient.index]
        entry.reason, entry.kinship = Reason.FORWARD, None
        entry.via = like if allowance.foods[like.index] else None

    def _from_contexts(
        self, entry: Entry, query: Query, contexts: list[str], rows: Rows, citer: "Citer"
    ) -> bool:
        """Cite the evidence of the cuisine or the kind of dish, and tell whether it has any."""
        if citer.cite_classic(entry, [rows]):
            return True
        for context in reversed(contexts):
            pairs = self._scorer.contexts.pairs(context)
            if (together := pairs.one(entry.subject.index, entry.ingredient.index)) >= FEW_RECIPES:
                entry.reason = Reason.CUISINE if context == query.cuisine else Reason.DISH_KIND
                entry.together, entry.lift = together, 0
                return True
        return citer.cite_dish(entry, rows)


class Citer:
    """Cites the dishes of one page, and none of them over and over."""

    def __init__(self, citations: Citations, allowance: Allowance, mix: Mix) -> None:
        self._citations = citations
        self._allowance = allowance
        self._times: dict[int, int] = {}  # by a dish's row
        self.by_course = [citations.labelled(course) for course in mix]
        self.in_any_course = citations.labelled(*mix)

    def cite_classic(self, entry: Entry, courses: Sequence[Rows]) -> bool:
        both = self._citations.defined_by(entry.subject, entry.ingredient)
        if not make_a_classic(both, entry.titles):
            return False
        return self._cite(entry, Reason.CLASSIC, [both & rows for rows in courses])

    def cite_dish(self, entry: Entry, rows: Rows) -> bool:
        held = self._citations.held
        subject, partner = held(entry.subject), held(entry.ingredient)
        if not (rows := subject.used & partner.used & rows):
            return False
        if defined := rows & subject.defined:
            return self._cite(entry, Reason.DISH, (defined & partner.defined, defined, rows))
        return self._cite(entry, Reason.DISH, [rows])

    def _cite(self, entry: Entry, reason: Reason, tiers: Iterable[Rows]) -> bool:
        """A dish is cited yet again only where counts would say next to nothing."""
        chosen = None
        for rows in filter(None, tiers):
            for row in self._citations.allowed(rows, self._allowance):
                if (times := self._times.get(row, 0)) < MOST_MENTIONS:
                    self._times[row] = times + 1
                    entry.reason, entry.dish = reason, self._citations.dishes.cited(row)
                    return True
                chosen = row if chosen is None else chosen
        if chosen is None or (entry.together >= FEW_RECIPES and entry.lift >= ABOVE_CHANCE):
            return False
        entry.reason, entry.dish = reason, self._citations.dishes.cited(chosen)
        return True


def _from_own(entry: Entry, citer: Citer) -> None:
    if citer.cite_classic(entry, citer.by_course):
        return
    is_striking = entry.together >= MANY_RECIPES and entry.lift >= FAR_ABOVE_CHANCE
    if entry.titles >= FEW_TITLES:
        entry.reason = Reason.TITLES
    elif is_striking or not citer.cite_dish(entry, citer.in_any_course):
        if entry.titles and entry.lift < ABOVE_CHANCE:
            entry.reason = Reason.TITLES
        elif not entry.together:
            entry.reason = Reason.DISH  # one that a filter hides
        elif entry.lift < ABOVE_CHANCE:
            entry.reason = Reason.POPULAR


def kinship_of(food: Ingredient, lender: Ingredient) -> Kinship:
    is_family = lender.family is food.family or lender in food.ancestors()
    return Kinship.FAMILY if is_family else Kinship.USE


def _borrowed(entry: Entry, lender: Ingredient, allowance: Allowance) -> None:
    entry.reason, entry.kinship = Reason.REVERSE, kinship_of(entry.subject, lender)
    entry.via = lender if allowance.foods.item(lender.index) else None
