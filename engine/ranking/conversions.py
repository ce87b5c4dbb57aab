"""Converting a kitchen measure: between units, by a food's weight, and from fresh to dried."""

from typing import NamedTuple

from msgspec import Struct

from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.knowledge.measures import (
    GRAMS,
    MILLILITRES,
    PIECE,
    TEMPERATURES,
    Weights,
    as_meant,
    precise,
    ratio,
)
from engine.knowledge.weights import Form, WeightTable
from engine.query import Amount, Query

CELSIUS, FAHRENHEIT = TEMPERATURES
MOST_CUPS = 30  # "180 c" is a temperature
HOTTEST_OVEN = 290  # in Celsius, so "350 degrees" is in Fahrenheit
PRODUCE = ("fruit", "vegetable", "aromatic")
COMMONLY_WEIGHED = ("water", "flour", "sugar", "butter")
USUAL_AMOUNTS = {"g": Amount(10, "g"), "ml": Amount(1, "tbsp")}
# Where no unit is asked for, the first of each row in which the amount reaches its least is shown.
USEFUL_UNITS = (
    (("kg", 1), ("g", 0)),
    (("l", 1), ("ml", 0)),
    (("cup", 0.24), ("tbsp", 1.9), ("tsp", 0)),
    (("lb", 1), ("oz", 0.5)),
)


class Equation(NamedTuple):
    """An amount of a food in some state, and what it equals in another unit or state."""

    given: Amount
    equals: tuple[Amount, ...]
    food: Ingredient | None = None
    state: str | None = None
    other_state: str | None = None


class Conversion(Struct, frozen=True):
    equations: list[Equation]
    lacks_weight: bool = False  # the unit asked for needs a weight that is unknown
    depends_on_food: bool = False  # none was named, so the equations are examples

    @property
    def answer(self) -> Amount | None:
        is_answered = self.equations and not (self.lacks_weight or self.depends_on_food)
        return self.equations[0].equals[0] if is_answered else None


class Converter:
    def __init__(self, weights: WeightTable, lexicon: Lexicon) -> None:
        self._weights = weights
        self._examples = [lexicon.by_name[name] for name in COMMONLY_WEIGHED]
        self._butter = lexicon.by_name["butter"]

    def convert(self, query: Query) -> Conversion:
        """Convert `query.amount`, or a usual amount of the query's food. Empty without either."""
        food, into = next(iter(query.ingredients), None), query.into
        given = query.amount and query.amount.value > 0 and as_meant(query.amount, food)
        if query.amount and (heat := _temperature(query.amount, into, has_food=bool(food))):
            return Conversion([heat])
        if food and (form := self._weights.forms.get(food)):
            is_by_form = query.state or None not in self._weights.by_state(food)
            if query.proposed is food or (is_by_form and not into):
                ways = [form, form.reversed()]  # both, unless the cook has said which they have
                ways = [way for way in ways if way.state == query.state] or ways
                return Conversion([self._in_other_form(food, given or None, way) for way in ways])
        if not given and not food:
            return Conversion([])
        given = given or Amount(*((100, "g") if into in MILLILITRES else (1, "cup")))
        if not food and given.unit == "stick":
            food = self._butter
        return self._of_food(food, query.state, given, into) if food else self._of_any(given, into)

    def _in_other_form(self, food: Ingredient, given: Amount | None, form: Form) -> Equation:
        """Convert the amount, or a usual one if its unit cannot be compared with the table's."""
        weights, others = (self._weights.of(food, each) for each in (form.state, form.other_state))
        if not (given and ratio(given, form.amount, weights)):
            given = USUAL_AMOUNTS[form.amount.unit]
        factor = ratio(given, form.amount, weights) or 0.0
        exact = Amount(factor * form.equals.value, form.equals.unit)
        rows = USEFUL_UNITS[::2] if given.unit in GRAMS else USEFUL_UNITS[2::-2]
        equals = tuple(filter(None, (_in_one_of(row, exact, others) for row in rows)))
        return Equation(given, equals, food, form.state, form.other_state)

    def _of_food(
        self, food: Ingredient, asked: str | None, given: Amount, into: str | None
    ) -> Conversion:
        states = self._weights.by_state(food)
        if asked and asked in states:
            states = {asked: states[asked]}
        elif asked == "cooked" or (asked == "dried" and None in states and food.role in PRODUCE):
            states = {}  # the plain food's weight would be wrong
        if into and (plain := _equivalents(given, into, Weights())):
            return Conversion([Equation(given, plain, food)])
        found: dict[tuple[Amount, ...], Equation] = {}
        for state in sorted(states, key=bool):
            if equals := _equivalents(given, into, states[state]):
                found.setdefault(equals, Equation(given, equals, food, state))
        if found:
            return Conversion(list(found.values()))
        equals = _equivalents(given, None, Weights())
        equations = [Equation(given, equals, food)] if equals else []
        return Conversion(equations, lacks_weight=bool(into) or not equals)

    def _of_any(self, given: Amount, into: str | None) -> Conversion:
        if given.unit == "oz" and into in MILLILITRES:
            given = given._replace(unit="floz")
        elif into == "oz" and given.unit in MILLILITRES:
            into = "floz"
        if equals := _equivalents(given, into, Weights()):
            return Conversion([Equation(given, equals)])
        found = ((f, _equivalents(given, into, self._weights.of(f))) for f in self._examples)
        examples = [Equation(given, equals, food) for food, equals in found if equals]
        return Conversion(examples, depends_on_food=bool(examples))


def _temperature(given: Amount, into: str | None, *, has_food: bool) -> Equation | None:
    """Convert the amount if it is a temperature. A bare "c" and "degrees" go by what is likely."""
    degrees, unit = given
    is_celsius_cup = unit == "cup" and degrees > MOST_CUPS and not has_food
    if not (unit in TEMPERATURES or into in TEMPERATURES or is_celsius_cup):
        return None
    is_guessed = into != FAHRENHEIT and (into in (CELSIUS, "cup") or degrees > HOTTEST_OVEN)
    if unit == FAHRENHEIT or is_guessed:
        celsius = Amount(round((degrees - 32) * 5 / 9), CELSIUS)
        return Equation(Amount(degrees, FAHRENHEIT), (celsius,))
    return Equation(Amount(degrees, CELSIUS), (Amount(round(degrees * 9 / 5 + 32), FAHRENHEIT),))


def _equivalents(given: Amount, into: str | None, weights: Weights) -> tuple[Amount, ...]:
    """Return the amount in the unit asked for, or else in each useful unit but its own."""
    if into and into != given.unit:
        found = [_in_one_of(((into, 0),), given, weights)]
    else:
        rows = (row for row in USEFUL_UNITS if given.unit not in dict(row))
        found = [_in_one_of(row, given, weights) for row in rows]
        if given.unit == PIECE:
            found = found[::3]
    return tuple(filter(None, found))


def _in_one_of(
    units: tuple[tuple[str, float], ...], given: Amount, weights: Weights
) -> Amount | None:
    for unit, least in units:
        if (value := ratio(given, Amount(1, unit), weights)) and value >= least:
            return precise(Amount(value, unit))
    return None
