"""Stand-ins for an ingredient: the operator's, then the written ones, or else the lexicon's."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from heapq import nlargest

from msgspec.structs import replace

from engine.counts import Integers
from engine.knowledge.diets import Allowance
from engine.knowledge.lexicon import NEVER_ADVISED, Ingredient
from engine.knowledge.stand_ins import Portion, Replacement, StandIns
from engine.query import Query
from engine.ranking.results import Entry, Listing, Reason
from engine.ranking.uses import DishName, use_in

KINDS_OFFERED = 2  # of a family that is asked about
SHORT_LIST = 5  # the lexicon's stand-ins and kin make a list no longer than this
BEST = 2  # so many keep their places, however rare or alike
AT_HAND = 100  # recipes; a rarer food is unlikely to be in the cupboard
DECAY = 0.85  # of the score, from one place to the next
# A general stand-in is not trusted with these where the table names others for the job.
DEMANDING = frozenset({"binding", "raising", "thickening", "glazing"})
WHIPPING = "whipping"  # nor ever with this
# One flatfish does for another, but one gelling agent or sauce does not.
ALIKE_IN_A_FAMILY = frozenset({"cheese", "seafood", "protein", "nut", "fruit", "vegetable"})


class StandIn(Entry, kw_only=True):
    """A stand-in as it is offered. Its `ingredient` is the main part of a mixture."""

    replaces: Portion
    portions: tuple[Portion, ...]  # the main one first
    is_one_for_one: bool = False  # with no amounts and not this, the amount is unknown
    purposes: tuple[str, ...] = ()  # empty: no limit is known
    tip: str | None = None


class Swaps(Listing, frozen=True, kw_only=True):
    entries: list[StandIn]  # type: ignore[assignment]
    has_nothing_safe: bool = False
    proposed: Ingredient | None = None
    is_proposal_good: bool = False  # if so, the first entry holds it
    is_raw: bool = False  # the dish is not cooked, so what needs cooking was left out


class Swapper:
    def __init__(self, table: StandIns, recipes: Integers) -> None:
        self.table = table
        self._recipes = recipes
        self._kin = lru_cache(1024)(self._find_kin)

    def swap(
        self, query: Query, allowance: Allowance, count: int, dish: DishName | None = None
    ) -> Swaps:
        """Find stand-ins for the query's first food, in the dish if one is named."""
        food, proposed = query.ingredients[0], query.proposed
        if self.table.has_nothing_safe(food):
            return Swaps(entries=[], has_nothing_safe=True, proposed=proposed)
        use = use_in(dish or DishName("", query.dish_kind), food, query, self.table)
        query = replace(query, purpose=use.purpose)

        def fitting(entries: Iterable[StandIn]) -> list[StandIn]:
            kept = _allowed(entries, allowance)
            return [entry for entry in kept if use.accepts(entry.portions, entry.tip)]

        own = fitting(_unmeasured(food, other) for other in self.table.own(food))
        if particular := fitting(self._measured(use.replacements, food, query)):
            found, reserve = own + particular, []
        else:
            suiting = _suiting(self.table.written(food), query.purpose)
            written = [] if use.replacements else fitting(self._measured(suiting, food, query))
            reserve = [] if use.replacements else fitting(self._unwritten(food, query))
            found = own + self._varied(written, reserve)
            is_lacking = not (found or use.replacements)
            if is_lacking and (allowance.is_restricted or not food.is_group):
                found = next(filter(None, map(fitting, self._inherited(food, query))), [])
        if food.is_group and not (query.purpose or use.replacements):
            kinds = fitting(self._commonest_kinds(food))[:KINDS_OFFERED]
            at = max(len(own), SHORT_LIST - KINDS_OFFERED)
            found[at:at] = kinds
        answer = None
        if proposed:
            kin = fitting(_linked_kin(food, proposed, query))
            answer = _answering(proposed, found + reserve + kin, allowance)
            answer = answer if answer and fitting([answer]) else None
        entries = _distinct([answer, *found] if answer else found)[:count]
        for place, entry in enumerate(entries):
            entry.score = DECAY**place
            entry.purposes = () if dish or query.dish_kind else entry.purposes
            entry.via = entry.via if entry.via and allowance.foods[entry.via.index] else None
        return Swaps(
            entries=entries,
            proposed=proposed,
            is_proposal_good=bool(answer and entries),
            is_raw=use.is_raw,
        )

    def _varied(self, written: list[StandIn], reserve: list[StandIn]) -> list[StandIn]:
        """Order the best first, then common foods (unlike ones first), the reserve and the rest."""
        different: list[StandIn] = []
        similar: list[StandIn] = []
        rest: list[StandIn] = []
        for place, entry in enumerate(written):
            is_at_hand = self._is_at_hand(entry.ingredient)
            if place < BEST or (is_at_hand and _is_different(entry, different)):
                different.append(entry)
            elif is_at_hand and all(e.ingredient is not entry.ingredient for e in different):
                similar.append(entry)
            else:
                rest.append(entry)
        leading = different + similar
        for place, entry in enumerate(reserve, len(written)):
            is_handy = self._is_at_hand(entry.ingredient) and _is_different(entry, leading)
            if (place < BEST or is_handy) and len(leading) < SHORT_LIST:
                leading.append(entry)
            elif not written and place < SHORT_LIST:
                rest.append(entry)
        return leading + rest

    def _measured(
        self, replacements: Iterable[Replacement], food: Ingredient, query: Query
    ) -> Iterator[StandIn]:
        for written in replacements:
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

    def _unwritten(self, food: Ingredient, query: Query) -> Iterator[StandIn]:
        """Yield the lexicon's stand-ins, then kin. Beside written ones they must be well known."""
        written = self.table.written(food)
        if written and query.purpose:
            return
        # What the table names, it has judged: a restriction may have ruled its mixture out.
        seen = {food, *(part.food for one in written for part in one.portions)}
        for other in food.stand_ins + (food.base.stand_ins if not written else []):
            if other not in seen and (not written or food.is_group or self._is_alike(food, other)):
                seen.add(other)
                yield _unmeasured(food, other)
        for other in self._kin(food):
            if other not in seen:
                via = food.family if other is not food.family else None
                yield _unmeasured(food, other, Reason.FAMILY, via)

    def _commonest_kinds(self, group: Ingredient) -> Iterator[StandIn]:
        """Where a recipe says only "fish" or "nuts", any usual one will do."""
        kinds = (kind for kind in group.with_kinds() if kind.base is kind and not kind.is_group)
        for kind in nlargest(SHORT_LIST, kinds, lambda kind: self._recipes[kind.index]):
            if kind.role not in NEVER_ADVISED:
                yield _unmeasured(group, kind, Reason.FAMILY, group)

    def _find_kin(self, food: Ingredient) -> list[Ingredient]:
        """Find its best-known relatives: any where the family is alike, else the linked ones."""
        family = food.family
        if not family or food.is_group:
            return []
        is_close = family.family and food.role in ALIKE_IN_A_FAMILY
        is_unlisted = not food.stand_ins and not self.table.written(food)
        takes_all = is_unlisted and (is_close or not family.is_group)
        kin = (
            other
            for other in (family, *family.kinds)
            if self._is_alike(food, other) and (takes_all or food in other.stand_ins)
        )
        return nlargest(SHORT_LIST, kin, lambda other: self._recipes[other.index])

    def _is_alike(self, food: Ingredient, other: Ingredient) -> bool:
        """Yeast and baking powder share a role that says nothing of their jobs."""
        does_same_job = other.role == food.role and food.role not in NEVER_ADVISED
        return does_same_job and other is not food and self._is_at_hand(other)

    def _is_at_hand(self, food: Ingredient) -> bool:
        return bool(self._recipes[food.index] >= AT_HAND)

    def _inherited(self, food: Ingredient, query: Query) -> Iterator[list[StandIn]]:
        """Yield last resorts: each family's stand-ins without their amounts, then close kin."""
        for ancestor in food.ancestors():
            yield [
                replace(
                    _unmeasured(food, written.portions[0].food),
                    portions=(written.portions[0]._replace(amount=None),),
                    purposes=written.purposes,
                    tip=written.tip,
                )
                for written in _suiting(self.table.written(ancestor), query.purpose)
                if len(written.portions) == 1 and written.portions[0].food is not food
            ]
        family = food.family
        if family and family.family and food.role in ALIKE_IN_A_FAMILY and not query.purpose:
            kin = (other for other in family.kinds if other.role == food.role and other is not food)
            best_known = nlargest(SHORT_LIST, kin, lambda other: self._recipes[other.index])
            yield [_unmeasured(food, other, Reason.FAMILY, family) for other in best_known]


def _is_different(entry: StandIn, others: list[StandIn]) -> bool:
    """Greek yogurt adds little to yogurt, but lime zest adds to lime juice."""
    return not any(
        other.ingredient.base is entry.ingredient.base
        and other.replaces.state == entry.replaces.state
        for other in others
    )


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


def _linked_kin(food: Ingredient, proposed: Ingredient, query: Query) -> Iterator[StandIn]:
    """Lists leave out the obvious: cremini does for mushroom."""
    is_linked = proposed in food.stand_ins or food in proposed.stand_ins
    if (
        is_linked
        and proposed.base is food.base
        and proposed.role == food.role
        and not query.purpose
    ):
        yield _unmeasured(food, proposed)


def _answering(proposed: Ingredient, found: list[StandIn], allowance: Allowance) -> StandIn | None:
    """Find the entry for the proposed food, else for one of its kinds, else for its family."""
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
    return [e for e in entries if allowance.admits([p.food.index for p in e.portions])]


def _distinct(entries: Iterable[StandIn]) -> list[StandIn]:
    """Keep the first of the entries that give the same foods for the same form of the food."""
    first: dict[object, StandIn] = {}
    for entry in entries:
        first.setdefault((entry.replaces.state, *(p.food for p in entry.portions)), entry)
    return list(first.values())
