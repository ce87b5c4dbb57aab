import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import LimitError, TooLongError, TooManyIngredientsError
from engine.query import Intent
from engine.reader.intents import TRAITS, Gives


def read(engine, text, language="en"):
    return ", ".join(i.name for i in engine.reader.read(text, language).query.ingredients)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # Typos
        ("tumeric", "turmeric"),
        ("zookeeni", "zucchini"),
        ("garlci", "garlic"),
        ("peanut buter", "peanut butter"),
        ("cucmubers", "cucumber"),
        ("blackberies", "blackberry"),
        ("sour creme", "sour cream"),
        ("sweat potato", "sweet potato"),
        ("egg plant", "eggplant"),
        ("oliveoil", "olive oil"),
        ("mozarrella", "mozzarella"),
        ("prk belly", "pork belly"),
        ("cream of mushrom soup", "cream of mushroom soup"),
        # Forms
        ("TOMATOES", "tomato"),
        ("jalapeno", "jalapeño"),
        ("goat’s cheese", "goat cheese"),
        ("bell_pepper", "bell pepper"),
        ("🧄🍋", "garlic, lemon"),
        ("Sugar, brown", "brown sugar"),
        ("Oil, olive", "olive oil"),
        ("Cheese, cheddar", "cheddar"),
        ("salt, garlic", "salt, garlic"),
        # Regional names
        ("aubergine", "eggplant"),
        ("courgettes", "zucchini"),
        ("jeera", "cumin"),
        ("evoo", "olive oil"),
        # Recipe lines and questions
        ("2 ripe Hass avocados", "avocado"),
        ("3 cloves minced garlic", "garlic"),
        ("4 whole cloves", "clove"),
        ("1 (8 oz) package light cream cheese, softened", "cream cheese"),
        ("2 cups chicken or vegetable stock", "chicken stock"),
        ("2 halibut steaks", "halibut"),
        ("1 melon, rind and seeds discarded", "melon"),
        ("2 yolks, whisked with 1 tsp milk", "egg yolk"),
        ("1 tin sardines in olive oil", "sardine"),
        ("what goes with lamb?", "lamb"),
        # Several
        ("chicken, lemon and garlic", "chicken, lemon, garlic"),
        ("fig + honey with thyme", "fig, honey, thyme"),
        ("leek potato cream", "leek, potato, cream"),
        ("half & half & leeks", "half-and-half, leek"),
        ("half and half and cream of tartar", "half-and-half, cream of tartar"),
        ("- 2 eggs\n- 100 g butter, soft\n- 1 lemon", "egg, butter, lemon"),
        ("2 eggs 1 cup milk", "egg, milk"),
        # A whole name beats a word in it
        ("pineapple", "pineapple"),
        ("water chestnut", "water chestnut"),
        ("thai basil", "Thai basil"),
        ("2 bitter almonds, chopped", "bitter almond"),
        ("1 lb short rib, rinsed well please", "short rib"),
        ("1 white chocolate bar", "white chocolate"),
        ("semolina wheat flour", "semolina"),
        ("agave or maple syrup", "agave syrup"),
        # An unknown word that restricts nothing
        ("lamb moldovan", "lamb"),
        ("lamb xyzzy", "lamb"),
        # Other languages, whatever the user's
        ("свёкла", "beet"),
        ("свекла", "beet"),
        ("200 г чеснока", "garlic"),
        ("3 зубчики часнику", "garlic"),
        ("Zwiebeln", "onion"),
        ("2 gousses d'ail", "garlic"),
        ("maçã", "apple"),
        ("масло оливковое", "olive oil"),
    ],
)
def test_text_is_read_as_meant(engine, text, expected):
    assert read(engine, text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "laptop",
        "kitten",
        "pear tree",
        "rubber duck",
        "acorn milk",
        "meet me at the bank",
        "💻💻",
        "bitter almnd",
    ],
)
def test_what_is_no_known_food_is_never_accepted(engine, text):
    reading = engine.reader.read(text)
    is_declined = TRAITS[reading.intent].gives is Gives.REFUSAL
    assert is_declined or (reading.unknown and not reading.query.ingredients)


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("2 cuill. à café de cannelle", "fr", "cinnamon"),
        ("1 xícara (chá) de leite", "pt", "milk"),
        ("3 tsps cumin", "en", "cumin"),
        ("sardinas en aceite de oliva", "es", "sardine"),
        ("скумбрия в масле", "ru", "mackerel"),
        ("tonno in olio d'oliva", "it", "tuna"),
        ("brie au lait cru", "fr", "brie"),
        ("harina integral de espelta", "es", "spelt flour"),
        ("chips de coco tostadas", "es", "coconut"),
        ("pâtés", "fr", "pâté"),
        ("pâtes", "fr", "pasta"),
        ("сметану", "ru", "sour cream"),
        ("шинку", "uk", "ham"),
        ("Tomaten 45% - Zwiebeln 12% - Salz", "de", "tomato, onion, salt"),
    ],
)
def test_units_packing_and_forms_give_no_wrong_food(engine, text, language, expected):
    for reading in (engine.reader.read(text, language), engine.reader.read_line(text, language)):
        assert ", ".join(food.name for food in reading.query.ingredients) == expected
        assert reading.unknown == ()


def test_a_recipe_line_keeps_what_it_only_mentions(engine):
    line = engine.reader.read_line("2 cups oats without raisins, or granola")
    assert [food.name for food in line.query.ingredients] == ["oats"]
    assert {food.name for food in line.left_out} == {"raisin", "granola"}


@pytest.mark.parametrize(
    ("title", "language", "foods", "kind"),
    [
        ("Leek and potato soup", "en", ["leek", "potato"], "soup"),
        ("Sweet potato pie", "en", ["sweet potato"], "pie"),
        ("Grilled chicken salad with mint", "en", ["chicken", "mint"], "salad"),
        ("Kürbissuppe mit Ingwer", "de", ["pumpkin", "ginger"], "soup"),
    ],
)
def test_a_title_gives_its_foods_and_kind(engine, title, language, foods, kind):
    found = engine.reader.read_title(title, language)
    assert ([food.name for food in found.foods], found.dish_kind) == (foods, kind)
    assert found.course is None


@pytest.mark.parametrize(
    ("lines", "expected"),
    [(["2 cebollas", "sal"], "es"), (["2 яйця", "борошно"], "uk"), (["tofu"], "en"), ([], "en")],
)
def test_the_language_of_lines(engine, lines, expected):
    assert engine.reader.best_language(lines) == expected


def test_a_short_word_between_foods_gets_a_question(engine):
    reading = engine.reader.read("beek")
    assert not reading.query.ingredients
    assert {"beef", "beet"} <= {guess.name for guess in reading.suggestions}


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("salsa", "pt", "parsley"),
        ("salsa", "en", "salsa"),
        ("raisins", "fr", "grape"),
        ("raisins", "en", "raisin"),
        ("pain", "fr", "bread"),
        ("pain", "en", ""),
        ("burro", "en", "butter"),
        ("pero", "es", ""),
    ],
)
def test_the_users_language_settles_a_shared_word(engine, text, language, expected):
    assert read(engine, text, language) == expected


@pytest.mark.parametrize(
    ("text", "excluded", "diets", "cuisine"),
    [
        ("tofu thai vegan no peanuts", ["peanut"], {"vegan"}, "thai"),
        ("tofu without dairy or eggs", ["egg"], {"dairy-free"}, None),
        ("tofu, no nuts, okra and leeks", ["okra", "leek"], {"nut-free"}, None),
        ("tofu tomato-free", ["tomato"], set(), None),
        ("no okra, tofu", ["okra"], set(), None),
        ("tofu (vegn, no peanutts)", ["peanut"], {"vegan"}, None),
        ("tofu, no pork, okra or leeks", ["okra", "leek"], {"no-pork"}, None),
        ("tofu sin gluten ni apio", [], {"gluten-free", "celery-free"}, None),
        ("тофу без глютена и моркови", ["carrot"], {"gluten-free"}, None),
        ("tofu no peanut butter", ["peanut butter"], set(), None),
    ],
)
def test_filters_in_plain_words(engine, text, excluded, diets, cuisine):
    query = engine.reader.read(text).query
    assert [i.name for i in query.ingredients] == ["tofu"]
    assert ([i.name for i in query.excluded], query.diets, query.cuisine) == (
        excluded,
        diets,
        cuisine,
    )


def test_every_filter_is_read_in_every_language(engine):
    for code, book in engine.reader.books.items():
        tofu = book.name(engine.lexicon.by_name["tofu"])
        for diet in engine.diets.names:
            assert engine.reader.read(f"{tofu}, {book.label('diet', diet)}", code).query.diets == {
                diet
            }
        for cuisine in engine.cuisines:
            assert (
                engine.reader.read(f"{tofu}, {book.label('cuisine', cuisine)}", code).query.cuisine
                == cuisine
            )


def test_limits(engine):
    spices = [i.name for i in engine.lexicon.ingredients if i.role == "spice" and i.base is i]
    with pytest.raises(TooManyIngredientsError):
        engine.reader.read(", no ".join([", ".join(spices[:15]), *spices[15:21]]))
    everything = [i.name for i in engine.lexicon.ingredients if i.base is i and not i.is_group]
    for intent in (Intent.COOK, Intent.PANTRY):
        assert engine.reader.read(", ".join(spices[:30]), "en", intent).query.size == 30
        with pytest.raises(TooManyIngredientsError, match="200"):
            engine.reader.read(", ".join(everything[:260]), "en", intent)
    with pytest.raises(TooLongError):
        engine.reader.read("x" * 4097)


def test_every_name_resolves_to_itself(engine):
    wrong = [
        (code, name)
        for code, book in engine.reader.books.items()
        for name, ingredient in book.names()
        if engine.reader.read(name, code, Intent.PAIR).query.ingredients != (ingredient,)
        and name != "veggie"  # alone, it is the diet
    ]
    assert wrong == []


@settings(max_examples=300)
@given(st.data())
def test_case_and_spacing_change_nothing(engine, data):
    book = data.draw(st.sampled_from(list(engine.reader.books.values())))
    ingredient = data.draw(st.sampled_from(engine.lexicon.ingredients))
    recased = data.draw(st.sampled_from([str.upper, str.lower, str.title, str.swapcase]))(
        book.name(ingredient)
    )
    gap = data.draw(st.sampled_from([" ", "   ", "\t", "_", "\u00a0", " - "]))
    text = f" {recased.replace(' ', gap)}  "
    assert engine.reader.read(text, book.code).query.ingredients == (ingredient,)


PIECES = [
    "no",
    "or",
    "and",
    "with",
    "free",
    ",",
    ".",
    "(",
    ")",
    "\n",
    "2",
    "cups",
    "oil",
    "cloves",
    "leek",
    "lemmon",
    "thai",
    "vegan",
    "xyzzy",
    "sauce",
    "без",
    "🥦",
    "pain",
    "for",
    "removed",
    "creme",
    "\u037a",
    *["soup", "negroni", "off", "allergy", "-", "0", "1/0", "½", "?", ":", "gluten", "herbs"],
    *["instead of", "\n2 eggs", "sweet", "no pork", "nussfrei", "which", "\ud800"],
]


@settings(max_examples=400)
@given(
    st.text(max_size=60) | st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join),
    st.sampled_from(["en", "fr", "de", "ru"]),
    st.sampled_from(Intent),
)
def test_no_text_crashes_the_reader(engine, text, language, expected):
    try:
        engine.reader.read(text, language, expected)
        engine.reader.read_line(text, language)
        engine.reader.read_title(text, language)
        queries = [
            engine.reader.read(text, language).query,
            *engine.completer.complete(text, language),
        ]
    except LimitError:
        return
    assert all(query.size <= 20 for query in queries)
    assert all(query.ingredients or query.dish for query in queries[1:])


def test_a_cuisine_is_read_by_the_name_that_is_shown_for_it(engine):
    for language, book in engine.reader.books.items():
        for cuisine in engine.cuisines:
            reading = engine.read(book.label("cuisine", cuisine), language, Intent.CUISINE)
            assert (reading.query.cuisine, reading.unknown) == (cuisine, ())


@pytest.mark.parametrize("name", ["doughnut", "meatball", "sorbet"])
def test_one_food_after_pantry_is_never_taken_out(engine, name):
    for language in engine.reader.books:
        reading = engine.read(name, language, Intent.PANTRY)
        assert (reading.intent, len(reading.query.ingredients)) == (Intent.STOCK, 1)


def test_a_list_in_another_language_is_read_whatever_came_before(engine):
    for after in (None, Intent.DIET, Intent.SWAP):
        reading = engine.read("MSG, kosher, no flying fish", "uk", after=after)
        assert (reading.intent, len(reading.query.ingredients)) == (Intent.PAIR, 1)


def test_a_misspelt_poison_is_not_a_cuisine_and_a_food(engine):
    foods = engine.read("Japaese star anise", "en").query.ingredients
    assert "star anise" not in [food.name for food in foods]
