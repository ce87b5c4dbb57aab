"""The foods at hand for one request, and which of them does for each food of a dish."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from engine.counts import Scores
from engine.knowledge.diets import Diets, Mask
from engine.knowledge.dishes import Dish, Part
from engine.knowledge.lexicon import Ingredient
from engine.query import Query
from engine.ranking.cooking.equivalents import AS_STAND_IN, PARTS, Equivalents, slot
from engine.ranking.cooking.food_weights import substance
from engine.ranking.cooking.results import Change, Proposal
from engine.ranking.cooking.settings import WEIGHTS

NOBODY = -1
FEW = 3  # of more foods than this, no one dish is expected to use all
ASKED_FIRST = 0.25  # in closeness: the query's cherry tomatoes before the pantry's tomatoes
FULL_HOUSE = 12  # foods, from which the cook has listed all that they have
FULL_HOUSE_STRICTNESS = 1.5


class AtHand:
    """The arrays go by slot."""

    def __init__(
        self, query: Query, pantry: Sequence[Ingredient], equivalents: Equivalents, diets: Diets
    ) -> None:
        """With nothing asked, the pantry takes the place of the query."""
        everything = replace(query, ingredients=(*query.ingredients, *pantry))
        self.allowance = allowance = diets.allowance_of_dishes(everything)
        self.restrictions = query.restrictions
        self._staples = equivalents.staples

        def is_usable(food: Ingredient) -> bool:
            # A vegetarian's "cheese" is one that they eat, though some cheeses are not.
            is_allowed: bool = allowance.foods.item(food.index)
            return is_allowed or (food.is_group and not diets.conflicts([food], query))

        asked = list(filter(is_usable, query.ingredients))
        stocked = [food for food in pantry if food not in equivalents.staples and is_usable(food)]
        self.foods = list(dict.fromkeys([*asked, *stocked]))
        self.leading = self.foods[: len(set(asked))] or self.foods
        self.meats = {food for food in asked if substance(food) > 1}  # and fish
        slot_count = len(allowance.foods) * PARTS
        self.giver = np.full(slot_count, NOBODY)  # a place in `foods`
        self.closeness: Scores = np.zeros(slot_count, dtype=np.float32)
        if self.foods:
            self._assign(equivalents)
        self.covered: Mask = self.giver != NOBODY
        self.by_leading: Mask = self.covered & (self.giver < len(self.leading))

    @property
    def strictness(self) -> float:
        """How much a missing food counts: one who names three foods has others too."""
        fullness = min(max(len(self.foods) - FEW, 0) / (FULL_HOUSE - FEW), 1)
        return 1 + (FULL_HOUSE_STRICTNESS - 1) * fullness

    def gains(self, used: Scores) -> Scores:
        """Return what a dish gains by each slot. The longer the list, the less one food counts."""
        leading = max(WEIGHTS.named_food * (FEW / max(len(self.leading), FEW)) ** 0.5, 1)
        weights = np.where(self.by_leading, np.float32(leading), np.float32(WEIGHTS.pantry_food))
        return weights * self.closeness * used

    def proposal(self, dish: Dish, mend: Change | None = None) -> Proposal:
        givers, missing, changes = set(), [], []
        for named in dict.fromkeys((*dish.defining, *dish.ingredients)):
            food = mend.stand_in if mend and named is mend.replaced else named
            held = slot(food.index, Part.DEFINING if food in dish.defining else Part.USED)
            giver = self.giver.item(held)
            is_stand_in = self.closeness.item(held) == AS_STAND_IN
            if giver == NOBODY or (is_stand_in and food is not named):
                if food not in self._staples and food not in missing:
                    missing.append(food)
                continue
            givers.add(giver)
            if is_stand_in:
                changes.append(Change(self.foods[giver], food))
        uses = tuple(self.foods[giver] for giver in sorted(givers))
        return Proposal(dish, uses, tuple(missing), tuple(changes), mend)

    def _assign(self, equivalents: Equivalents) -> None:
        each_slots, each_closeness = zip(*map(equivalents.cover, self.foods), strict=True)
        slots, closeness = np.concatenate(each_slots), np.concatenate(each_closeness)
        givers = np.arange(len(self.foods)).repeat(list(map(len, each_slots)))
        # Of several for one slot, the last stays.
        order = (closeness + ASKED_FIRST * (givers < len(self.leading))).argsort(kind="stable")
        for side in self.allowance.apart or ():
            # Butter may not stand in for margarine, as the dish may hold meat.
            is_of_side = side[[food.index for food in self.foods]]
            order = order[side[slots[order] // PARTS] | ~is_of_side[givers[order]]]
        self.giver[slots[order]] = givers[order]
        self.closeness[slots[order]] = closeness[order]
