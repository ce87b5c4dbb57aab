import pytest

from bot.views.locale import Locale
from engine.knowledge.dishes import dish_key
from engine.query import Intent


def names(reading):
    return ", ".join(food.name for food in reading.query.ingredients)


def test_a_suggestion_keeps_its_place(engine):
    assert engine.reader.read("beek, butter", "en", Intent.SWAP).suggested_at == 0


def test_a_dish_is_known_by_the_name_that_it_is_shown_under(engine):
    name = Locale.of(engine, "ru").dish_name("Negroni")
    assert not name.isascii()
    assert engine.reader.read(name).query.dish == dish_key("Negroni")


RECIPE = """Leek and potato soup

Ingredients:
2 leeks
500 g potatoes
1 l chicken stock
salt

Method
1. Fry the leeks in a little butter. Do not brown them.
2. Add the rest, and simmer for 20 minutes."""


def test_a_pasted_recipe_is_its_ingredient_lines(engine):
    reading = engine.reader.read(RECIPE)
    assert (reading.intent, names(reading)) == (Intent.DISH, "leek, potato, chicken stock, salt")
    assert not reading.query.is_restricted and not reading.is_in_doubt
    assert [food.name for food in reading.left_out] == ["butter"]


def test_a_restriction_under_a_pasted_recipe_holds(engine):
    assert engine.reader.read(f"{RECIPE}\nI'm allergic to nuts").query.diets == {"nut-free"}


def test_a_pasted_stock_list_loses_its_headings_and_what_is_gone(engine):
    text = "Fridge: eggs, no onions left\nCupboard: rice, blorf"
    reading = engine.reader.read(text, "en", Intent.PANTRY)
    assert (reading.intent, names(reading)) == (Intent.STOCK, "egg, rice")


@pytest.mark.parametrize(
    ("text", "language", "lean"),
    [("свёкла", "en", "eastern-european"), ("tomate", "es", None), ("brocoli", "en", None)],
)
def test_a_name_in_another_language_leans_to_its_cuisine(engine, text, language, lean):
    assert engine.reader.read(text, language).query.lean == lean


@pytest.mark.parametrize("language", ["en", "fr", "pt"])
def test_a_foods_english_name_wins_over_a_dish_for_anyone(engine, language):
    query = engine.reader.read("apple butter", language, Intent.DRINK).query
    assert ([food.name for food in query.ingredients], query.dish) == (["apple butter"], None)


@pytest.mark.parametrize("fruit", ["cherry", "peach", "plum", "apricot"])
def test_a_fruits_stones_are_not_the_fruit(engine, fruit):
    [food] = engine.reader.read(f"{fruit} stones").query.ingredients
    assert food.role == "hazard"
    assert names(engine.reader.read_line(f"200 g {fruit}, stoned")) == fruit


def test_nothing_leaves_a_pantry_that_was_not_named(engine):
    assert engine.reader.read("cherries, take them out").intent is not Intent.UNSTOCK
    assert engine.reader.read("remove cherries from my pantry").intent is Intent.UNSTOCK
