"""A check's question never hides a part of the thing asked about."""

from random import Random

import pytest


def read(engine, text):
    reading = engine.read(text, "en")
    return reading, engine.standings.of_contents(reading.contents, reading.query).standing


@pytest.mark.parametrize(
    "text",
    [
        "is this gluten free: rice, salt. Not suitable for coeliacs",
        "is ham ok omelette egg free?",
        "is ham omelette egg free?",
        "is this nut free? sugar, nuts, salt",
        "is this nut free? sugar, salt. May contain nuts.",
        "is this dairy free? sugar, salt. Allergy advice: contains milk",
        "is rice with bacon pork free",
        "is soy sauce gluten dairy free",
        "is praline peanut free?",
        "is rusk egg free?",
        "is rosemary with sweet shortcrust egg free",
        "apple cider wheat gluten free?",
        "rice, water, whey, salt. is this ok with a milk allergy?",
    ],
)
def test_what_is_unsuitable_is_warned_of(engine, text):
    assert read(engine, text)[1] in ("contains", "may_contain")


def test_a_label_never_sets_a_diet(engine):
    label = "Ingredients: rice, salt. Suitable for vegans. Not suitable for coeliacs."
    reading, _ = read(engine, f"is this egg free? {label}")
    assert (reading.query.diets, reading.lasting.is_restricted) == ({"egg-free"}, False)


def test_an_allergy_after_a_label_still_counts(engine):
    text = "is this vegan? Ingredients: rice, sesame, salt. My son is allergic to sesame"
    reading, standing = read(engine, text)
    assert (standing, reading.lasting.is_restricted) == ("contains", True)


WORDINGS = (
    "is {plain} with {unfit} {tag} free", "{plain} {unfit} {tag} free?",
    "is this {tag} free: {plain}, {unfit}, salt", "{tag} allergy can i eat {plain} {unfit}",
    "is {plain} {tag} free? it has {unfit}", "allergic to {tag}. {plain}, {unfit}. ok?",
)  # fmt: skip


def test_no_wording_clears_a_food_that_has_the_allergen(engine):
    chance = Random(0)
    foods = [food for food in engine.lexicon.ingredients if engine.corpus.recipes[food.index] > 150]
    plain = [food.name for food in foods if food.contains == frozenset()]
    cleared = []
    for tag in ("egg", "nut", "gluten", "dairy", "soy", "sesame", "peanut", "fish") * 30:
        unfit = chance.choice([food.name for food in foods if tag in (food.contains or ())])
        text = chance.choice(WORDINGS).format(plain=chance.choice(plain), unfit=unfit, tag=tag)
        if engine.read(text, "en").contents and read(engine, text)[1] == "not_found":
            cleared.append(text)
    assert cleared == []


def test_a_way_of_cooking_is_not_taken_for_the_dish_that_shares_its_stem(engine):
    reading = engine.read("чи можна веганам печений гарбуз", "uk")
    assert engine.standings.of_contents(reading.contents, reading.query).standing == "not_found"
