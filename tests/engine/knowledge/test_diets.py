import pytest

from engine import Query
from tests.forbidden import FORBIDDEN


def allowed(engine, text):
    mask = engine.diets.allowance(engine.reader.read(f"rice, {text}").query).foods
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
        ("no mustard", {"mustard seed", "Dijon mustard", "mayonnaise"}, {"horseradish"}),
        ("no walnuts", {"praline", "granola", "candied nuts", "walnut oil"}, {"almond"}),
        ("no sugar", {"brown sugar", "powdered sugar"}, {"honey"}),
        ("no salt", {"prosciutto", "feta", "soy sauce", "olive", "bread"}, {"melon", "olive oil"}),
        ("no peanut butter", {"peanut", "peanut oil"}, {"almond butter"}),
        ("no egg white", {"egg", "meringue"}, {"aquafaba"}),
        ("halal", {"bacon", "gravy", "liver", "mirin", "gelatin"}, {"lamb", "shrimp"}),
        ("kosher", {"ham", "shrimp", "eel", "rabbit"}, {"salmon", "beef", "milk"}),
        ("jain", {"onion", "potato", "mushroom", "honey", "egg"}, {"paneer", "tomato"}),
        ("not spicy", {"chili pepper", "harissa", "kimchi"}, {"bell pepper", "cumin"}),
        ("crustacean-free", {"shrimp", "shrimp paste"}, {"mussel"}),
        ("mollusc-free", {"squid", "oyster sauce"}, {"crab"}),
        ("vegetarian", {"carmine"}, {"vegan sausage"}),
        ("gluten-free", {"sausage"}, {"rice"}),
        ("egg-free", {"mayonnaise"}, {"vegan sausage"}),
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


def test_a_diet_hides_exactly_what_it_must(engine):
    foods = [i for i in engine.lexicon.ingredients if not (i.is_group or i in engine.cautions)]
    for diet, tags in FORBIDDEN.items():
        mask = engine.diets.allowance(Query(diets=frozenset({diet}))).foods
        wrong = [i.name for i in foods if mask[i.index] == bool(i.contains & tags)]
        assert wrong == [], diet


def test_excluding_any_food_covers_it_in_every_form(engine):
    for food in engine.lexicon.ingredients:
        mask = engine.diets.allowance(Query(excluded=(food,))).foods
        forms, waiting = set(), [food]
        while waiting:
            forms.add(form := waiting.pop())
            waiting += {*form.kinds, *form.products} - forms
        assert [i.name for i in (*forms, *food.ancestors()) if mask[i.index]] == [], food.name


def test_what_harms_unless_prepared_is_allowed_only_to_one_who_asks(engine):
    by_name = engine.lexicon.by_name
    risky = [by_name[name] for name in ("elderberry", "ackee", "candlenut", "hijiki", "dry ice")]
    assert not engine.diets.allowance(Query()).foods[[food.index for food in risky]].any()
    asked = engine.diets.allowance(Query(tuple(risky))).foods
    assert [food.name for food in risky if not asked[food.index]] == ["dry ice"]
