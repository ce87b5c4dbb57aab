"""The tables in tests/cases, a file per language.

A situation is a command such as /swap, or the action of the last answer. Each detail is a field
of the query or the reading, or else foods that it `forbids`, `allows`, or forbids so that
it `lasts`. A case without `forbids` states no restriction.
"""

import pytest

from engine import Amount, Ingredient, Intent
from engine.knowledge.tables import read_table
from tests.conftest import ROOT

CASES = [
    pytest.param(path.stem, row, id=f"{path.stem}: {row['text']}")
    for path in sorted((ROOT / "tests" / "cases").glob("*.tsv"))
    for row in read_table(path)
]


def written(value):
    if isinstance(value, Amount):
        return f"{value.value:g} {value.unit}"
    if isinstance(value, tuple | frozenset):
        return ",".join(map(written, value))
    return value.name if isinstance(value, Ingredient) else str(value or "")


@pytest.mark.parametrize(("language", "case"), CASES)
def test_a_text_is_read_as_its_table_says(engine, language, case):
    situation = case["situation"]
    command = Intent(situation[1:]) if situation.startswith("/") else None
    after = Intent(situation) if situation and not command else None
    reading = engine.read(case["text"], language, command, after)
    query = reading.query
    details = dict(detail.split("=") for detail in case["details"].split(";") if detail)

    def allowed(by, key):
        foods = engine.diets.allowance(by).foods
        return [
            foods[engine.lexicon.by_name[name].index]
            for name in details.pop(key, "").split(",")
            if name
        ]

    assert (reading.intent, written(query.ingredients)) == (case["intent"], case["foods"])
    assert not reading.is_in_doubt
    assert query.is_restricted == ("forbids" in details or "diets" in details)
    if details.get("lasts") == "":
        assert not reading.lasting.is_restricted
    assert not any(allowed(query, "forbids") + allowed(reading.lasting, "lasts"))
    assert all(allowed(query, "allows"))
    if "dish" in details:
        assert (engine.dishes.find(query.dish).title if query.dish else "") == details.pop("dish")
    found = {
        key: written(getattr(query if hasattr(query, key) else reading, key)) for key in details
    }
    assert found == details
