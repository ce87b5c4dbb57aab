from collections import defaultdict

import pytest

from engine.build.checks import check_catalogue
from engine.build.own.ingredients import FIRST_OWN_ID
from engine.knowledge.catalogue import read_catalogue
from engine.knowledge.lexicon import Lexicon
from engine.knowledge.tables import cells
from engine.reader.text import phrase


@pytest.fixture(scope="module")
def catalogue():
    return read_catalogue()


@pytest.fixture(scope="module")
def lexicon(catalogue):
    return Lexicon(catalogue.ingredients)


def test_ids_and_names_are_unique_and_every_reference_is_known(catalogue):
    check_catalogue(catalogue)


def test_size_and_coverage(engine, lexicon):
    assert sum(not ingredient.is_group for ingredient in lexicon.ingredients) >= 2200
    assert len(engine.about["understood"]) == 4
    assert min(engine.about["understood"].values()) >= 0.97


def test_shipped_ids_leave_room_for_own_ones(lexicon):
    assert max(lexicon.by_id) < FIRST_OWN_ID


def test_a_food_contains_what_its_family_and_its_sources_do(lexicon):
    for ingredient in lexicon.ingredients:
        assert ingredient.contains is not None, ingredient.name
        for source in (*ingredient.ancestors(), *ingredient.made_with):
            assert source.contains <= ingredient.contains, (ingredient.name, source.name)
        assert "pork" not in ingredient.contains or "meat" in ingredient.contains
        assert "rennet" not in ingredient.contains or "dairy" in ingredient.contains


def test_each_tag_is_carried_by_its_source(catalogue, lexicon):
    sources = {
        "cheese": "dairy",
        "fish": "fish",
        "shellfish": "shellfish",
        "meat": "meat",
        "pork": "pork",
        "tree nut": "nut",
        "alcohol": "alcohol",
        "wheat": "gluten",
        "soybean": "soy",
    }
    assert all(tag in lexicon.by_name[name].contains for name, tag in sources.items())
    assert all(name in lexicon.by_name for names in catalogue.tags.values() for name in names)


def test_every_ingredient_has_a_name_of_its_own_in_every_language(catalogue):
    assert len(catalogue.languages) >= 8
    for code, language in catalogue.languages.items():
        owners = defaultdict(set)
        for row, names in zip(catalogue.ingredients, language.names, strict=True):
            assert names, (code, row["name"])
            for name in cells(names):
                owners[phrase(name)].add(row["name"])
        assert {name: rows for name, rows in owners.items() if len(rows) > 1} == {}
