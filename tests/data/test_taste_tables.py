"""The tables of tastes name only what exists, and every key that they show has its words."""

from string import Formatter

import pytest

import data
from engine.knowledge.clashes import Clash, Severity
from engine.knowledge.tables import cells, read_rows, read_table
from engine.knowledge.tastes import Condition
from engine.query import QUALITIES
from engine.ranking import notes
from engine.ranking.balance import FOR_BLAND
from engine.ranking.drink_fit import MatchReason
from engine.reader.words.tables import WordTables

LANGUAGES = sorted(path.name for path in data.LANGUAGES.iterdir() if path.is_dir())


def column(table, *names):
    rows = read_table(data.FOODS / f"{table}.tsv")
    return {value for row in rows for name in names for value in cells(row[name])}


def test_the_tables_name_known_foods(engine):
    named = column("tastes", "food") | column("traits", "foods", "without")
    named |= column("bad_pairs", "first", "second") | column("signatures", "foods")
    named |= column("suppliers", "remedies", "additions")
    for path in (data.FOODS / "partners").iterdir():
        named |= column(f"partners/{path.stem}", "food", "partners")
    assert named - engine.lexicon.by_name.keys() == set()


def test_nearly_every_food_that_can_be_advised_has_a_profile(engine):
    foods = [food for food in engine.lexicon.ingredients if engine.lexicon.advisable[food.index]]
    assert sum(engine.pairings.profile(food) is None for food in foods) < 0.01 * len(foods)


def test_conditions_speak_only_of_traits_that_something_has(engine):
    written = engine.resources.written
    known = {trait for food in engine.lexicon.ingredients for trait in written.tastes.traits(food)}
    known.update(*(style.traits for style in written.drink_matcher.table.styles))
    texts = column("principles", "partner", "food") | column("clashes", "first", "second")
    for condition in map(Condition.parse, texts | column("qualities", "condition")):
        assert condition.barred.union(*condition.needed) <= known


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_key_has_words_with_the_same_slots(language):
    causes = column("clashes", "cause") | column("bad_pairs", "cause")
    reasons = column("principles", "reason") | {notes.ECHO, notes.BRINGS, notes.PROVEN}
    reasons |= {cell.split()[1] for cell in column("qualities", "too_much")} | set(MatchReason)
    reasons |= {reason for steps in FOR_BLAND.values() for _, reason in steps if reason}
    wanted = {
        "match": reasons,
        "quality": set(QUALITIES),
        "scent": column("tastes", "aromas") | {"plain"},
        "texture": column("tastes", "texture"),
        "when": column("tastes", "when"),
        "use": column("uses", "use", "savoury", "sweet", "drink", "cocktail") - {"none"},
        "clash": causes,
        "way_round": {Clash(cause, Severity.AGREED).way_round for cause in causes},
    }
    words, english = (WordTables(data.LANGUAGES / code) for code in (language, "en"))
    for kind, keys in wanted.items():
        assert keys <= words.listed(kind).keys(), kind
    for kind in (*wanted, "note", "remedy", "strength"):
        for key, text in english.listed(kind).items():
            assert slots(words.listed(kind)[key]) == slots(text), key


def slots(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_written_notes_cover_the_same_known_pairs_in_every_language(engine):
    tables = [read_rows(path)[1:] for path in data.LANGUAGES.glob("*/notes.tsv")]
    for rows in tables:
        assert [row[:2] for row in rows] == [row[:2] for row in tables[0]]
        assert {name for row in rows for name in row[:2]} <= engine.lexicon.by_name.keys()
