import pytest


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("broc", "en", "broccoli"),
        ("brocc", "ru", "broccoli"),
        ("brcoc", "en", "broccoli"),
        ("olive o", "en", "olive oil"),
        ("ceb", "es", "onion"),
        ("abac", "pt", "avocado"),
        ("échal", "fr", "shallot"),
        ("kartof", "de", "potato"),
        ("melanz", "it", "eggplant"),
        ("чесн", "en", "garlic"),
        ("чисн", "ru", "garlic"),
        ("буря", "uk", "beet"),
        ("chicken, lem", "en", "lemon"),
        ("chicken lem", "en", "lemon"),
    ],
)
def test_completion(engine, text, language, expected):
    assert expected in [
        query.ingredients[-1].name for query in engine.completer.complete(text, language)[:3]
    ]


def test_completion_keeps_filters_and_never_turns_an_exclusion_into_an_ingredient(engine):
    [query] = engine.completer.complete("tofu thai", "en")
    assert query.cuisine == "thai"
    for query in engine.completer.complete("tofu no pean", "en"):
        assert (len(query.ingredients), len(query.excluded)) == (1, 1)


def test_a_family_comes_first_once_its_name_is_telling(engine):
    assert engine.completer.complete("chee", "en")[0].ingredients[0].name == "cheese"


@pytest.mark.parametrize("text", ["bitter alm", "dry ic", "death c", "false mor"])
def test_no_hazard_is_offered(engine, text):
    foods = [food for query in engine.completer.complete(text, "en") for food in query.ingredients]
    assert "hazard" not in {food.role for food in foods}


@pytest.mark.parametrize("text", ["rice, allergic to blorf", "rice, allergic to blorf, lem"])
def test_text_in_doubt_is_never_completed_into_a_list(engine, text):
    assert engine.reader.read(text).is_in_doubt
    assert engine.completer.complete(text, "en") == []


def test_a_dish_comes_first_when_the_text_is_its_name(engine):
    assert engine.completer.complete("carbonara", "en")[0].dish


@pytest.mark.parametrize(
    ("text", "is_name"),
    [
        ("black pe", True),
        ("black pepper", True),
        ("sun-dried tom", True),
        ("peanut but", True),
        ("chicken no", False),  # though noodle soup starts so
        ("rice -vin", False),
        ("tomato basil", False),
        ("nut free", False),
        ("what goes with lam", False),
    ],
)
def test_only_the_start_of_a_name_needs_no_reading(engine, text, is_name):
    assert engine.completer.is_only_a_name(text, "en") is is_name
