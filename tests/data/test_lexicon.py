from collections import defaultdict

import pytest

from engine.build.checks import check_catalogue
from engine.build.own.ingredients import FIRST_OWN_ID
from engine.knowledge.additions import tags_passed_on
from engine.knowledge.catalogue import read_catalogue
from engine.knowledge.lexicon import Lexicon
from engine.knowledge.tables import cells
from engine.query import Query
from engine.reader.text import phrase


@pytest.fixture(scope="module")
def catalogue():
    return read_catalogue()


@pytest.fixture(scope="module")
def lexicon(catalogue):
    return Lexicon(catalogue.ingredients)


def test_ids_and_names_are_unique_and_every_reference_is_known(catalogue):
    check_catalogue(catalogue)


def test_size(lexicon):
    assert sum(not ingredient.is_group for ingredient in lexicon.ingredients) >= 2200


def test_nearly_every_line_of_every_source_is_understood(engine):
    understood = engine.about["understood"]
    assert len(understood) == 19
    assert {source: share for source, share in understood.items() if share < 0.97} == {}


def test_shipped_ids_leave_room_for_own_ones(lexicon):
    assert max(lexicon.by_id) < FIRST_OWN_ID


def test_a_food_contains_what_its_family_and_its_sources_do(lexicon):
    for ingredient in lexicon.ingredients:
        assert ingredient.contains is not None, ingredient.name
        for source in (*ingredient.ancestors(), *ingredient.made_with):
            passed = tags_passed_on(source.contains, ingredient)
            assert passed <= ingredient.contains, (ingredient.name, source.name)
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


@pytest.mark.parametrize(
    ("name", "tag"),
    [
        ("bouquet garni", "celery"),
        ("gravlax", "mustard"),
        ("dried fig", "sulphites"),
        ("char siu sauce", "mollusc"),
        ("sea urchin", "not-kosher"),
        ("akkawi", "rennet"),
        ("koji", "gluten"),
        ("panettone", "nut"),
        ("kuli-kuli", "peanut"),
        ("crème de noyaux", "nut"),
    ],
)
def test_a_tag_that_is_easy_to_miss(lexicon, name, tag):
    assert tag in lexicon.by_name[name].contains


@pytest.mark.parametrize(
    ("excluded", "barred", "allowed"),
    [
        ("egg white", ["meringue", "mayonnaise", "duck egg"], ["aquafaba"]),
        ("egg yolk", ["hollandaise", "custard", "mayonnaise"], ["vegan mayonnaise"]),
        ("coriander seed", ["cilantro", "curry powder", "zhug"], ["parsley"]),
        ("cilantro", ["guacamole", "zhug"], ["coriander seed", "gin"]),
        ("mustard", ["mustard seed", "mustard powder", "mayonnaise"], ["horseradish"]),
        ("walnut", ["praline", "granola", "candied nuts"], ["almond"]),
        ("sugar", ["brown sugar", "mochi", "gochujang"], ["honey"]),
        ("onion", ["chimichurri", "cream of mushroom soup"], ["fennel"]),
        ("garlic", ["gravy", "samosa"], ["ginger"]),
        ("tomato", ["ketchup", "kasundi"], ["tamarind"]),
        ("mushroom", ["porcini", "vegetable stock"], ["eggplant"]),
        ("coconut", ["coconut oil", "trail mix"], ["olive oil"]),
        ("corn", ["polenta", "baking powder"], ["baking soda"]),
        ("milk", ["ghee", "milk chocolate"], ["oat milk"]),
    ],
)
def test_an_exclusion_covers_every_form(engine, excluded, barred, allowed):
    foods = engine.lexicon.by_name
    mask = engine.diets.allowance(Query(excluded=(foods[excluded],))).foods
    assert [name for name in barred + allowed if mask[foods[name].index]] == allowed


@pytest.mark.parametrize(
    ("language", "line", "name"),
    [
        ("en", "200 g oyster mushrooms", "oyster mushroom"),
        ("en", "2 tbsp champagne vinegar", "champagne vinegar"),
        ("en", "1 tbsp Cabernet Sauvignon vinegar", "red wine vinegar"),
        ("en", "1 tsp panch phoran masala", "panch phoron"),
        ("en", "1 tsp Kashmiri red chilli powder", "Kashmiri chili powder"),
        ("en", "300 g elephant yam", "elephant foot yam"),
        ("en", "1 punnet coriander cress", "cilantro"),
        ("en", "8 shortbread biscuits", "shortbread"),
        ("en", "2 cups apple wood chips", "smoking wood"),
        ("en", "500 g ready-to-roll fondant icing", "fondant"),
        ("de", "400 g Hackfleisch vom Schwein", "ground pork"),
        ("es", "200 g de harina integral de espelta", "spelt flour"),
        ("es", "250 g de harina panificable sin gluten", "gluten-free flour"),
        ("fr", "50 g de cerneaux de noix de pécan", "pecan"),
        ("it", "100 g di pancetta affumicata", "pancetta"),
        ("pt", "1 pacote de biscoito água e sal", "cracker"),
        ("ru", "соус ткемали", "tkemali"),
        ("ru", "шоколадные чипсы", "chocolate"),
    ],
)
def test_a_line_counts_for_its_own_food(engine, language, line, name):
    assert [food.name for food in engine.reader.read_line(line, language).query.ingredients] == [
        name
    ]


@pytest.mark.parametrize(
    ("language", "title", "names"),
    [
        ("fr", "Compote pomme poire", {"apple", "pear"}),
        ("fr", "Tarte pomme cannelle", {"apple", "cinnamon"}),
        ("en", "Corn salad", {"corn"}),
        ("en", "Trout with lemon butter", {"trout", "lemon", "butter"}),
    ],
)
def test_two_words_of_a_title_are_not_read_as_a_rare_food(engine, language, title, names):
    assert names <= {food.name for food in engine.reader.read_title(title, language).foods}
