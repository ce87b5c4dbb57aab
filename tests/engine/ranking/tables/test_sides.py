import pytest
from hypothesis import given
from hypothesis import strategies as st

import data
from engine import Query
from engine.build.accompaniments import add_accompaniments
from engine.build.draft import Draft
from engine.build.recipes.recipe import Recipe
from engine.knowledge.dishes import dish_key
from engine.knowledge.sides import FOLDER, Accompaniments, SideTable
from engine.knowledge.tables import read_table
from engine.ranking.tables.sides import ANSWERS
from engine.reader.words.tables import WordTables
from tests.engine.queries import query_of, restrictions
from tests.forbidden import FORBIDDEN


def sides(engine, *names, dish=None, count=5, **more):
    found = engine.tables.sides(
        query_of(engine, *names, dish=dish and dish_key(dish), **more), count
    )
    return [entry.side.dish.title for entry in found.entries]


@pytest.mark.parametrize(
    ("dish", "wanted", "unwanted"),
    [
        ("Lasagne alla bolognese", {"Green salad", "Garlic bread"}, {"Steamed rice"}),
        ("Feijoada", {"Steamed rice", "Farofa", "Couve à mineira"}, {"Mashed potatoes"}),
        ("Borscht", {"Sour cream", "Rye bread"}, {"Garlic bread"}),
        ("Fish and chips", {"Mushy peas", "Tartar sauce"}, {"French fries"}),
        ("Carrot cake", {"Cream cheese frosting"}, {"Green salad"}),
        ("Maeuntang", {"Steamed rice", "Kimchi"}, {"Mashed potatoes"}),  # by its cuisine alone
        ("Mashed potatoes", {"Meatloaf"}, {"Boiled potatoes"}),
    ],
)
def test_a_dish_gets_what_is_served_with_it(engine, dish, wanted, unwanted):
    found = set(sides(engine, dish=dish, count=5))
    assert wanted <= found
    assert not unwanted & found


def test_plain_foods_follow_the_askers_cuisine(engine):
    assert "Boiled buckwheat" not in sides(engine, "chicken")
    assert "Boiled buckwheat" in sides(engine, "chicken", lean="eastern-european")
    assert sides(engine, "chicken", cuisine="chinese")[0] == "Steamed rice"


def test_a_kind_or_a_quality_narrows(engine):
    sauces = sides(engine, "steak", kind="condiment", count=3)
    assert sauces == sides(engine, "steak", dish_kind="sauce", count=3)
    assert "Peppercorn sauce" in sauces
    assert all(
        "otatoes" in t or "fries" in t for t in sides(engine, "steak", kind="potato", count=3)
    )
    assert "Mashed potatoes" not in sides(engine, "pork", more="sour")


def test_a_reason_answers_the_dish(engine):
    found = engine.tables.sides(Query(dish=dish_key("Pork vindaloo")))
    reasons = {entry.side.dish.title: entry.reason for entry in found.entries}
    assert reasons["Cucumber raita"] == "cooling_hot"
    assert reasons["Steamed rice"] == "soaks_saucy"


def test_a_sweet_dish_keeps_its_custom_of_something_savoury(engine):
    found = engine.tables.sides(Query(dish=dish_key("Syrniki")))
    assert found.is_by_custom and "Sour cream" in [e.side.dish.title for e in found.entries[:3]]


def test_a_kosher_meat_dish_gets_no_dairy_side(engine):
    assert "Mashed potatoes" not in sides(engine, "steak", diets=["kosher"], count=50)
    assert "Mashed potatoes" in sides(engine, "cod", diets=["kosher"], kind="potato", count=50)


@given(st.data())
def test_no_side_breaks_a_restriction(engine, data):
    excluded, diets = data.draw(restrictions(engine))
    dish = engine.dishes[data.draw(st.integers(0, engine.about["classics"] - 1))]
    for entry in engine.tables.sides(Query((), excluded, diets, dish=dish.key), 30).entries:
        for food in entry.side.dish.ingredients:
            assert not any(food.contains & FORBIDDEN.get(diet, set()) for diet in diets)
            assert set(excluded).isdisjoint((food, *food.ancestors(), *food.made_with))


def test_the_tables_name_only_what_exists_and_has_words(engine):
    table = SideTable(engine.lexicon, engine.dishes)
    assert len(table.sides) == len(read_table(FOLDER / "sides.tsv"))
    for kind, food, cuisine in table.by_kind:
        assert not kind or kind in engine.catalogue.dish_kinds
        assert not food or food in engine.lexicon.by_name
        assert not cuisine or cuisine in engine.cuisines
    reasons = {"usual", *(trait for side in table.sides for trait in side.traits)}
    reasons |= {f"{trait}_{each}" for trait, answered in ANSWERS.items() for each in answered}
    for language in engine.catalogue.languages:
        assert WordTables(data.LANGUAGES / language).listed("side_reason").keys() == reasons


def test_titles_count_what_follows_with(engine):
    titles = ["Pork with apples", "Roast pork with apple", "Pork with sage", "Apple pork"]
    add_accompaniments(draft := Draft({}), engine.catalogue, [Recipe((), title=t) for t in titles])
    pork, apple = (engine.lexicon.by_name[name].index for name in ("pork", "apple"))
    assert list(zip(*draft.table("accompaniments", Accompaniments), strict=True)) == [
        (pork, apple, 2)
    ]
