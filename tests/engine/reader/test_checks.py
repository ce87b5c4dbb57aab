"""A check's question never hides a part of the thing asked about."""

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
