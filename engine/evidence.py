"""All that is known about one pair: the answer to "why?"."""

from enum import StrEnum
from itertools import chain, islice

import numpy as np
from msgspec import Struct

from engine.counts import Corpus
from engine.knowledge.clashes import Severity
from engine.knowledge.diets import Allowance
from engine.knowledge.dishes import Dish
from engine.knowledge.lexicon import Ingredient
from engine.knowledge.tastes import Tastes
from engine.ranking.courses import by_weight
from engine.ranking.judging import FAMOUS_TITLES
from engine.ranking.pairing import Pairer
from engine.ranking.picking import FILLER
from engine.ranking.results import Note

RARE = 5  # under this many recipes, a comparison with chance means little
DISHES = 3
CUISINES = 3
AT_HOME = 3  # recipes of a cuisine
SMALL_CUISINE = 500  # recipes; a smaller one must not lead on two or three of them

# Nearness is the sum, both ways round, of 1 / (1 + the partners that rank higher / HALF_AT).
HALF_AT = 10
CLASSIC_NEARNESS = 0.6
GOOD_NEARNESS = 0.174  # 48th in one list, or 105th in both
WELL_KNOWN = 0.6  # trust in a food's own recipes and dishes


class Verdict(StrEnum):
    CLASSIC = "classic"
    GOOD = "good"
    UNUSUAL = "unusual"  # both are well known, and cooks seldom join them
    CLASH = "clash"
    UNKNOWN = "unknown"  # too little is known of one of them to tell


class Evidence(Struct, frozen=True):
    pair: tuple[Ingredient, Ingredient]
    together: int
    by_chance: float
    shared_compounds: int | None  # None: the chemistry of one of them is unknown
    unprofiled: tuple[Ingredient, ...]
    aromas: tuple[str, ...]
    cuisines: tuple[tuple[str, int], ...]
    dishes: tuple[Dish, ...]
    verdict: Verdict
    titles: int  # recipes whose title names both
    note: Note  # what the second does for the first, or how they clash

    @property
    def is_rare(self) -> bool:
        return self.together < RARE and self.verdict not in (Verdict.CLASSIC, Verdict.GOOD)

    @property
    def lift(self) -> float:
        return self.together / self.by_chance if self.by_chance else 0.0


class EvidenceFinder:
    def __init__(self, corpus: Corpus, tastes: Tastes, pairer: Pairer) -> None:
        self._tastes = tastes
        self._corpus = corpus
        self._pairer = pairer

    def about(self, a: Ingredient, b: Ingredient, allowance: Allowance) -> Evidence:
        flavours, verdict = self._pairer.scorer.flavours, self.verdict(a, b)
        is_approved = verdict in (Verdict.CLASSIC, Verdict.GOOD)
        note = self._pairer.annotator.about(a, b) if is_approved else Note(())
        note.clash = self._pairer.judge.clash(a, b)
        return Evidence(
            (a, b),
            self._corpus.pairs.one(a.index, b.index),
            float(self._corpus.by_chance(a.index, b.index)),
            flavours.compounds(a, b),
            tuple(food for food in (a, b) if flavours.profile(food) is None),
            self._shared_aromas(a, b),
            self._fondest_cuisines(a, b),
            self._dishes(a, b, allowance),
            verdict,
            self._corpus.titles.one(a.index, b.index),
            note,
        )

    def closest(self, ingredients: tuple[Ingredient, ...], partner: Ingredient) -> Ingredient:
        """Return the one of several that has most to show with the partner."""
        if len(ingredients) == 1:
            return ingredients[0]
        return max(ingredients, key=lambda food: self._nearness(food, partner))

    def verdict(self, a: Ingredient, b: Ingredient) -> Verdict:
        """Judge a pair, the same whichever way round and under any restriction."""
        judge, titles = self._pairer.judge, self._corpus.titles.one(a.index, b.index)
        if (clash := judge.clash(a, b)) and clash.severity is not Severity.SLOW:
            return Verdict.CLASH
        if judge.is_classic(a, b):
            return Verdict.CLASSIC
        nearness = self._nearness(a, b)
        if titles >= FAMOUS_TITLES and nearness >= CLASSIC_NEARNESS:
            return Verdict.CLASSIC
        if nearness >= GOOD_NEARNESS or judge.is_written(a, b):
            return Verdict.GOOD
        trust = min(self._pairer.scorer.trust[_wider(food).index] for food in (a, b))
        return Verdict.UNUSUAL if trust >= WELL_KNOWN else Verdict.UNKNOWN

    def _shared_aromas(self, a: Ingredient, b: Ingredient) -> tuple[str, ...]:
        """Go by the profiles, as compounds would have coffee and beef share "cabbage"."""
        first, second = self._tastes.profile(a), self._tastes.profile(b)
        return tuple(x for x in first.aromas if x in second.aromas) if first and second else ()

    def _nearness(self, a: Ingredient, b: Ingredient) -> float:
        return self._one_way(a, b) + self._one_way(b, a)

    def _one_way(self, food: Ingredient, other: Ingredient) -> float:
        """Return 1 for the food's best partner, and less for others. A group is its best kind."""
        scorer, shares = self._pairer.scorer, self._pairer.courses.shares[food.index].tolist()
        scores = scorer.proven(food, by_weight(shares))
        kinds = other.with_kinds() if other.is_group else (other,)
        score = max(scores.item(kind.index) for kind in kinds)
        if score <= FILLER * scores.max():
            return 0.0  # a short list makes even this rank high
        return HALF_AT / (HALF_AT + int(np.count_nonzero(scores > score)))

    def _fondest_cuisines(self, a: Ingredient, b: Ingredient) -> tuple[tuple[str, int], ...]:
        contexts = self._pairer.scorer.contexts
        together = {
            name: count
            for name in contexts.cuisines
            if min(contexts.recipes(name, a.index), contexts.recipes(name, b.index)) >= AT_HOME
            if (count := contexts.pairs(name).one(a.index, b.index)) >= AT_HOME
        }

        def fondness(name: str) -> float:
            return together[name] / (int(contexts.sizes[contexts.places[name]]) + SMALL_CUISINE)

        fondest = sorted(together, key=fondness, reverse=True)[:CUISINES]
        return tuple((name, together[name]) for name in fondest)

    def _dishes(self, a: Ingredient, b: Ingredient, allowance: Allowance) -> tuple[Dish, ...]:
        """Those that both define come first, then those that one does."""
        cited = self._pairer.citations
        first, second = cited.held(a), cited.held(b)
        shared = first.used & second.used
        both, either = first.defined & second.defined, shared & (first.defined | second.defined)
        tiers = (both, either - both, shared - either)
        by_key: dict[int, int] = {}
        for row in islice(chain(*(cited.allowed(rows, allowance) for rows in tiers)), 2 * DISHES):
            by_key.setdefault(cited.dishes.arrays.keys.item(row), row)
        return tuple(cited.dishes[row] for row in islice(by_key.values(), DISHES))


def _wider(food: Ingredient) -> Ingredient:
    """What suits an onion suits a red onion."""
    return food.family if food.family and not food.family.is_group else food
