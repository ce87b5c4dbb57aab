import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import UNITS, Amount, Query
from tests.engine.queries import query_of


def convert(engine, value, unit, into=None, *foods, **more):
    return engine.convert(query_of(engine, *foods, amount=Amount(value, unit), into=into, **more))


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ((2, "cup", "g", "flour"), (250, "g")),
        ((2, "lb", "kg"), (0.907, "kg")),
        ((1, "cup", "tbsp"), (16, "tbsp")),
        ((1, "gallon", "cup"), (16, "cup")),
        ((1, "cup", "oz"), (8, "floz")),
        ((1, "stick", "g"), (113, "g")),
        ((2, "stick", "g", "celery"), (80, "g")),
        ((1, "glass", None, "flour"), (130, "g")),
        ((300, "ml", "cup", "milk"), (1.25, "cup")),
        ((1, "piece", "tbsp", "lemon"), (3, "tbsp")),
        ((1, "tbsp", "g", "balsamic vinegar"), (15, "g")),
        ((350, "fahrenheit"), (177, "celsius")),
        ((350, "celsius", "celsius"), (177, "celsius")),  # "350 degrees in celsius"
        ((350, "fahrenheit", "cup"), (177, "celsius")),  # "350 F in C"
        ((180, "cup"), (356, "fahrenheit")),  # "180 C"
    ],
)
def test_a_measure_is_converted(engine, asked, expected):
    assert convert(engine, *asked).answer == expected


def test_fresh_yeast_is_a_third_when_dried(engine):
    yeast = engine.lexicon.by_name["yeast"]
    found = convert(engine, 10, "g", None, "yeast", proposed=yeast)
    assert [each.equals[0] for each in found.equations] == [(3.3, "g"), (30, "g")]
    assert convert(engine, 7, "g", None, "yeast", proposed=yeast, state="dried").answer == (21, "g")


def test_an_unknown_weight_is_not_guessed(engine):
    found = convert(engine, 1, "cup", "g", "squid")
    assert found.lacks_weight
    assert found.answer is None


def test_cups_of_nothing_in_particular_get_examples_and_no_answer(engine):
    found = convert(engine, 1, "cup", "g")
    assert [each.equals[0].value for each in found.equations] == [240, 125, 199, 227]
    assert found.answer is None


@given(st.data())
def test_any_amount_of_anything_converts_or_is_declined(engine, data):
    foods = data.draw(st.lists(st.sampled_from(engine.lexicon.ingredients), max_size=1))
    amount = Amount(data.draw(st.floats(0.01, 1e5)), data.draw(st.sampled_from(UNITS)))
    into = data.draw(st.none() | st.sampled_from(UNITS))
    for each in engine.convert(Query(tuple(foods), amount=amount, into=into)).equations:
        assert all(value > 0 or unit == "celsius" for value, unit in each.equals)
