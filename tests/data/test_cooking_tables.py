"""The tables of stand-ins, drinks and seasons name only what exists, in every language."""

import pytest

import data
from engine.knowledge.drinks import Drinks, Subject
from engine.knowledge.stand_ins import StandIns
from engine.knowledge.tables import cells, read_table
from engine.query import PURPOSES, UNITS
from engine.reader.words.tables import WordTables

COVERED = 400
WITHOUT_ROWS = {"ice", "artificial sweetener"}  # nothing replaces one; the other has no one measure


@pytest.fixture(scope="module")
def replacements(engine):
    table = StandIns(engine.lexicon, {})
    by_name = engine.lexicon.by_name
    tables = (*table.rows.items(), *table.dish_rows.items())
    return [one for name, rows in tables for one in table.parse(rows, by_name[name])]


def test_the_most_used_ingredients_have_written_stand_ins(engine):
    foods = [i for i in engine.lexicon.ingredients if not i.is_group]
    foods.sort(key=lambda food: -engine.corpus.recipes[food.index])
    rows = StandIns(engine.lexicon, {}).rows
    assert {food.name for food in foods[:COVERED] if food.name not in rows} <= WITHOUT_ROWS


def test_a_row_has_amounts_throughout_or_is_one_for_one(replacements):
    for one in replacements:
        assert all(bool(part.amount) == bool(one.replaces.amount) for part in one.portions), one
        assert one.replaces.amount or len(one.portions) == 1, one
        assert set(one.purposes) <= set(PURPOSES), one


def test_every_key_has_words_in_every_language_and_none_is_unused(engine, replacements):
    drinks = Drinks(engine.lexicon, engine.resources.written.tastes)
    wanted = {
        "unit": set(UNITS),
        "suits": set(PURPOSES),
        "tip": {one.tip for one in replacements} - {None},
        "state": {p.state for one in replacements for p in (one.replaces, *one.portions)} - {None},
        "drink": {style.key for style in drinks.styles},
    }
    for language in engine.catalogue.languages.values():
        for kind, keys in wanted.items():
            listed = WordTables(language.folder).listed(kind)
            assert listed.keys() == keys
            assert all(listed.values())


def test_the_other_tables_name_known_foods_and_dishes(engine):
    drinks = Drinks(engine.lexicon, engine.resources.written.tastes)
    known = {"food": engine.lexicon.by_name, Subject.DISH: engine.catalogue.dish_kinds}
    named = [*drinks.contexts, *drinks.suiting]
    for table in ("seasons", "weights"):
        for row in read_table(data.FOODS / f"{table}.tsv"):
            named += [("food", name.partition(" (")[0].rstrip("*")) for name in cells(row["food"])]
    assert [n for subject, n in named if subject in known and n not in known[subject]] == []
