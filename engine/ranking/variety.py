"""Choosing a list from scores, so that it holds no run of look-alikes."""

from collections.abc import Callable, Collection, Iterator, Sequence
from heapq import heappop, heappush

import numpy as np

from engine.counts import Scores
from engine.knowledge.diets import Mask
from engine.knowledge.lexicon import Ingredient, Lexicon

LOOKALIKE = 0.92  # to the power of the square of those already listed: 0.92, 0.72, 0.47
MOST_ALIKE = 4
SAME_ROLE = 0.985
NOTHING_LEFT = (0, 0.0)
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
        first: Sequence[int] = (),
        admits: Callable[[Ingredient], bool] = bool,
    ) -> list[tuple[int, float]]:
        """Return the best indices, each with its score less the penalty for those before it."""
        picked: list[tuple[int, float]] = []
        essences: set[int] = set()
        groups = [self._traits[food.index][1] for food in asked if food.role in RIVAL_ROLES]
        roles: list[str] = []

        def take(index: int, score: float) -> None:
            essence, group, role = self._traits[index]
            picked.append((index, score))
            essences.add(essence)
            groups.append(group)
            roles.append(role)

        for index in first[:count]:
            take(index, float(scores.max()) or 1.0)
        # Penalties only grow, so an entry needs rescoring only when it comes to the top.
        waiting = descending(scores)
        held_back: list[tuple[float, int, float]] = []  # a heap
        fresh, fresh_score = next(waiting, NOTHING_LEFT)
        while len(picked) < count and (held_back or fresh_score):
            if not held_back or fresh_score > -held_back[0][0]:
                index, score = fresh, fresh_score
                fresh, fresh_score = next(waiting, NOTHING_LEFT)
            else:
                _, index, score = heappop(held_back)
            essence, group, role = self._traits[index]
            if essence in essences:
                continue
            now = score * LOOKALIKE ** min(groups.count(group), MOST_ALIKE) ** 2
            now *= SAME_ROLE ** roles.count(role)
            if now < fresh_score or (held_back and now < -held_back[0][0]):
                heappush(held_back, (-now, index, score))
            elif admits(self._ingredients[index]):
                take(index, now)
        return picked


def descending(scores: Scores) -> Iterator[tuple[int, float]]:
    """Return the positive scores with their indices, highest first."""
    indices = np.flatnonzero(scores > 0)
    order = indices[np.argsort(-scores[indices], kind="stable")]
    return zip(order.tolist(), scores[order].tolist(), strict=True)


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
