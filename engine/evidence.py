"""All that is known about one pair: the answer to "why?"."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import chain, islice

from engine.counts import Corpus
from engine.knowledge.diets import Allowance
from engine.knowledge.dishes import COURSES, Dish
from engine.knowledge.lexicon import Ingredient
from engine.ranking.pairing import Pairer

RARE = 5  # under this many recipes, a comparison with chance means little
DISHES = 3
CUISINES = 3
SMALL_CUISINE = 500  # recipes; a smaller one must not lead on two or three of them

CLASSIC_TITLES = 20
CLASSIC_RATING = 2
GOOD_RATING = 0.58
WELL_KNOWN = 0.6  # trust in a food's own recipes and dishes


class Verdict(StrEnum):
    CLASSIC = "classic"
    GOOD = "good"
    UNUSUAL = "unusual"  # both are well known, and cooks seldom join them
    UNKNOWN = "unknown"  # too little is known of one of them to tell


@dataclass(frozen=True, slots=True)
class Evidence:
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

    @property
    def is_rare(self) -> bool:
        return self.together < RARE and self.verdict not in (Verdict.CLASSIC, Verdict.GOOD)

    @property
    def lift(self) -> float:
        return self.together / self.by_chance if self.by_chance else 0.0


class Judge:
    def __init__(self, corpus: Corpus, pairer: Pairer) -> None:
        self._corpus = corpus
        self._pairer = pairer

    def about(self, a: Ingredient, b: Ingredient, allowance: Allowance) -> Evidence:
        flavours = self._pairer.flavours
        return Evidence(
            (a, b),
            self._corpus.pairs.one(a.index, b.index),
            float(self._corpus.by_chance(a.index, b.index)),
            flavours.compounds(a, b),
            tuple(food for food in (a, b) if flavours.profile(food) is None),
            flavours.aromas(a, b),
            self._fondest_cuisines(a, b),
            self._dishes(a, b, allowance),
            self.verdict(a, b),
            self._corpus.titles.one(a.index, b.index),
        )

    def closest(self, ingredients: tuple[Ingredient, ...], partner: Ingredient) -> Ingredient:
        """The one of several that has most to show with the partner."""
        return max(ingredients, key=lambda food: self._rating(food, partner))

    def verdict(self, a: Ingredient, b: Ingredient) -> Verdict:
        """It is the same whichever way round, and under any restriction."""
        titles, rating = self._corpus.titles.one(a.index, b.index), self._rating(a, b)
        if self._is_classic(a, b) or (titles >= CLASSIC_TITLES and rating >= CLASSIC_RATING):
            return Verdict.CLASSIC
        ready = self._pairer.ready
        if rating >= GOOD_RATING or ready.holds(a, b) or ready.holds(b, a):
            return Verdict.GOOD
        if self._is_classic(_wider(a), b) or self._is_classic(a, _wider(b)):
            return Verdict.GOOD
        trust = min(self._pairer.trust[_wider(food).index] for food in (a, b))
        return Verdict.UNUSUAL if trust >= WELL_KNOWN else Verdict.UNKNOWN

    def _is_classic(self, a: Ingredient, b: Ingredient) -> bool:
        cited = self._pairer.citations
        return bool(cited.held(a).defined & cited.held(b).defined & cited.classics)

    def _rating(self, a: Ingredient, b: Ingredient) -> float:
        return max(self._one_way(a, b), self._one_way(b, a))

    def _one_way(self, food: Ingredient, other: Ingredient) -> float:
        """Over the courses in which it is at home, whatever the other's appeal as an answer."""
        scorer, shares = self._pairer.scorer, self._pairer.courses.meant[food.index].tolist()
        score = sum(
            rating.score * share / max(shares)
            for course, share in zip(COURSES, shares, strict=True)
            if share and (rating := scorer.ratings(course).find(food.index, other.index))
        )
        appeal = scorer.appeal.item(other.index)
        return float(score / appeal) if appeal else 0.0

    def _fondest_cuisines(self, a: Ingredient, b: Ingredient) -> tuple[tuple[str, int], ...]:
        contexts = self._pairer.scorer.contexts
        together = {name: contexts.pairs(name).one(a.index, b.index) for name in contexts.cuisines}

        def fondness(name: str) -> float:
            return together[name] / (int(contexts.sizes[contexts.places[name]]) + SMALL_CUISINE)

        fondest = sorted(together, key=fondness, reverse=True)[:CUISINES]
        return tuple((name, together[name]) for name in fondest if together[name] >= 3)

    def _dishes(self, a: Ingredient, b: Ingredient, allowance: Allowance) -> tuple[Dish, ...]:
        """Those that both define come first, then those that one does."""
        cited = self._pairer.citations
        first, second = cited.held(a), cited.held(b)
        shared = first.used & second.used
        both, either = first.defined & second.defined, shared & (first.defined | second.defined)
        tiers = (both, either & ~both, shared & ~either)
        by_title: dict[int, Dish] = {}
        for dish in islice(chain(*(cited.allowed(rows, allowance) for rows in tiers)), 2 * DISHES):
            by_title.setdefault(dish.key, dish)
        return tuple(by_title.values())[:DISHES]


def _wider(food: Ingredient) -> Ingredient:
    """What suits an onion suits a red onion."""
    return food.family if food.family and not food.family.is_group else food
