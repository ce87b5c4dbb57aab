"""Scaling, rounding, stand-ins and shopping lists."""

import random

import pytest

from engine import Amount, Portion, Query
from engine.knowledge.dishes import dish_key
from engine.ranking.cooking.servings import Item, Serving


def portion(engine, name, value, unit, state=None):
    return Portion(engine.lexicon.by_name[name], Amount(value, unit), state)


@pytest.mark.parametrize(
    ("name", "exact", "metric", "in_cups"),
    [
        ("flour", (187.5, "g"), (190, "g"), (1.5, "cup")),
        ("milk", (1125, "ml"), (1.15, "l"), (4 + 2 / 3, "cup")),
        ("ground beef", (450, "g"), (450, "g"), (1, "lb")),
        ("butter", (30, "g"), (30, "g"), (2, "tbsp")),
        ("cumin", (3, "tsp"), (1, "tbsp"), (1, "tbsp")),
        ("cumin", (0.125, "tsp"), (0.125, "tsp"), (0.125, "tsp")),
        ("olive oil", (0.5, "tbsp"), (1.5, "tsp"), (1.5, "tsp")),
        ("olive oil", (12, "tbsp"), (180, "ml"), (0.75, "cup")),
        ("egg", (1.5, "piece"), (2, "piece"), (2, "piece")),
        ("onion", (1.5, "piece"), (1.5, "piece"), (1.5, "piece")),
        ("garlic", (0.25, "clove"), (1, "clove"), (1, "clove")),
    ],
)
def test_an_amount_is_rounded_as_a_cook_would(engine, name, exact, metric, in_cups):
    for expected, is_in_cups in ((metric, False), (in_cups, True)):
        value, unit = engine.cooking.rounded(
            portion(engine, name, *exact), in_cups=is_in_cups
        ).amount
        assert (value, unit) == (pytest.approx(expected[0]), expected[1])


def test_a_drink_is_measured_in_ounces(engine):
    gin = portion(engine, "gin", 45, "ml")
    assert engine.cooking.rounded(gin, in_cups=True, is_drink=True).amount == (1.5, "floz")


def test_a_shopping_list_adds_up_and_leaves_out_staples_and_the_pantry(engine):
    dish = engine.dishes[0]
    lines = [
        [
            ("onion", 1, "piece"),
            ("milk", 200, "ml"),
            ("salt", 1, "tsp"),
            ("lemon", 2, "tbsp", "juice"),
        ],
        [("onion", 0.5, "piece"), ("milk", 2, "tbsp"), ("cheddar", 50, "g"), ("lemon", 1, "piece")],
    ]
    servings = [Serving(dish, 4, tuple(Item(portion(engine, *p)) for p in each)) for each in lines]
    assert engine.cooking.shopping_list(servings, [engine.lexicon.by_name["cheddar"]]) == [
        portion(engine, "onion", 2, "piece"),
        portion(engine, "milk", 230, "ml"),
        portion(engine, "lemon", 2, "piece"),
    ]


def test_a_stand_in_takes_the_scaled_amount(engine):
    dish = engine.dishes.find(dish_key("Mashed potatoes"))
    doubled = Query(diets=frozenset({"dairy-free"}), serves=2 * dish.recipe.serves)
    [milk] = [part for part in dish.recipe.portions if part.food.name == "milk"]
    [item] = [i for i in engine.cooking.serving(dish, doubled).items if i.replaces is milk.food]
    assert item.portion.amount == (2 * milk.amount.value, "ml")


def test_no_recipe_or_shopping_list_breaks_a_restriction(engine):
    chance, cooking = random.Random(0), engine.cooking
    dishes = [engine.dishes[row] for row in engine.dishes.recipes]
    replaced = 0
    for trial in range(600):
        dish = chance.choice(dishes)
        diets = ["kosher"] if trial % 5 == 0 else chance.sample(engine.diets.names, 2)
        excluded = (chance.choice(chance.choice((dish, *dishes[:1])).ingredients),)
        query = Query(excluded=excluded, diets=frozenset(diets), serves=chance.randint(1, 12))
        serving = cooking.serving(dish, query)
        eaten = [item.portion for item in serving.items if not item.is_ruled_out]
        for portions in (eaten, cooking.shopping_list([serving])):
            assert not engine.diets.conflicts([p.food for p in portions], query), dish.title
            for part in portions:
                amount = cooking.rounded(part, in_cups=trial % 2 == 0).amount
                assert amount is None or amount.value > 0
        replaced += any(item.replaces for item in serving.items)
    assert replaced > 100
