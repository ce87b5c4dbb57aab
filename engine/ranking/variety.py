"""Choosing a list from scores, so that it holds no run of look-alikes."""

from collections import Counter
from collections.abc import Collection, Iterator
from heapq import heappop, heappush

import numpy as np

from engine.counts import Scores
from engine.knowledge.diets import Mask
from engine.knowledge.lexicon import Ingredient, Lexicon

LOOKALIKE = 0.92  # to the power of the square of those already listed: 0.92, 0.72, 0.47
SAME_ROLE = 0.985
FLAVOURS = frozenset({"aromatic", "spice", "herb", "nut", "fruit", "sweet"})
# Nobody needs to hear that one berry, cheese or fish goes with the next.
RIVAL_ROLES = frozenset({"fruit", "cheese", "seafood", "protein", "nut", "starch", "drink"})


class Variety:
    def __init__(self, lexicon: Lexicon) -> None:
        self._ingredients = lexicon.ingredients
        self._traits = [(_essence(i), _lookalike_group(i), i.role) for i in lexicon.ingredients]
        self._essences, self._groups, self._roles = map(np.array, zip(*self._traits, strict=True))

    def same_flavour(self, index: int) -> Mask:
        same: Mask = self._essences == self._essences[index]
        return same

    def rivals(self, food: Ingredient) -> Mask:
        """What is too like the food to surprise anyone: another berry, or what is made of it."""
        rivals: Mask = self._groups == self._groups[food.index]
        rivals[[product.index for product in food.products]] = True
        return rivals | (self._roles == food.role) if food.role in RIVAL_ROLES else rivals

    def pick(
        self,
        scores: Scores,
        count: int,
        asked: Collection[Ingredient] = (),
        first: list[int] | None = None,
    ) -> list[tuple[int, float]]:
        """The best indices, each with its score less the penalty for those before it."""
        picked: list[tuple[int, float]] = []
        bases: set[int] = set()
        groups = Counter(self._traits[i.index][1] for i in asked if i.role in RIVAL_ROLES)
        roles: dict[str, int] = {}

        def take(index: int, score: float) -> None:
            base, group, role = self._traits[index]
            picked.append((index, score))
            bases.add(base)
            groups[group] += 1
            roles[role] = roles.get(role, 0) + 1

        for index in (first or [])[:count]:
            take(index, float(scores.max()) or 1.0)
        # Penalties only grow, so an entry needs rescoring only when it comes to the top.
        waiting = descending(scores)
        heap: list[tuple[float, int, float]] = []
        fresh = next(waiting, None)
        while len(picked) < count and (heap or fresh):
            if fresh and (not heap or fresh[1] > -heap[0][0]):
                (index, score), fresh = fresh, next(waiting, None)
            else:
                _, index, score = heappop(heap)
            base, group, role = self._traits[index]
            if base in bases:
                continue
            now = (
                score
                * LOOKALIKE ** min(groups.get(group, 0), 4) ** 2
                * SAME_ROLE ** roles.get(role, 0)
            )
            if now >= max(fresh[1] if fresh else 0, -heap[0][0] if heap else 0):
                take(index, now)
            else:
                heappush(heap, (-now, index, score))
        return picked


def descending(scores: Scores) -> Iterator[tuple[int, float]]:
    """The positive scores with their indices, highest first."""
    scored = (scores > 0).nonzero()[0]
    order = scored[(-scores[scored]).argsort(kind="stable")]
    for start in range(0, len(order), 48):
        chunk = order[start : start + 48]
        yield from zip(chunk.tolist(), scores[chunk].tolist(), strict=True)


def _essence(ingredient: Ingredient) -> int:
    """A list names each flavour once: one mushroom, and not ginger beside ground ginger."""
    base = ingredient.base
    if len(base.made_with) == 1:
        source = base.made_with[0].base
        if source.role in FLAVOURS and base.role not in ("aromatic", "herb", "drink", "acid"):
            return source.index
    return base.index


def _lookalike_group(ingredient: Ingredient) -> int:
    """Its widest family below the top: berry, cheese, fish, allium."""
    line = [ingredient, *ingredient.ancestors()]
    return line[max(len(line) - 2, 0)].index
