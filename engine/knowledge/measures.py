"""Kitchen amounts: converting between units, and rounding to what a cook can measure."""

from typing import NamedTuple

from engine.knowledge.lexicon import Ingredient
from engine.query import Amount

GRAMS = {"g": 1.0, "kg": 1000.0, "oz": 28.35, "lb": 453.6}
MILLILITRES = {
    "ml": 1.0, "l": 1000.0, "cup": 240.0, "tbsp": 15.0, "tsp": 5.0, "pinch": 0.31, "glass": 250.0,
    "floz": 29.57, "stick": 120.0, "pint": 473.2, "quart": 946.4, "gallon": 3785.0,
}  # fmt: skip
# American measures divide into each other exactly, which their sizes in millilitres do not.
TEASPOONS = {
    "pinch": 1 / 16, "tsp": 1.0, "tbsp": 3.0, "floz": 6.0, "stick": 24.0, "cup": 48.0,
    "pint": 96.0, "quart": 192.0, "gallon": 768.0,
}  # fmt: skip
TEMPERATURES = ("celsius", "fahrenheit")
SPOONS = ("tbsp", "tsp")
PIECE = "piece"
MOST_SPOONS = 4  # tablespoons; more are given in millilitres or cups
SPOON_ERROR = 0.07  # how far off a larger unit may be before a smaller one is used
FRACTION_ERROR = 0.03  # how far off a fraction may be, in a conversion
COUNTED_IN_FRACTIONS = frozenset({*TEASPOONS, PIECE, "glass", "lb", "oz"})


class Weights(NamedTuple):
    """The grams in a millilitre and in one piece of a food, or zero where that is unknown."""

    per_ml: float = 0.0
    per_piece: float = 0.0


def ratio(asked: Amount, measure: Amount, weights: Weights) -> float | None:
    """Return how many times `measure` goes into `asked`, or None if they cannot be compared."""
    for sizes in (GRAMS, TEASPOONS, MILLILITRES, {PIECE: 1.0}):
        if asked.unit in sizes and measure.unit in sizes:
            return asked.value * sizes[asked.unit] / (measure.value * sizes[measure.unit])
    grams, in_measure = _grams(asked, weights), _grams(measure, weights)
    return grams / in_measure if grams and in_measure else None


def scaled(amount: Amount, factor: float, asked_unit: str, weights: Weights) -> Amount:
    """Multiply an amount, and give it in the asker's units: cups for cups, ounces for ounces."""
    exact = Amount(amount.value * factor, amount.unit)
    if exact.unit == PIECE:
        return Amount(_to_fraction(exact.value, 2 if exact.value > 1 else 4), PIECE)
    by_spoon, is_imperial = asked_unit in TEASPOONS, asked_unit in ("oz", "lb")
    if exact.unit in GRAMS and not (by_spoon and weights.per_ml):
        return _weight(_grams(exact, weights), is_imperial=is_imperial)
    millilitres = ratio(exact, Amount(1, "ml"), weights) or 0.0
    stays_in_spoons = exact.unit in SPOONS and millilitres < MILLILITRES["cup"]
    return _volume(millilitres, in_cups=by_spoon or is_imperial, in_spoons=stays_in_spoons)


def precise(amount: Amount) -> Amount:
    """Round a converted amount to a fraction that is near enough, or else to its main figures."""
    value, unit = amount
    if unit in COUNTED_IN_FRACTIONS:
        for steps in (1, 2, 4, 3, 8):
            if abs((near := _to_fraction(value, steps)) - value) <= FRACTION_ERROR * min(value, 3):
                return Amount(near, unit)
    figures = 3 if value >= 100 or unit in ("kg", "l") else 2
    return Amount(round(value) if value >= 1000 else float(f"{value:.{figures}g}"), unit)


def as_meant(amount: Amount, food: Ingredient | None) -> Amount:
    """A stick of butter is a measure, but a stick of celery is a piece."""
    is_piece = amount.unit == "stick" and food and food.role != "fat"
    return amount._replace(unit=PIECE) if is_piece else amount


def _grams(amount: Amount, weights: Weights) -> float:
    if amount.unit == PIECE:
        return amount.value * weights.per_piece
    if amount.unit in GRAMS:
        return amount.value * GRAMS[amount.unit]
    return amount.value * MILLILITRES.get(amount.unit, 0.0) * weights.per_ml


def _weight(grams: float, *, is_imperial: bool) -> Amount:
    if is_imperial and grams >= GRAMS["oz"]:
        unit = "lb" if grams >= GRAMS["lb"] else "oz"
        return Amount(_rounded(grams / GRAMS[unit]), unit)
    unit = "kg" if grams >= GRAMS["kg"] else "g"
    return Amount(_rounded(grams / GRAMS[unit]), unit)


def _volume(millilitres: float, *, in_cups: bool, in_spoons: bool) -> Amount:
    cups, tablespoons, teaspoons = (millilitres / MILLILITRES[u] for u in ("cup", "tbsp", "tsp"))
    if in_cups and _is_near(cups, quarters := _to_fraction(cups, 4)):
        return Amount(quarters, "cup")
    if tablespoons > MOST_SPOONS and not (in_cups or in_spoons):
        unit = "l" if millilitres >= MILLILITRES["l"] else "ml"
        return Amount(_rounded(millilitres / MILLILITRES[unit]), unit)
    if tablespoons >= 1 - SPOON_ERROR and _is_near(
        tablespoons, halves := _to_fraction(tablespoons, 2)
    ):
        return Amount(halves, "tbsp")
    if teaspoons < 1 / 10:  # less than the smallest spoon
        return Amount(_rounded(teaspoons), "tsp")
    return Amount(_to_fraction(teaspoons, 4 if teaspoons > 1 else 8), "tsp")


def _is_near(exact: float, rounded: float) -> bool:
    return abs(rounded - exact) <= SPOON_ERROR * exact


def _to_fraction(value: float, steps: int) -> float:
    """Round to the nearest of so many steps in a whole, but never to zero."""
    return max(round(value * steps), 1) / steps


def _rounded(value: float) -> float:
    """Round to two figures, or to fives from a hundred up."""
    return 5.0 * round(value / 5) if value >= 100 else float(f"{value:.2g}")
