"""Reading foods, dishes and labels for a check, and the standing that follows."""

import json

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from bot.core.contents_field import describe_contents
from engine import Query
from engine.build.recipes.lines import LineReader
from engine.knowledge.lexicon import names_of
from engine.knowledge.substances import read_substances
from engine.query import Eater
from engine.reader.labels import vocabulary
from engine.reader.labels.reading import LabelReader

ADDED = """water organic may contains not zorblax und mit vegan soup sugar fresh 12% ( ) . E330
sel соль powder natural allergy tomato salad traces"""
UNSUITABLE = [
    ("ham omelette", "egg-free", "contains"),
    ("breaded mushrooms", "gluten-free", "contains"),
    ("lasagne", "dairy-free", "contains"),
    ("gumbo", "crustacean-free", "may_contain"),
    ("chicken pad thai", "peanut-free", "contains"),
    ("sugar, nuts, salt", "nut-free", "contains"),
    ("sugar, salt. May contain nuts.", "nut-free", "may_contain"),
    ("Sugar, Filling (Water, Glaze [Dextrose, WHEY powder]), Salt", "dairy-free", "contains"),
    ("rice, sugar, barley malt extract", "gluten-free", "contains"),
    ("sucre, _lait_ écrémé en poudre, sans gluten", "dairy-free", "contains"),
    ("Zucker, Hasel- und Walnusskerne", "nut-free", "contains"),
    ("Zucker, Hühnereiweißpulver, Salz", "egg-free", "contains"),
    ("agua, vinagre, conservador (E-224)", "sulphite-free", "contains"),
    ("sugar, colour (120)", "vegetarian", "contains"),
    ("zucchero, cacao. Può contenere tracce di soia", "soy-free", "may_contain"),
    ("açúcar, sal. CONTÉM GLÚTEN", "gluten-free", "contains"),
    ("сахар, сыворотка молочная сухая, соль", "dairy-free", "contains"),
    ("цукор, борошно пшеничне, сіль", "gluten-free", "contains"),
    ("rice, salt. Not suitable for coeliacs", "gluten-free", "may_contain"),
    ("free range eggs", "egg-free", "contains"),
    ("rice, stock (concentrated)", "fish-free", "may_contain"),
    ("chili", "vegetarian", "contains"),
    ("no salt, milk", "dairy-free", "contains"),
    ("sugar, penuts", "peanut-free", "may_contain"),
]
FINE = [
    ("tomatoes, onion, chili, sugar, salt", "vegetarian"),
    ("tomatoes, spice extract, stock (water, leek, salt)", "fish-free"),
    ("tomatoes, herb extract", "nut-free"),
    ("pão de queijo", "gluten-free"),
    ("Ingredients: Water, Tomatoes (32%), Sugar, Acidity Regulator (Citric Acid)", "nut-free"),
    ("potatoes, sunflower oil, salt. Free from gluten", "gluten-free"),
    ("Zutaten: Raps- und Sonnenblumenöl, Sojaeiweiß, Verdickungsmittel: E 415", "egg-free"),
    ("sucre, pâte de cacao, émulsifiant : lécithine (tournesol), arôme naturel", "soy-free"),
    ("Ingredientes: garbanzos, agua, sal, antioxidante (ácido ascórbico)", "dairy-free"),
    ("semola di grano duro, acqua. Conservare in luogo fresco e asciutto", "egg-free"),
    ("açúcar, polpa de goiaba, acidulante ácido cítrico. NÃO CONTÉM GLÚTEN", "gluten-free"),
    ("Состав: вода питьевая, сахар, регулятор кислотности Е330", "dairy-free"),
    ("Склад: кукурудза, вода питна, цукор, сіль кухонна", "nut-free"),
]


@pytest.fixture(scope="module")
def read(engine):
    labels = LabelReader(engine.reader)
    return lambda text, ignorable=(): labels.read(text, "en", ignorable)


def standing(engine, contents, diet):
    return engine.standings.of_contents(contents, Query(diets=frozenset({diet}))).standing


@pytest.mark.parametrize(("text", "diet", "expected"), UNSUITABLE)
def test_what_is_unsuitable_is_warned_of(engine, read, text, diet, expected):
    assert standing(engine, read(text), diet) == expected


@pytest.mark.parametrize(("text", "diet"), FINE)
def test_nothing_is_found_in_what_is_fine(engine, read, text, diet):
    assert standing(engine, read(text), diet) == "not_found"


@pytest.mark.parametrize("word", ["zorblax", "filling", "E9999", "sugra", "牛奶"])
def test_a_word_that_is_not_understood_is_named_and_clears_nothing(engine, read, word):
    contents = read(f"water, {word}, salt")
    assert standing(engine, contents, "nut-free") == "unknown"
    assert contents.unknown == (word,)


def test_an_ignorable_word_is_dropped_only_if_it_is_unknown(read):
    contents = read("honey zorblax", {"honey", "zorblax"})
    assert (names_of(contents.foods), contents.unknown) == (["honey"], ())


@given(
    case=st.sampled_from(UNSUITABLE),
    word=st.sampled_from(ADDED.split()),
    place=st.integers(0, 12),
)
def test_adding_a_word_never_clears_a_warning(engine, read, case, word, place):
    assume((case[0], word) != ("chili", "powder"))  # together they are another name
    words = case[0].split()
    words.insert(place % (len(words) + 1), word)
    assert standing(engine, read(" ".join(words)), case[1]) != "not_found"


@pytest.mark.parametrize("text", ["water, zorblax", "whey, salt", "sugar. May contain milk"])
def test_a_stored_copy_has_the_same_standing_and_none_of_the_words(engine, read, text):
    codec, contents = describe_contents(engine), read(text)
    stored = json.dumps(codec.dump(contents, is_short=False))
    assert "zorblax" not in stored
    copy = codec.load(json.loads(stored))
    assert standing(engine, copy, "dairy-free") == standing(engine, contents, "dairy-free")


def test_a_class_may_hide_garlic_but_no_allergen_that_must_be_declared(engine, read):
    contents, by_name = read("water, flavouring"), engine.lexicon.by_name
    standings = [
        engine.standings.of_contents(contents, Query(excluded=(by_name[name],))).standing
        for name in ("garlic", "milk")
    ]
    assert standings == ["may_contain", "not_found"]


@pytest.mark.parametrize(
    ("eater", "unfit"),
    [
        (Eater.BABY, ["honey", "almond", "red wine"]),
        (Eater.CHILD, ["red wine"]),
        (Eater.PREGNANT, ["red wine"]),
        (Eater.SOBER, ["red wine", "vanilla extract"]),
    ],
)
def test_who_it_is_for_rules_foods_out(engine, eater, unfit):
    names = ["honey", "almond", "almond butter", "red wine", "vanilla extract", "carrot"]
    foods, query = [engine.lexicon.by_name[n] for n in names], Query(eaters=frozenset({eater}))
    allowed = engine.diets.allowance(query).foods
    assert [food.name for food in foods if not allowed[food.index]] == unfit
    assert [each.food.name for each in engine.diets.conflicts(foods, query)] == unfit


def test_every_key_of_every_vocabulary_has_a_meaning(engine):
    roles = {"harmless", "form", "unsure", "contains", "traces", "without", "free"}
    for book in engine.reader.books.values():
        keys = set(vocabulary.Vocabulary(book).exact.values())
        assert keys <= roles | read_substances(engine.lexicon).keys()


@pytest.mark.parametrize(
    ("line", "language", "food"),
    [
        ("bifes de filé de peito de frango", "pt", "chicken"),
        ("мл «Немолоко» вівсяне", "uk", "oat milk"),
        ("rhubarb ribs", "en", "rhubarb"),
        ("egg whites (save the yolks for mayonnaise)", "en", "egg white"),
        ("cup tamari, instead of soy sauce", "en", "tamari"),
    ],
)
def test_a_recipe_line_holds_only_its_own_food(engine, line, language, food):
    read = LineReader(engine.reader).measured[language][line]
    assert names_of((*read.ingredients, *read.also_mentioned)) == [food]


@pytest.mark.parametrize(
    ("text", "eater", "expected"),
    [("brie", Eater.PREGNANT, "unknown"), ("tiramisu", Eater.CHILD, "may_contain")],
)
def test_little_is_cleared_for_an_eater(engine, read, text, eater, expected):
    query = Query(eaters=frozenset({eater}))
    assert engine.standings.of_contents(read(text), query).standing == expected
