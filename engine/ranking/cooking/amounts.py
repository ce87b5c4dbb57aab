"""A recipe's amounts as a cook measures them, and their sums on a shopping list."""

from collections.abc import Iterable, Sequence
from math import ceil

from engine.knowledge.dishes import Part
from engine.knowledge.lexicon import Ingredient
from engine.knowledge.measures import GRAMS, MILLILITRES, ratio
from engine.knowledge.recipes import PIECE
from engine.knowledge.stand_ins import Portion, StandIns
from engine.query import Amount
from engine.ranking.cooking.equivalents import AS_STAND_IN, Equivalents, slot
from engine.ranking.cooking.servings import Serving

SPOONS = ("tbsp", "tsp")
MOST_TABLESPOONS = 8  # more are given in millilitres
MILLILITRES_PER_OUNCE = 30  # as a bar measures
CUP_FRACTIONS = (0, 1 / 4, 1 / 3, 1 / 2, 2 / 3, 3 / 4, 1)
ROUNDING_STEPS = ((10, 0.5), (20, 1), (150, 5), (500, 10), (1000, 25))  # below so much, to this
LARGEST_STEP = 50
# Where cups are used, these are still bought and measured by weight.
WEIGHED_ROLES = frozenset({"protein", "seafood"})
HALVED_UNITS = (PIECE, "bunch")
OF_A_FRUIT = ("juice", "zest")
BOUGHT_STATES = ("dried", "canned", "cooked")


def rounded(portion: Portion, table: StandIns, *, in_cups: bool, is_drink: bool) -> Portion:
    """Round the amount to what can be measured: in metric, or in cups, ounces and pounds."""
    if not portion.amount:
        return portion
    value, unit = portion.amount
    per_ml = 0 if portion.food.role in WEIGHED_ROLES else table.weights(portion).per_ml
    if unit in SPOONS:
        amount = _spoons(value * MILLILITRES[unit], in_cups=in_cups)
    elif unit not in ("g", "ml"):
        is_halved = unit in HALVED_UNITS and portion.food.base.name != "egg" and value < 3
        amount = Amount(_nearest(value, 1 if not is_halved else 0.25 if value < 0.4 else 0.5), unit)
    elif not in_cups:
        amount = _metric(value, unit)
    elif unit == "ml" and is_drink and MILLILITRES_PER_OUNCE / 4 <= value < MILLILITRES["cup"]:
        amount = Amount(_nearest(value / MILLILITRES_PER_OUNCE, 0.25), "floz")
    elif unit == "ml" or per_ml:
        amount = _spoons(value if unit == "ml" else value / per_ml, in_cups=True)
    else:
        amount = _ounces(value)
    return portion._replace(amount=amount)


def _metric(value: float, unit: str) -> Amount:
    value = _nearest(value, next((s for below, s in ROUNDING_STEPS if value < below), LARGEST_STEP))
    return (
        Amount(value / 1000, "kg" if unit == "g" else "l") if value >= 1000 else Amount(value, unit)
    )


def _ounces(grams: float) -> Amount:
    ounces, pounds = grams / GRAMS["oz"], grams / GRAMS["lb"]
    if ounces >= 15:
        return Amount(_nearest(pounds, 0.25), "lb")
    return Amount(_nearest(ounces, 1 if ounces > 4 else 0.5 if ounces > 1 else 0.25), "oz")


def _spoons(millilitres: float, *, in_cups: bool) -> Amount:
    cups, tablespoons, teaspoons = (millilitres / MILLILITRES[unit] for unit in ("cup", *SPOONS))
    if in_cups and tablespoons >= 3.75:
        whole, part = divmod(cups, 1)
        return Amount(whole + min(CUP_FRACTIONS, key=lambda near: abs(near - part)), "cup")
    if tablespoons > MOST_TABLESPOONS:
        return _metric(millilitres, "ml")
    if tablespoons >= 2 or abs(_nearest(tablespoons, 0.5) - tablespoons) < 0.07 < tablespoons - 0.8:
        return Amount(_nearest(tablespoons, 0.5), "tbsp")
    return Amount(
        _nearest(teaspoons, 0.5 if teaspoons > 2 else 0.25 if teaspoons > 0.2 else 0.125), "tsp"
    )


def _nearest(value: float, step: float) -> float:
    """Round to a multiple of the step, but never to nothing."""
    return max(int(value / step + 0.5), 1) * step


def shopping_list(
    servings: Iterable[Serving],
    had: Iterable[Ingredient],
    equivalents: Equivalents,
    table: StandIns,
) -> list[Portion]:
    """Add up what the dishes need, less staples, what is ruled out and what the cook has."""
    covered = {
        held
        for cover in map(equivalents.cover, had)
        for held in cover.slots[cover.closeness > AS_STAND_IN].tolist()
    }
    wanted: dict[Portion, list[Portion]] = {}
    for item in (item for serving in servings for item in serving.items):
        food, _, state = item.portion
        is_had = food in equivalents.staples or slot(food.index, Part.USED) in covered
        if not (is_had or item.is_ruled_out):
            is_carton = state == "juice" and not table.weights(item.portion).per_piece
            bought = Portion(food, None, state if is_carton or state in BOUGHT_STATES else None)
            wanted.setdefault(bought, []).append(item.portion)
    listed = []
    for bought, portions in wanted.items():
        listed += [bought._replace(amount=total) for total in _totals(portions, table)] or [bought]
    return listed


def _totals(portions: Sequence[Portion], table: StandIns) -> list[Amount]:
    """Sum the amounts of one food. Those whose units cannot be compared stay apart."""
    totals: dict[str, float] = {}
    for portion in portions:
        if not (amount := portion.amount):
            continue
        weights = table.weights(portion)
        if portion.state in OF_A_FRUIT and weights.per_piece and _is_measured(amount.unit):
            amount = Amount(ratio(amount, Amount(1, PIECE), weights) or 1, PIECE)
        for unit in filter(_is_measured, totals) if _is_measured(amount.unit) else ():
            if converted := ratio(amount, Amount(1, unit), weights):
                amount = Amount(converted, unit)
                break
        totals[amount.unit] = totals.get(amount.unit, 0) + amount.value
    return [Amount(ceil(total) if unit == PIECE else total, unit) for unit, total in totals.items()]


def _is_measured(unit: str) -> bool:
    return unit == PIECE or unit in GRAMS or unit in MILLILITRES
