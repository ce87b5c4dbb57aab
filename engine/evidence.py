"""All that is known about one pair: the answer to "why?"."""

from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum
from urllib.parse import quote

import numpy as np

from engine.counts import Corpus, PairCounts
from engine.knowledge.diets import Mask
from engine.knowledge.dishes import Dish, Provenance
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.model import Model

RARE = 5  # under this many recipes, a comparison with chance means little
THIN_PROFILE = 5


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
    verdict: Verdict = Verdict.UNKNOWN
    titles: int = 0  # recipes whose title names both

    @property
    def is_rare(self) -> bool:
        return self.together < RARE

    @property
    def lift(self) -> float:
        return self.together / self.by_chance if self.by_chance else 0.0


class Witness:
    def __init__(
        self, model: Model, lexicon: Lexicon, corpus: Corpus, cuisines: PairCounts
    ) -> None:
        self._corpus = corpus
        self._cuisines = cuisines
        flavour = model.json("flavour")
        self._notes: list[str] = flavour["notes"]
        self._shared = model.arrays["flavour.shared"]
        self._shared_notes = model.arrays["flavour.notes"]
        self._profiles = {
            name: at
            for at, name in enumerate(flavour["profiles"])
            if self._shared[at, at] >= THIN_PROFILE
        }
        # Short recipes first: in those, the pair is the point of the dish.
        dishes = sorted(model.json("dishes"), key=lambda dish: len(dish[1]))
        self._pages: list[str] = [page for page, *_ in dishes]
        # A dish with a word that was not understood may hold anything.
        self._may_hold = [
            np.array([lexicon.by_id[i].index for i in (*used, *besides)]) if is_clear else np.s_[:]
            for _, used, besides, is_clear in dishes
        ]
        holding = defaultdict(list)
        for at, (_, used, *_) in enumerate(dishes):
            ingredients = [lexicon.by_id[i] for i in used]
            for ingredient in {wider for i in ingredients for wider in (i, *i.ancestors())}:
                holding[ingredient].append(at)
        self._holding = dict(holding)

    def about(self, a: Ingredient, b: Ingredient, allowed: Mask) -> Evidence:
        profiles = [self._profile(a), self._profile(b)]
        known = tuple(sorted(profile for profile in profiles if profile is not None))
        notes = self._shared_notes[known].tolist() if len(known) == 2 else []
        return Evidence(
            (a, b),
            int(self._corpus.together(a.index, b.index)),
            float(self._corpus.by_chance(a.index, b.index)),
            int(self._shared[known]) if len(known) == 2 else None,
            tuple(i for i, profile in zip((a, b), profiles, strict=True) if profile is None),
            tuple(self._notes[note - 1] for note in notes if note),
            self._fondest_cuisines(a, b),
            self._dishes(a, b, allowed),
        )

    def closest(self, ingredients: tuple[Ingredient, ...], partner: Ingredient) -> Ingredient:
        """The one of several that has most to show with the partner."""
        pairs = [ingredient.index for ingredient in ingredients], partner.index
        beyond_chance = self._corpus.together(*pairs) - self._corpus.by_chance(*pairs)
        return ingredients[int(beyond_chance.argmax())]

    def _profile(self, ingredient: Ingredient) -> int | None:
        """Red onion has no profile of its own, but it is an onion."""
        line = (i for i in (ingredient, *ingredient.ancestors()) if not i.is_group)
        return next((self._profiles[i.profile] for i in line if i.profile in self._profiles), None)

    def _fondest_cuisines(self, a: Ingredient, b: Ingredient) -> tuple[tuple[str, int], ...]:
        counts = self._cuisines
        together = counts.together(counts.every_group, a.index, b.index)[:, 0]
        fondness = together / (counts.recipes + 500)
        fondest = np.argsort(-fondness, kind="stable")[:3].tolist()
        return tuple((counts.groups[at], int(together[at])) for at in fondest if together[at] >= 3)

    def _dishes(self, a: Ingredient, b: Ingredient, allowed: Mask) -> tuple[Dish, ...]:
        found = []
        for at in sorted(set(self._holding.get(a, ())).intersection(self._holding.get(b, ()))):
            if allowed[self._may_hold[at]].all():
                page = self._pages[at]
                url = "https://en.wikibooks.org/wiki/" + quote(page.replace(" ", "_"), safe=":/")
                found.append(
                    Dish(page.removeprefix("Cookbook:"), (), (), Provenance.LINKED, url=url)
                )
                if len(found) == 2:
                    break
        return tuple(found)
