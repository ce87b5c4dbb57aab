"""Ideas, dishes and a purchase for the foods at hand."""

from collections.abc import Sequence
from itertools import islice

import numpy as np
from msgspec.structs import replace

from engine.counts import Scores
from engine.errors import MAX_INGREDIENTS
from engine.knowledge.diets import Mask
from engine.knowledge.dishes import Part
from engine.knowledge.lexicon import Ingredient
from engine.query import Course, Query
from engine.questions.pairings import Pairings
from engine.questions.standings import Standings
from engine.ranking.cooking.at_hand import AtHand
from engine.ranking.cooking.equivalents import COOKED_PARTS, PARTS
from engine.ranking.cooking.food_weights import food_weights
from engine.ranking.cooking.ideas import Ideas
from engine.ranking.cooking.index import DishIndex, Holders, Rows, in_parts
from engine.ranking.cooking.picking import Picker, shortlist
from engine.ranking.cooking.priors import NOT_MEALS
from engine.ranking.cooking.restrictions import Restrictions, Suitable
from engine.ranking.cooking.results import Proposals, Purchase
from engine.ranking.cooking.scoring import Expectation, Scored, Scorer
from engine.ranking.cooking.servings import Adapter
from engine.ranking.cooking.settings import WEIGHTS
from engine.resources import Resources

IDEAS = 3
SCORE_PER_FOLD = 2.0  # a dish that scores this much less speaks e times less for its kind
UNBACKED = 0.02  # the backing of a kind with no dish on the shortlist
COUNTED_SHARE = 0.5


class DishFinder:
    def __init__(
        self, resources: Resources, pairings: Pairings, standings: Standings, adapter: Adapter
    ) -> None:
        equivalents = resources.written.equivalents
        self._pairings, self._standings = pairings, standings
        lexicon, dishes, contexts = resources.lexicon, resources.dishes, pairings.contexts
        self._resources = resources
        self._dishes = dishes
        self._equivalents = equivalents
        self._index = index = DishIndex(dishes, len(lexicon))
        self._restrictions = Restrictions(dishes, index, lexicon)
        weights = food_weights(lexicon, resources.corpus.recipes, equivalents.staples)
        self._scorer = Scorer(resources, index, weights)
        self._picker = Picker(dishes, index, lexicon, equivalents, adapter)
        first = len(contexts.cuisines)
        self._ideas = Ideas(contexts.totals[:, first:], contexts.sizes[first:])
        self._kind_courses = np.array(
            [resources.catalogue.dish_kinds.get(k) for k in contexts.kinds]
        )

    def prepare(self) -> None:
        for language in self._resources.catalogue.languages:
            self._scorer.priors.unreadable(language)

    def find(
        self,
        query: Query,
        pantry: Sequence[Ingredient],
        places: range,
        language: str,
        may_mend: bool,
    ) -> Proposals:
        """Return the dishes at these places in the ranking."""
        at_hand = AtHand(query, pantry, self._equivalents, self._resources.diets)
        suitable = self._restrictions.suitable(at_hand.allowance)
        holders = self._index.holders(at_hand.covered)
        wanted = self._using(at_hand, holders) & self._of_context(query, at_hand)
        rows = np.flatnonzero(wanted & (suitable.dishes | suitable.mendable & may_mend))
        sample = tuple(at_hand.leading[:: len(at_hand.leading) // MAX_INGREDIENTS + 1])
        course = self._pairings.course_of(replace(query, ingredients=sample)) or Course.SAVOURY
        course = Course(self._resources.catalogue.dish_kinds.get(query.dish_kind or "", course))
        chances = self._ideas.chances(at_hand.leading)
        expected = Expectation(course, chances / self._ideas.usual, language)
        scored = self._scorer.score(
            rows, query, at_hand, holders, expected, suitable.mendable[rows]
        )
        best = shortlist(scored)
        picked = self._picker.proposals(scored, best, at_hand)
        found = (each for each in picked if self._standings.may_offer(each.dish, query))
        proposals = list(islice(found, places.start, places.stop + 1))
        count, has_ideas = len(places), at_hand.foods and not query.dish_kind
        return Proposals(
            self._choose_ideas(query, at_hand, chances, scored, best) if has_ideas else (),
            proposals[:count],
            self._purchase(query, at_hand, scored, suitable) if pantry else None,
            len(proposals) > count,
        )

    def _using(self, at_hand: AtHand, holders: Holders) -> Mask:
        """The dishes that use a leading food; all, if there is none."""
        if not at_hand.foods:
            return np.ones(holders.size, dtype=bool)
        if len(at_hand.leading) == len(at_hand.foods):
            return holders.mask()
        return self._index.holding(at_hand.by_leading)

    def _of_context(self, query: Query, at_hand: AtHand) -> Mask:
        index = self._index
        wanted = np.ones(index.size, dtype=bool)
        for label in filter(None, (query.course, query.cuisine, query.dish_kind)):
            wanted &= self._dishes.labelled(label)
        if query.minutes:
            wanted &= self._scorer.priors.minutes <= query.minutes
        if query.kind:
            wanted &= index.holding(
                in_parts(self._resources.kinds.members(query.kind), *COOKED_PARTS)
            )
        if query.season:
            seasons = self._resources.seasons
            wanted &= index.holding(in_parts(seasons.in_season(query), Part.DEFINING))
            to_buy = in_parts(seasons.out_of_season(query), Part.DEFINING) & ~at_hand.covered
            wanted &= ~index.holding(to_buy)
        return wanted

    def _choose_ideas(
        self, query: Query, at_hand: AtHand, chances: Scores, scored: Scored, best: Rows
    ) -> tuple[str, ...]:
        """What recipes with these foods are, weighed with the dishes that the cook could make."""
        suitable = self._restrictions.suitable(at_hand.allowance)
        best = best[suitable.dishes[scored.rows[best]]]
        backing = self._backing(scored.rows[best], scored.scores[best])
        chances = chances * (backing + UNBACKED) ** COUNTED_SHARE
        is_open = suitable.kinds[1:] & ~np.isin(self._pairings.contexts.kinds, NOT_MEALS)
        if at_hand.allowance.is_restricted or query.cuisine or query.season or query.minutes:
            is_open &= backing > 0
        if query.course:
            is_open &= self._kind_courses == query.course.value
        ranked = (-chances * is_open).argsort()[:IDEAS].tolist()
        return tuple(self._pairings.contexts.kinds[place] for place in ranked if is_open[place])

    def _backing(self, rows: Rows, scores: Scores) -> Scores:
        """Each kind's share of the best dishes, the better ones counting for more."""
        weights = np.exp((scores - scores.max(initial=-np.inf)) / SCORE_PER_FOLD)
        by_kind = np.bincount(self._dishes.arrays.kind[rows], weights, len(self._dishes.kinds))
        shares: Scores = by_kind[1:] / max(by_kind.sum(), 1)
        return shares

    def _purchase(
        self, query: Query, at_hand: AtHand, scored: Scored, suitable: Suitable
    ) -> Purchase | None:
        rows = scored.rows.compress(scored.missing == 1)
        rows = rows[suitable.dishes[rows]]
        if not query.dish_kind:
            rows = rows[self._scorer.priors.as_meal[rows] > WEIGHTS.not_a_meal]
        slots = self._index.slots_of_all(rows)
        lacking = slots.compress((self._scorer.needed & ~at_hand.covered).take(slots))
        if not len(lacking):
            return None
        opens = np.bincount(lacking // PARTS)
        return Purchase(self._resources.lexicon.ingredients[opens.argmax()], int(opens.max()))
