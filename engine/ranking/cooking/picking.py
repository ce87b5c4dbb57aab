"""From scores to a varied list of proposals."""

import heapq
from collections.abc import Iterator

import numpy as np
from msgspec import Struct

from engine.knowledge.dishes import Dishes, Part
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.ranking.cooking.at_hand import AtHand
from engine.ranking.cooking.equivalents import PARTS, Equivalents
from engine.ranking.cooking.index import DishIndex, Rows
from engine.ranking.cooking.results import Proposal
from engine.ranking.cooking.scoring import Scored
from engine.ranking.cooking.servings import Adapter
from engine.ranking.cooking.settings import WEIGHTS

SHORTLIST = 120
TWINS_SHARE = 0.8  # of the foods of the two
TWINS_OF_A_KIND_SHARE = 0.55


class Outline(Struct, frozen=True):
    """What tells dishes apart."""

    kind: int
    foods: frozenset[Ingredient]  # their bases, without staples
    defining: frozenset[Ingredient]
    main: Ingredient | None  # None where one food was asked about, as every dish has it

    def is_twin(self, other: "Outline") -> bool:
        share = len(self.foods & other.foods) / max(len(self.foods | other.foods), 1)
        is_alike = self.kind == other.kind and self.defining == other.defining
        return share >= (TWINS_OF_A_KIND_SHARE if is_alike else TWINS_SHARE)

    def repetition(self, other: "Outline") -> float:
        """Return what the dish loses by following the other in a list."""
        has_same_main = self.main is not None and self.main is other.main
        return (
            WEIGHTS.same_kind * (self.kind == other.kind) + WEIGHTS.same_main_food * has_same_main
        )


def shortlist(scored: Scored) -> Rows:
    """Places in `scored`, in no order."""
    if len(scored.rows) <= SHORTLIST:
        return np.arange(len(scored.rows))
    return scored.scores.argpartition(-SHORTLIST)[-SHORTLIST:]


class Picker:
    def __init__(
        self,
        dishes: Dishes,
        index: DishIndex,
        lexicon: Lexicon,
        equivalents: Equivalents,
        adapter: Adapter,
    ) -> None:
        self._dishes = dishes
        self._index = index
        self._foods = lexicon.ingredients
        self._staples = equivalents.staples
        self._adapter = adapter

    def proposals(self, scored: Scored, best: Rows, at_hand: AtHand) -> Iterator[Proposal]:
        """Best first. A closer look only ever lowers a score, so few dishes need one."""
        scores = dict(zip(scored.rows[best].tolist(), scored.scores[best].tolist(), strict=True))
        waiting = [(-score, row) for row, score in scores.items()]
        heapq.heapify(waiting)
        outlines: dict[int, Outline] = {}
        picked: list[Outline] = []
        shown: set[str] = set()  # titles
        while waiting:
            _, row = heapq.heappop(waiting)
            if row not in outlines:
                outlines[row] = self._outline(row, at_hand)
                scores[row] -= self._overrated(row, at_hand, scored)
            outline = outlines[row]
            score = scores[row] + sum(map(outline.repetition, picked))
            if waiting and -score > waiting[0][0]:
                heapq.heappush(waiting, (-score, row))
            elif not any(map(outline.is_twin, picked)):
                proposal = self._proposal(row, at_hand)
                if proposal and (title := proposal.dish.title.casefold()) not in shown:
                    shown.add(title)
                    picked.append(outline)
                    yield proposal

    def _outline(self, row: int, at_hand: AtHand) -> Outline:
        foods, defining, defines = [], [], Part.DEFINING.value
        for held in self._index.slots_of(row).tolist():
            index, part = divmod(held, PARTS)
            if part and (food := self._foods[index]) not in self._staples:
                foods.append(food.base)
                if part == defines:
                    defining.append(food.base)
        main = defining[0] if defining and len(at_hand.leading) > 1 else None
        return Outline(
            self._dishes.arrays.kind.item(row), frozenset(foods), frozenset(defining), main
        )

    def _overrated(self, row: int, at_hand: AtHand, scored: Scored) -> float:
        """Return what the score overstates: a dish of three cheeses uses "cheese" only once."""
        slots = self._index.slots_of(row).tolist()
        gains: list[float] = list(map(scored.gains.item, slots))
        by_giver = dict(sorted(zip(map(at_hand.giver.item, slots), gains, strict=True)))
        used = [at_hand.leading[giver] for giver in by_giver if 0 <= giver < len(at_hand.leading)]
        unearned = WEIGHTS.second_food * (len(used) < 2)
        unearned += WEIGHTS.every_food * (len(used) < max(len(at_hand.leading), 3))
        unearned += WEIGHTS.meat_or_fish * at_hand.meats.isdisjoint(used)
        return sum(gains) - sum(by_giver.values()) + unearned

    def _proposal(self, row: int, at_hand: AtHand) -> Proposal | None:
        dish, mend = self._dishes[row], None
        if at_hand.allowance.is_restricted and not self._dishes.is_allowed(row, at_hand.allowance):
            mend = self._adapter.mend(dish, at_hand.restrictions, at_hand.foods)
            if not mend:
                return None
        proposal = at_hand.proposal(dish, mend)
        is_idle = at_hand.foods and not any(food in at_hand.leading for food in proposal.uses)
        return None if is_idle else proposal
