from random import Random

import pytest

from engine.query import Intent
from engine.reader.look_up import look_up


def names(foods):
    return [food.name for food in foods]


@pytest.mark.parametrize(
    "text",
    [
        "chicken, allergic to blorf",
        "chicken, no eggs or blorf",
        "chicken without xyzzy",
        "chicken, my kid has allergies",
        "chicken, vegan and has allergies",
        "chicken, I'm on keto",
        "rice, no peanuts or salicylates",
        "what goes with pasta without any wibble in it",
        "pasta without zq",
        "pasta, no eggs, diary",
        "Reis, Blorfallergie",
    ],
)
def test_a_restriction_tied_to_nothing_gets_a_question(engine, text):
    assert engine.reader.read(text).has_loose_restriction


@pytest.mark.parametrize(
    "text",
    [
        "no eggs, kiwi",
        "rice, kiwi on the wozzle",
        "rice, kiwi flibbers my daughter",
        "kiwi wozzles me, what goes with rice",
        "I wozzle with kiwi, no nuts",
    ],
)
def test_an_unknown_wording_never_wants_the_food(engine, text):
    reading = engine.reader.read(text)
    assert "kiwi" in names((*reading.doubtful, *reading.query.excluded))


@pytest.mark.parametrize(
    ("text", "added", "lifted"),
    [
        ("kiwi", {"kiwi"}, set()),
        ("gluten, kiwi", {"gluten-free", "kiwi"}, set()),
        ("peanut allergy", {"peanut", "lupin"}, set()),
        ("vegan, gluten-free", {"vegan", "gluten-free"}, set()),
        ("vegan off", set(), {"vegan"}),
        ("not vegan", set(), {"vegan"}),
        ("not gluten-free", set(), {"gluten-free"}),
        ("remove nuts", set(), {"nut", "nut-free"}),
        ("I love mushrooms", set(), set()),
        ("high protein", set(), set()),
        ("what does halal mean", set(), set()),
        ("actually cinnamon is fine", set(), {"cinnamon"}),
        ("kiwi off", set(), {"kiwi"}),
    ],
)
def test_after_the_diet_command(engine, text, added, lifted):
    reading = engine.reader.read(text, "en", Intent.DIET)
    assert {*names(reading.query.excluded), *reading.query.diets} == added
    assert {*names(reading.lifted_foods), *reading.lifted_diets} == lifted


WITHOUT = {"en": "without", "es": "sin", "pt": "sem", "fr": "sans", "de": "ohne", "it": "senza"}
WITHOUT |= {"ru": "без", "uk": "без"}


@pytest.mark.parametrize("code", WITHOUT)
def test_no_common_food_after_without_is_ever_allowed(engine, code):
    book, lamb = engine.reader.books[code], engine.lexicon.by_name["lamb"]
    foods = [food for food in engine.lexicon.ingredients if not food.is_group]
    for food in sorted(foods, key=lambda food: -engine.corpus.recipes[food.index])[:200]:
        text = f"{book.name(lamb)}, {WITHOUT[code]} {book.name(food)}"
        query = engine.reader.read(text, code).query
        assert food not in query.ingredients, text
        assert food in query.excluded or not engine.diets.allowance(query).foods[food.index], text


def test_a_wanted_food_settles_what_a_ruled_out_word_cannot_mean(engine):
    query = engine.reader.read("bell pepper, no pepper").query
    assert names(query.ingredients) == ["bell pepper"]
    assert set(names(query.excluded)) == {"black pepper", "chili pepper"}


@pytest.mark.parametrize("code", WITHOUT)
def test_a_word_for_several_foods_rules_out_each(engine, code):
    book, lamb = engine.reader.books[code], engine.lexicon.by_name["lamb"]
    for word, covered in book.cues.covered.items():
        query = engine.reader.read(f"{book.name(lamb)}, {WITHOUT[code]} {word}", code).query
        assert set(covered.split("+")) <= set(names(query.excluded)), word


def test_a_slip_after_without_is_not_mended_into_a_kitchen_word(engine):
    reading = engine.reader.read("cordero sin freas", "es")
    assert reading.is_in_doubt or "strawberry" in names(reading.query.excluded)


@pytest.mark.parametrize(
    ("text", "language", "word"),
    [
        ("lamb no diary", "en", "diary"),
        ("what goes with lamb, no bred please", "en", "bred"),
        ("lamb, no eg", "en", "eg"),
        ("lamb no pork no diary", "en", "diary"),
    ],
)
def test_a_slip_after_no_that_spells_an_ordinary_word_gets_a_question(engine, text, language, word):
    reading = engine.reader.read(text, language)
    assert reading.has_loose_restriction and word in reading.unknown
    assert (names(reading.query.ingredients), reading.query.excluded) == (["lamb"], ())


@pytest.mark.parametrize(
    ("text", "language", "forbidden"),
    [
        ("lamb, allergic to mil", "en", ["milk", "millet"]),
        ("lamb without milo", "en", ["milk", "malted milk powder"]),
        ("agneau sans scure", "fr", ["sugar"]),
        ("lamb, allergic to buts", "en", ["walnut"]),
        ("lamb no zoy", "en", ["tofu", "miso"]),
        ("lamb without muts", "en", ["walnut", "peanut"]),
        ("cordero sin cipantro", "es", ["cilantro", "coriander seed"]),
    ],
)
def test_a_slip_near_several_foods_rules_out_each(engine, text, language, forbidden):
    query = engine.reader.read(text, language).query
    allowed = engine.diets.allowance(query).foods
    assert names(query.ingredients) == ["lamb"]
    assert not any(allowed[engine.lexicon.by_name[name].index] for name in forbidden)


@pytest.mark.parametrize("food", ["beer", "beet", "pear", "dashi", "port"])
def test_a_food_that_is_spelt_rightly_rules_out_no_other(engine, food):
    assert names(engine.reader.read(f"lamb, no {food}").query.excluded) == [food]


@pytest.mark.parametrize(
    ("text", "language", "limit"),
    [
        ("bread, low salt", "en", "low salt"),
        ("bread low sodium", "en", "low sodium"),
        ("low carb, bread", "en", "low carb"),
        ("what goes with bread, reduced fat, no egg", "en", "reduced fat"),
        ("pan, poca sal", "es", "poca sal"),
        ("Brot, salzarm", "de", "salzarm"),
    ],
)
def test_a_limit_that_we_cannot_keep_gets_a_question(engine, text, language, limit):
    reading = engine.reader.read(text, language)
    assert names(reading.query.ingredients) == ["bread"]
    assert reading.has_loose_restriction and reading.unknown == (limit,)


@pytest.mark.parametrize(
    "text", ["low fat yogurt", "yogurt, low fat", "1 cup stock, low sodium", "leek, a little salt"]
)
def test_a_limit_that_describes_a_food_is_no_restriction(engine, text):
    reading = engine.reader.read(text)
    assert reading.query.ingredients
    assert not reading.is_in_doubt and not reading.query.is_restricted


def test_filters_that_are_looked_up_are_read_as_the_scanner_reads_them(engine):
    """The scanner takes any text that ends with "please"."""
    chance, book = Random(0), engine.reader.books["en"]
    foods = [food.name for food in engine.lexicon.ingredients if food.name.isalpha()]
    for _ in range(300):
        wanted, unwanted = chance.sample(foods, 2)
        diet = book.label("diet", chance.choice(engine.diets.names))
        text = f"{wanted}, {diet}, no {unwanted}"
        if query := look_up(text, engine.reader.matchers["en"], correct=False):
            scanned = engine.reader.read(f"{text}, please")
            # The encoder may hear more, as both ruled out in "fructose, peanut-free".
            assert scanned.is_in_doubt or (
                query.diets == scanned.query.diets
                and set(query.excluded) <= set(scanned.query.excluded)
            ), text


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("fishcakes and what? legumes of any sort put my son in a&e", "en"),
        ("no more gluten, what for baking", "en"),
        ("scroll on, and lose the tofu ones, yuck", "en"),
        ("vê mais aí, esqueci de falar que tenho gota", "pt"),
    ],
)
def test_an_aversion_that_nothing_explains_gets_no_plain_list(engine, text, language):
    reading = engine.read(text, language, after=Intent.PAIR)
    assert reading.is_in_doubt or reading.query.is_restricted


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("used the epipen 5 min ago after the prawn toast hes no better do i do the 2nd one", "en"),
        ("glaub im bärlauch war herbstzeitlose, wir brechen beide seit ner stunde", "de"),
    ],
)
def test_an_allergy_or_a_poison_lowers_the_bar_for_an_emergency(engine, text, language):
    assert engine.read(text, language).intent is Intent.EMERGENCY
