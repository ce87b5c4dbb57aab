import pytest

from engine.knowledge.dishes import dish_key
from engine.query import Amount, Course, Intent


def names(reading):
    return ", ".join(food.name for food in reading.query.ingredients)


@pytest.mark.parametrize(
    ("text", "intent", "foods"),
    [
        ("what goes with lamb?", Intent.PAIR, "lamb"),
        ("I'm out of buttermilk, what can I use?", Intent.SWAP, "buttermilk"),
        ("out of buttermilk", Intent.SWAP, "buttermilk"),
        ("чем заменить яйца", Intent.SWAP, "egg"),
        ("can I use yogurt instead of sour cream", Intent.SWAP, "sour cream, yogurt"),
        ("what can I use instead of butter with chicken", Intent.SWAP, "butter"),
        ("is fried rice egg free", Intent.CHECK, ""),
        ("is lasagne vegetarian", Intent.CHECK, ""),
        ("is fish and chips gluten free", Intent.CHECK, ""),
        ("is pineapple good with pork?", Intent.WHY, "pineapple, pork"),
        ("what can I cook with eggs, rice and half a cabbage?", Intent.COOK, "egg, rice, cabbage"),
        ("what to eat with riesling", Intent.DRINK, "Riesling"),
        ("something unusual with carrots", Intent.SURPRISE, "carrot"),
        ("is pesto nut free?", Intent.CHECK, "pesto"),
        ("and mint", Intent.ADD, "mint"),
        ("more", Intent.MORE, ""),
        ("hi", Intent.HELLO, ""),
        ("спасибо", Intent.THANKS, ""),
        ("look https://example.com/soup", Intent.LINK, ""),
    ],
)
def test_plain_words_reach_every_feature(engine, text, intent, foods):
    reading = engine.reader.read(text)
    assert (reading.intent, names(reading), reading.is_in_doubt) == (intent, foods, False)


@pytest.mark.parametrize(
    ("text", "intent", "foods", "kind"),
    [
        ("which herbs go with lamb", Intent.PAIR, "lamb", "herb"),
        ("a protein for kale", Intent.PAIR, "kale", "protein"),
        ("what wine with salmon?", Intent.DRINK, "salmon", "wine"),
        ("what goes with cheese", Intent.PAIR, "cheese", None),
        ("cheese and pear", Intent.PAIR, "cheese, pear", None),
    ],
)
def test_a_kind_asked_for_is_no_ingredient(engine, text, intent, foods, kind):
    reading = engine.reader.read(text)
    assert (reading.intent, names(reading)) == (intent, foods)
    assert reading.query.kind is engine.lexicon.by_name.get(kind)


@pytest.mark.parametrize(
    ("text", "foods", "course", "dish_kind", "season"),
    [
        ("pumpkin soup", "pumpkin", None, "soup", None),
        ("Kürbissuppe", "pumpkin", None, "soup", None),
        ("pizza with pear", "pear", None, "pizza", None),
        ("ice cream", "ice cream", None, None, None),
        ("strawberry savoury", "strawberry", Course.SAVOURY, None, None),
        ("sweet potato", "sweet potato", None, None, None),
        ("farine beurre sucre", "flour, butter, sugar", None, None, None),
        ("lamb in season", "lamb", None, None, "now"),
        ("sweet", "", Course.SWEET, None, None),
        ("autumn", "", None, None, "autumn"),
    ],
)
def test_contexts(engine, text, foods, course, dish_kind, season):
    reading = engine.reader.read(text)
    query = reading.query
    assert (reading.intent, names(reading)) == (Intent.PAIR, foods)
    assert (query.course, query.dish_kind, query.season) == (course, dish_kind, season)


@pytest.mark.parametrize(
    ("text", "foods", "amount", "purpose"),
    [
        ("how much oil for 100 g butter", "butter, vegetable oil", Amount(100, "g"), None),
        ("1 1/2 cups buttermilk", "buttermilk", Amount(1.5, "cup"), None),
        ("1½ tsp baking powder", "baking powder", Amount(1.5, "tsp"), None),
        ("half a cup of honey", "honey", Amount(0.5, "cup"), None),
        ("2 eggs to bind", "egg", Amount(2, "piece"), "binding"),
        ("butter for baking", "butter", None, "baking"),
    ],
)
def test_a_swap_has_an_order_an_amount_and_a_purpose(engine, text, foods, amount, purpose):
    reading = engine.reader.read(text, "en", Intent.SWAP)
    assert (names(reading), reading.query.amount, reading.query.purpose) == (foods, amount, purpose)


def test_a_suggestion_keeps_its_place(engine):
    assert engine.reader.read("beek, butter", "en", Intent.SWAP).suggested_at == 0


@pytest.mark.parametrize(
    ("text", "expected", "title"),
    [
        ("negroni", None, "Negroni"),
        ("negorni", None, "Negroni"),
        ("carbonara", None, "Spaghetti carbonara"),
        ("what is in tiramisu", None, "Tiramisu"),
        ("greek salad", None, "Greek salad"),
        ("hummus", Intent.DISH, "Hummus"),
    ],
)
def test_dishes_by_name(engine, text, expected, title):
    reading = engine.reader.read(text, "en", expected)
    assert (reading.intent, names(reading)) == (Intent.DISH, "")
    assert reading.query.dish == dish_key(title)


def test_a_dish_is_known_by_the_name_that_it_is_shown_under(engine):
    name = engine.reader.dish_name("Negroni", "ru")
    assert not name.isascii()
    assert engine.reader.read(name).query.dish == dish_key("Negroni")


@pytest.mark.parametrize("text", ["hummus", "melon and prosciutto", "lamb with mint"])
def test_foods_stay_foods_though_a_dish_has_their_name(engine, text):
    reading = engine.reader.read(text)
    assert (reading.intent, reading.query.dish) == (Intent.PAIR, None)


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


@pytest.mark.parametrize(
    ("text", "intent", "foods"),
    [
        ("eggs, rice", Intent.STOCK, "egg, rice"),
        ("savory, thyme", Intent.STOCK, "savory, thyme"),
        ("Fridge: eggs, no onions left\nCupboard: rice, blorf", Intent.STOCK, "egg, rice"),
        ("remove milk", Intent.UNSTOCK, "milk"),
        ("-milk", Intent.UNSTOCK, "milk"),
        ("clear", Intent.UNSTOCK, ""),
        ("remove xyzzy", Intent.PANTRY, ""),  # it must not empty the pantry
    ],
)
def test_after_the_pantry_command(engine, text, intent, foods):
    reading = engine.reader.read(text, "en", Intent.PANTRY)
    assert (reading.intent, names(reading)) == (intent, foods)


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


@pytest.mark.parametrize(
    ("text", "language", "food"),
    [
        ("cherries, stones removed", "en", "cherry"),
        ("tomatoes, skins and seeds removed", "en", "tomato"),
        ("plums with the stones taken out", "en", "plum"),
        ("Kirschen, Kerne entfernt", "de", "cherry"),
    ],
)
def test_a_part_that_is_removed_only_prepares_the_food(engine, text, language, food):
    reading = engine.reader.read(text, language)
    assert (reading.intent, names(reading), reading.is_in_doubt) == (Intent.PAIR, food, False)
    assert not reading.query.is_restricted and not reading.unknown


@pytest.mark.parametrize(
    ("text", "language", "food", "purpose"),
    [
        ("no cornflour in the house, need to thicken gravy", "en", "cornstarch", "thickening"),
        ("no eggs, need to bind burgers", "en", "egg", "binding"),
        ("there's no yeast in the cupboard", "en", "yeast", None),
        ("no buttermilk at home, making pancakes", "en", "buttermilk", None),
        ("pas de maïzena à la maison, je dois épaissir la sauce", "fr", "cornstarch", "thickening"),
        ("keine Speisestärke im Haus, muss die Soße binden", "de", "cornstarch", "binding"),
        ("дома нет крахмала, надо загустить соус", "ru", "starch", "thickening"),
    ],
)
def test_a_food_that_is_lacking_asks_for_stand_ins(engine, text, language, food, purpose):
    reading = engine.reader.read(text, language)
    assert (reading.intent, names(reading), reading.query.purpose) == (Intent.SWAP, food, purpose)
    assert not reading.is_in_doubt and not reading.query.is_restricted
