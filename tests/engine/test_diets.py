import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.answering import answer
from bot.core.request import Action, Request, Step
from bot.core.saved import Restrictions
from bot.views.charts import chart
from bot.views.inline import article
from bot.views.locale import Locale
from bot.views.lookups import lookup
from engine.query import Query

# Written out here, so that a slip in the data file cannot hide in the test too.
MEAT, SEA = {"meat", "pork", "rennet"}, {"fish", "shellfish"}
FORBIDDEN = {
    "vegan": MEAT | SEA | {"dairy", "egg", "honey"},
    "vegetarian": MEAT | SEA,
    "pescatarian": MEAT,
    "nut-free": {"nut", "peanut"},
    "no-pork": {"pork"},
    **{
        f"{tag}-free": {tag}
        for tag in (
            "gluten",
            "dairy",
            "egg",
            "peanut",
            "soy",
            "sesame",
            "fish",
            "shellfish",
            "alcohol",
        )
    },
}


def allowed(engine, text):
    mask = engine.diets.allowed(engine.reader.read(f"rice {text}").query)
    return {ingredient.name for ingredient in engine.lexicon.ingredients if mask[ingredient.index]}


@pytest.mark.parametrize(
    ("text", "hidden", "shown"),
    [
        (
            "gluten-free",
            {"soy sauce", "beer", "seitan"},
            {"buckwheat", "tamari", "glutinous rice flour"},
        ),
        (
            "vegetarian",
            {"Worcestershire sauce", "gelatin", "stock"},
            {"vegetable stock", "oyster mushroom"},
        ),
        (
            "nut-free",
            {"pesto", "marzipan", "peanut"},
            {"nutmeg", "coconut", "butternut squash", "water chestnut"},
        ),
        ("without dairy", {"pesto", "ghee"}, {"coconut milk", "peanut butter", "cream of tartar"}),
        ("no eggs", {"mayonnaise", "quail egg", "brioche"}, {"eggplant"}),
        ("no peanuts", {"peanut butter", "peanut sauce", "peanut oil"}, {"almond", "pea"}),
        ("no tomato", {"cherry tomato", "ketchup", "marinara sauce"}, {"tomatillo"}),
        ("no cheese", {"cheddar", "pesto"}, {"butter"}),
    ],
)
def test_filters_go_by_what_a_food_holds(engine, text, hidden, shown):
    found = allowed(engine, text)
    assert hidden | shown <= engine.lexicon.by_name.keys()
    assert (hidden & found, shown - found) == (set(), set())


def test_diets_nest(engine):
    assert set(engine.diets.names) == set(FORBIDDEN)
    for narrow, wide in [
        ("vegan", "vegetarian"),
        ("vegan", "dairy-free"),
        ("vegan", "egg-free"),
        ("vegetarian", "pescatarian"),
        ("vegetarian", "fish-free"),
        ("vegetarian", "shellfish-free"),
        ("pescatarian", "no-pork"),
        ("nut-free", "peanut-free"),
    ]:
        assert allowed(engine, narrow) < allowed(engine, wide)


@pytest.mark.parametrize("diet", FORBIDDEN)
@settings(max_examples=25)
@given(data=st.data())
def test_no_surface_proposes_a_forbidden_food(engine, diet, data):
    def is_forbidden(ingredient):
        return ingredient.contains is None or bool(ingredient.contains & FORBIDDEN[diet])

    # Those that the diet forbids have the most forbidden partners and relatives.
    everything = engine.lexicon.ingredients
    foods = st.sampled_from(everything) | st.sampled_from(list(filter(is_forbidden, everything)))
    cuisine = data.draw(st.sampled_from([None, None, "thai", "french"]))
    query = Query(
        tuple(data.draw(st.lists(foods, min_size=1, max_size=2, unique=True))), cuisine=cuisine
    )
    locale, saved = Locale(engine, "en"), frozenset({diet})
    for action in (Action.PAIR, Action.SURPRISE, Action.SWAP, Action.CHART):
        result = answer(engine, Request(action, query), Restrictions(saved))
        linked = [entry.via.name for entry in result.entries if entry.via]
        listed = re.findall(r"(?m)^\d+\. (.+?): ", lookup(result, locale).plain())
        previewed = article(result, locale).preview.split(", ") if result.entries else []
        assert len(listed) == 10 or action in (Action.SWAP, Action.SURPRISE)
        for name in (*linked, *listed, *previewed, *chart(result, locale).names):
            assert not is_forbidden(engine.reader.read(name).query.ingredients[0])


@pytest.mark.parametrize("diet", FORBIDDEN)
def test_example_dishes_suit_the_diet(engine, diet):
    dishes = {
        page.removeprefix("Cookbook:"): [*used, *more]
        for page, used, more, is_clear in engine.model.json("dishes")
        if is_clear
    }
    shown = []
    for pair in (
        "onion, garlic",
        "lemon, sugar",
        "rice, ginger",
        "chocolate, vanilla",
        "tomato, basil",
    ):
        first, second = engine.reader.read(pair).query.ingredients
        request = Request(Action.PAIR, Query((first,)), step=Step.WHY, partner=second)
        shown += answer(engine, request, frozenset({diet})).evidence.dishes
    assert len(shown) >= 5
    for dish in shown:
        for number in dishes[dish.title]:
            assert not engine.lexicon.by_id[number].contains & FORBIDDEN[diet]


def test_a_dish_that_was_not_wholly_understood_shows_only_without_a_filter(engine):
    unclear = {page for page, *_, is_clear in engine.model.json("dishes") if not is_clear}

    def shown(text):
        query = engine.reader.read(text).query
        dishes = engine.why(query, engine.lexicon.by_name["mint"]).dishes
        return {f"Cookbook:{dish.title}" for dish in dishes}

    assert shown("lamb") & unclear
    assert not (shown("lamb, sesame-free") | shown("lamb, no kiwi")) & unclear


def test_a_filter_hides_only_what_it_must(engine):
    for diet, tags in FORBIDDEN.items():
        foods = [i for i in engine.lexicon.ingredients if not i.is_group]
        expected = {i.name for i in foods if not i.contains & tags}
        assert allowed(engine, diet) & {i.name for i in foods} == expected
