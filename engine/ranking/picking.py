"""From scores to one page of answers."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property

from msgspec import Struct

from engine.counts import Scores
from engine.knowledge.diets import Allowance, Mask
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.query import Query
from engine.ranking.judging import Judge
from engine.ranking.variety import Variety

FILLER = 0.025  # an answer that scores less, beside the best of any kind, is left out

Picked = list[tuple[int, float]]  # indices with their scores
Pick = tuple[Ingredient, int, float]  # the food asked about, its partner's index, the score


class Page(Struct, frozen=True):
    start: int
    size: int

    @property
    def end(self) -> int:
        return self.start + self.size

    @property
    def depth(self) -> int:
        """How many to pick: one past the page's end tells whether there are more."""
        return self.end + 1

    def picks(self, query: Query, each: Scores, picked: Picked) -> list[Pick]:
        """An answer's reason is about the food that wants it most."""
        shown = picked[self.start : self.end]
        rows = each.take([index for index, _ in shown], axis=1).argmax(axis=0).tolist()
        return [(query.ingredients[row], *pick) for row, pick in zip(rows, shown, strict=True)]


class Picker:
    def __init__(self, lexicon: Lexicon, judge: Judge, house: list[tuple[int, int, int]]) -> None:
        self._judge = judge
        self._lexicon = lexicon
        self._house: dict[int, dict[int, int]] = defaultdict(dict)
        for a, b, together in house:
            self._house[a][b] = together

    @cached_property
    def variety(self) -> Variety:
        return Variety(self._lexicon)

    def candidates(self, query: Query, allowance: Allowance, among: Mask | None = None) -> Mask:
        candidates = allowance.foods & self._lexicon.advisable
        for food in query.ingredients:
            candidates[self._lexicon.forms(food)] = False
        return candidates if among is None else candidates & among

    def pick(
        self, query: Query, scores: Scores, candidates: Mask, count: int, first: Iterable[int] = ()
    ) -> Picked:
        """Pick a varied list with no filler, and nothing that tastes bad with the foods."""
        scores = scores * (candidates & (scores >= FILLER * scores.max()))
        leading = [index for index in first if candidates[index]]
        return self.varied(
            query, scores, count, lambda a, b: not self._judge.tastes_bad(a, b), leading
        )

    def varied(
        self,
        query: Query,
        scores: Scores,
        count: int,
        suits: Callable[[Ingredient, Ingredient], bool],
        first: Iterable[int] = (),
    ) -> Picked:
        foods = query.ingredients
        return self.variety.pick(
            scores, count, foods, list(first), lambda other: all(suits(f, other) for f in foods)
        )

    def house_partners(self, query: Query) -> dict[int, int]:
        """Return the partners from the operator's recipes by index, each with its count."""
        has_any = self._house and is_simple(query)
        return self._house.get(query.ingredients[0].index, {}) if has_any else {}


def is_simple(query: Query) -> bool:
    """Tell whether the query is one food, in no context."""
    return len(query.ingredients) == 1 and not (query.cuisine or query.course or query.dish_kind)
