"""Stand-ins for an ingredient: the written ones first, then the lexicon's, then close kin."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.counts import Integers
from engine.knowledge.diets import Allowance
from engine.knowledge.lexicon import Ingredient
from engine.knowledge.measures import ratio, scaled
from engine.knowledge.stand_ins import Portion, Replacement, StandIns
from engine.query import Amount, Query
from engine.ranking.results import Entry, Listing, Reason

ENOUGH = 3  # with as many as this, no kin are added
DECAY = 0.85  # of the score, from one place to the next


@dataclass(slots=True, kw_only=True)
class StandIn(Entry):
    """Its `ingredient` is the main part."""

    replaces: Portion
    portions: tuple[Portion, ...]  # the main one first
    is_one_for_one: bool = False  # with no amounts and not this, the amount is unknown
    purposes: tuple[str, ...] = ()  # empty: no limit is known
    tip: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Swaps(Listing):
    entries: list[StandIn]  # type: ignore[assignment]
    has_nothing_safe: bool = False
    proposed: Ingredient | None = None
    is_proposal_good: bool = False  # if so, the first entry holds it


class Swapper:
    def __init__(self, table: StandIns, recipes: Integers) -> None:
        self._table = table
        self._recipes = recipes

    def swap(self, query: Query, allowance: Allowance, count: int) -> Swaps:
        food = query.ingredients[0]
        found = [
            StandIn(o, DECAY**n, Reason.STAND_IN, food, replaces=Portion(food), portions=(Portion(o),))
            for n, o in enumerate(food.stand_ins or food.base.stand_ins)
            if allowance.foods[o.index]
        ]
        return Swaps(entries=found[:count])
