import pytest

import data
from engine import Engine, Intent
from engine.build.own.extend import extend
from engine.model import Model

PIE, STEW = "Grandma's leek & cheese pie", "Monday"
RECIPES = f"""title,ingredients
{PIE},leek; cheddar; flour
{STEW},lamb; carrot
Moussaka,lentil; eggplant
Chicken,chicken; lemon
Щи от Веры,cabbage; beef
Supper 7,cod; pea
Supper 17,cod; leek
"""


@pytest.fixture(scope="module")
def kitchen(tmp_path_factory, engine):
    path = tmp_path_factory.mktemp("recipes") / "ours.csv"
    path.write_text(RECIPES, encoding="utf-8")
    extension = extend(Model.load(data.MODEL), [], [path], path.parent, lambda _: None)
    return Engine(extension.model, earlier=engine)


@pytest.mark.parametrize(
    ("text", "command", "title", "intent"),
    [
        ("grandmas leek and cheese pie", Intent.DISH, PIE, Intent.DISH),
        ("grandmas leak and chese pie", Intent.DISH, PIE, Intent.DISH),
        (f"is {PIE} vegan?", None, PIE, Intent.CHECK),
        (f"what to drink with {PIE}", None, PIE, Intent.DRINK),
        ("monday", Intent.DRINK, STEW, Intent.DRINK),
        ("щи от веры", None, "Щи от Веры", Intent.DISH),
        ("supper 17", Intent.DISH, "Supper 17", Intent.DISH),
    ],
)
def test_a_question_about_a_dish_finds_an_own_recipe(kitchen, text, command, title, intent):
    reading = kitchen.read(text, "en", command)
    assert (kitchen.dishes.find(reading.query.dish).title, reading.intent) == (title, intent)
    assert not (reading.query.ingredients or reading.unknown)


def test_an_own_recipe_goes_before_a_classic_of_its_name(kitchen):
    dish = kitchen.dishes.find(kitchen.read("moussaka", "en", Intent.DISH).query.dish)
    assert [food.name for food in dish.ingredients] == ["lentil", "eggplant"]


def test_restrictions_beside_a_title_hold(kitchen):
    query = kitchen.read(f"{PIE}, vegan, without carrot", "en", Intent.DISH).query
    assert kitchen.dishes.find(query.dish).title == PIE
    assert (query.diets, [food.name for food in query.excluded]) == ({"vegan"}, ["carrot"])


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("chicken", None),
        ("what goes with lamb on monday", None),
        ("chicken tikka masala", Intent.DISH),
        ("chicken, leek, cream", Intent.DISH),
        ("what to drink with chicken", None),
        ("is chicken halal?", None),
    ],
)
def test_a_title_takes_over_no_other_question(kitchen, engine, text, command):
    assert kitchen.read(text, "en", command) == engine.read(text, "en", command)
