"""Stand-ins for an ingredient: the operator's, then the written ones, or else the lexicon's."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from heapq import nlargest

import numpy as np

from engine.counts import Integers
from engine.knowledge.diets import Allowance
from engine.knowledge.lexicon import Ingredient
from engine.knowledge.stand_ins import Portion, Replacement, StandIns
from engine.query import Query
from engine.ranking.results import Entry, Listing, Reason

MOST_UNWRITTEN = 5  # of the lexicon's stand-ins or of kin; further down they are far-fetched
DECAY = 0.85  # of the score, from one place to the next
# A general stand-in is not trusted with these where the table names others for the job.
DEMANDING = frozenset({"binding", "raising", "thickening", "glazing"})
WHIPPING = "whipping"  # nor ever with this
# One flatfish does for another, but one gelling agent or sauce does not.
ALIKE_IN_A_FAMILY = frozenset({"cheese", "seafood", "protein", "nut", "fruit", "vegetable"})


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
    def __init__(
        self, table: StandIns, own: Mapping[Ingredient, Sequence[Ingredient]], recipes: Integers
    ) -> None:
        self.table = table
        self._own = own
        self._recipes = recipes

    def swap(self, query: Query, allowance: Allowance, count: int) -> Swaps:
        food, *others = query.ingredients
        proposed = others[0] if others else None
        if self.table.has_nothing_safe(food):
            return Swaps(entries=[], has_nothing_safe=True, proposed=proposed)
        own = _allowed((_unmeasured(food, other) for other in self._own.get(food, ())), allowance)
        if self.table.written(food):
            found = own + _allowed(self._written(food, query), allowance)
            reserve = [] if query.purpose else _allowed(_listed_kin(food, proposed), allowance)
            named = {entry.ingredient for entry in found}
            more = [entry for entry in reserve if entry.ingredient not in named]
            found += more[: max(MOST_UNWRITTEN - len(named), 0)]
        else:
            reserve = _allowed(self._unwritten(food), allowance)
            found = own + (reserve[:MOST_UNWRITTEN] or self._inherited(food, query, allowance))
        answer = _answering(proposed, found + reserve, allowance) if proposed else None
        entries = _distinct([answer, *found] if answer else found)[:count]
        for place, entry in enumerate(entries):
            entry.score = DECAY**place
            entry.via = entry.via if entry.via and allowance.foods[entry.via.index] else None
        return Swaps(entries=entries, proposed=proposed, is_proposal_good=bool(answer and entries))

    def _written(self, food: Ingredient, query: Query) -> Iterator[StandIn]:
        for written in _suiting(self.table.written(food), query.purpose):
            replaces, portions = self.table.measured(written, query.amount)
            yield StandIn(
                portions[0].food,
                0.0,
                Reason.STAND_IN,
                food,
                replaces=replaces,
                portions=portions,
                is_one_for_one=len(portions) == 1 and portions[0].amount == replaces.amount,
                purposes=written.purposes,
                tip=written.tip,
            )

    def _unwritten(self, food: Ingredient) -> Iterator[StandIn]:
        family = food.family
        if food.stand_ins:
            yield from (_unmeasured(food, other) for other in food.stand_ins)
        elif family and not food.is_group and (not family.is_group or _is_close(family, food)):
            if not family.is_group:
                yield _unmeasured(food, family, Reason.FAMILY)
            kin = (k for k in family.kinds if k.role == food.role and k is not food)
            for other in nlargest(MOST_UNWRITTEN, kin, lambda k: self._recipes[k.index]):
                yield _unmeasured(food, other, Reason.FAMILY, via=family)

    def _inherited(self, food: Ingredient, query: Query, allowance: Allowance) -> list[StandIn]:
        """When a diet leaves nothing: vegan cheese for any cheese, without its family's amounts."""
        for family in food.ancestors() if allowance.is_restricted else ():
            found = _allowed(
                (
                    replace(
                        _unmeasured(food, written.portions[0].food),
                        portions=(written.portions[0]._replace(amount=None),),
                        purposes=written.purposes,
                        tip=written.tip,
                    )
                    for written in _suiting(self.table.written(family), query.purpose)
                    if len(written.portions) == 1 and written.portions[0].food is not food
                ),
                allowance,
            )
            if found:
                return found[:MOST_UNWRITTEN]
        return []


def _suiting(written: Sequence[Replacement], purpose: str | None) -> Sequence[Replacement]:
    if not purpose:
        return written
    named = [one for one in written if purpose in one.purposes]
    if purpose == WHIPPING or (named and purpose in DEMANDING):
        return named
    return [one for one in written if purpose in one.purposes or not one.purposes]


def _unmeasured(
    food: Ingredient,
    other: Ingredient,
    reason: Reason = Reason.STAND_IN,
    via: Ingredient | None = None,
) -> StandIn:
    return StandIn(
        other, 0.0, reason, food, via, replaces=Portion(food), portions=(Portion(other),)
    )


def _is_close(family: Ingredient, food: Ingredient) -> bool:
    return family.family is not None and food.role in ALIKE_IN_A_FAMILY


def _are_close_kin(food: Ingredient, other: Ingredient) -> bool:
    family = food.base.family
    is_sibling = family is not None and family is other.base.family and _is_close(family, food)
    return other.role == food.role and (other.base is food.base or is_sibling)


def _listed_kin(food: Ingredient, proposed: Ingredient | None) -> Iterator[StandIn]:
    """The table leaves out the obvious: cremini does for mushroom, and Colby for Gouda."""
    listed = food.stand_ins + ([proposed] if proposed and food in proposed.stand_ins else [])
    return (_unmeasured(food, other) for other in listed if _are_close_kin(food, other))


def _answering(proposed: Ingredient, found: list[StandIn], allowance: Allowance) -> StandIn | None:
    """The entry that is the proposed food, else one of its kinds, else what it is a kind of."""
    for entry in found:
        if entry.ingredient is proposed:
            return entry
    for entry in found:
        if proposed in entry.ingredient.ancestors():
            return entry
    # Whipped cream is a kind of cream, but no other cream stands in for it.
    likes = {other.base for other in proposed.stand_ins or (proposed,)}
    for entry in found if allowance.foods[proposed.index] and proposed.base in likes else ():
        if entry.ingredient in proposed.ancestors() and proposed is not entry.subject:
            main, *rest = entry.portions
            portions = (main._replace(food=proposed), *rest)
            return replace(entry, ingredient=proposed, portions=portions)
    return None


def _allowed(entries: Iterable[StandIn], allowance: Allowance) -> list[StandIn]:
    return [e for e in entries if allowance.admits(np.array([p.food.index for p in e.portions]))]


def _distinct(entries: Iterable[StandIn]) -> list[StandIn]:
    """Each once, with second ways to use a main part after the other main parts."""
    first: dict[object, StandIn] = {}
    for entry in entries:
        first.setdefault((entry.replaces.state, *(p.food for p in entry.portions)), entry)
    leading: dict[object, StandIn] = {}
    for entry in first.values():
        leading.setdefault((entry.replaces.state, entry.ingredient), entry)
    return [*leading.values(), *(e for e in first.values() if e not in leading.values())]
