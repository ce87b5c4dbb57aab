import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Course, Query
from engine.knowledge.dishes import dish_key
from tests.engine.queries import query_of, restrictions


def styles(engine, *names, **more):
    return [match.style for match in engine.pairings.drinks(query_of(engine, *names, **more))]


def keys(engine, *names, **more):
    return [style.key for style in styles(engine, *names, **more)]


def foods(engine, *names, **more):
    return [
        match.food.name for match in engine.pairings.foods_for(query_of(engine, *names, **more))
    ]


@pytest.mark.parametrize(
    ("food", "style"),
    [
        ("oyster", "chablis"),
        ("lamb chop", "rioja"),
        ("goat cheese", "sauvignon-blanc"),
        ("Stilton", "ruby-port"),
        ("shiitake", "pinot-noir"),
    ],
)
def test_foods_and_their_kinds_get_the_classics(engine, food, style):
    assert style in keys(engine, food)[:3]


def test_heat_keeps_tannin_away(engine):
    assert any("tannic" in style.traits for style in styles(engine, "beef"))
    hot = styles(engine, "beef", dish_kind="curry", cuisine="thai")
    assert not any("tannic" in style.traits for style in hot)


def test_fruit_is_dessert_alone_but_not_beside_meat(engine):
    assert "sweet" in styles(engine, "apple")[0].traits
    assert not any("sweet" in style.traits for style in styles(engine, "pork", "apple"))
    assert not any("sweet" in s.traits for s in styles(engine, "apple", course=Course.SAVOURY))


def test_a_named_dish_is_matched_by_its_foods_and_cuisine(engine):
    assert styles(engine, dish=dish_key("Tiramisu"))[0].traits & {"sweet", "teatime"}
    assert "red" in styles(engine, dish=dish_key("Coq au vin"))[0].traits


@pytest.mark.parametrize("asked", [{"kind": "beer"}, {}])
def test_a_kind_narrows_but_keeps_a_drink_without_alcohol(engine, asked):
    *beers, last = styles(engine, "salmon", *([] if asked else ["beer"]), **asked)
    assert {style.ingredient.base.name for style in beers} == {"beer"}
    assert last.is_alcohol_free


def test_a_poor_fit_is_not_praised(engine):
    assert (
        engine.pairings.drinks(query_of(engine, "oyster", kind="red wine"))[0].reason == "nearest"
    )


def test_a_kosher_meal_of_meat_gets_no_milk(engine):
    assert "ayran" in keys(engine, "ground lamb", cuisine="turkish", diets=["alcohol-free"])
    assert "ayran" not in keys(
        engine, "ground lamb", cuisine="turkish", diets=["alcohol-free", "kosher"]
    )


def test_nothing_is_advised_for_nothing(engine):
    assert not engine.pairings.drinks(Query())
    assert not keys(engine, "baking powder")


def test_it_works_backwards_for_drinks_alone(engine):
    assert "trout" in foods(engine, "Riesling")
    assert "oyster" in foods(engine, "stout")
    assert "lamb" in foods(engine, "red wine")
    assert "mushroom" in foods(engine, "red wine", diets=["vegan"])
    assert not foods(engine, "fruit")
    assert not foods(engine, "salmon", "white wine")


@given(st.data())
def test_no_drink_or_food_breaks_a_restriction_and_one_has_no_alcohol(engine, data):
    everything = st.sampled_from(engine.lexicon.ingredients)
    drinks = st.sampled_from(list(engine.lexicon.by_name["drink"].with_kinds()))
    query = Query(
        tuple(data.draw(st.lists(everything | drinks, max_size=3))),
        *data.draw(restrictions(engine)),
        cuisine=data.draw(st.none() | st.sampled_from(list(engine.cuisines))),
        dish_kind=data.draw(st.none() | st.sampled_from(list(engine.catalogue.dish_kinds))),
        kind=data.draw(st.none() | drinks),
    )
    allowed = engine.diets.allowance(query).foods
    matches = engine.pairings.drinks(query)
    assert not matches or any(match.style.is_alcohol_free for match in matches)
    advised = [part for match in matches for part in match.style.ingredients]
    advised += [match.food for match in (*matches, *engine.pairings.foods_for(query)) if match.food]
    assert all(allowed[food.index] for food in advised)
