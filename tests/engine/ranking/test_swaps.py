import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Amount, Query, Reason
from engine.knowledge.dishes import dish_key
from engine.knowledge.stand_ins import StandIns
from engine.query import PURPOSES, UNITS, Eater
from engine.ranking.swaps import Swapper
from tests.engine.queries import query_of, restrictions


def swap(engine, *names, **more):
    return engine.swap(query_of(engine, *names, **more), 20)


def mixtures(swaps):
    return [" + ".join(part.food.name for part in entry.portions) for entry in swaps.entries]


def test_a_stand_in_may_be_a_mixture_with_amounts_and_a_tip(engine):
    first = swap(engine, "buttermilk").entries[0]
    assert first.replaces.amount == (250, "ml")
    assert [(p.food.name, p.amount, p.state) for p in first.portions] == [
        ("milk", (235, "ml"), None),
        ("lemon", (1, "tbsp"), "juice"),
    ]
    assert first.tip == "stand"


def test_a_restriction_applies_to_the_lesser_part_too(engine):
    found = mixtures(swap(engine, "buttermilk", without=["lemon"]))
    assert found[0] == "milk + white vinegar"
    assert not any("lemon" in mixture for mixture in found)


@pytest.mark.parametrize(
    ("food", "padding"),
    [("baking powder", "yeast"), ("marzipan", "flour"), ("bitters", "Irish cream")],
)
def test_there_is_no_padding(engine, food, padding):
    assert padding not in mixtures(swap(engine, food))
    assert not swap(engine, food, padding).is_proposal_good


@pytest.mark.parametrize(
    ("food", "purpose", "wanted", "unwanted"),
    [
        ("egg", "binding", "flaxseed + water", "applesauce"),
        ("egg", "whipping", "aquafaba", "flaxseed + water"),
        ("cream", "whipping", "coconut cream", "milk + butter"),
        ("butter", "frying", "olive oil", "applesauce + vegetable oil"),
    ],
)
def test_a_purpose_narrows(engine, food, purpose, wanted, unwanted):
    found = mixtures(swap(engine, food, purpose=purpose))
    assert wanted in found
    assert unwanted not in found


@pytest.mark.parametrize(
    ("food", "stand_in", "asked", "expected"),
    [
        ("butter", "vegetable oil", (200, "g"), (170, "ml")),
        ("butter", "vegetable oil", (1, "cup"), (0.75, "cup")),
        ("butter", "margarine", (4, "oz"), (4, "oz")),
        ("egg", "applesauce", (3, "piece"), (180, "g")),
        ("egg", "applesauce", (100, "g"), (120, "g")),
        ("onion", "shallot", (2, "piece"), (300, "g")),
        ("pasta", "gnocchi", (200, "g"), (400, "g")),
        ("onion flakes", "onion", (3, "tbsp"), (1, "piece")),
        ("okra", "green bean", (1, "piece"), None),
    ],
)
def test_amounts_are_scaled(engine, food, stand_in, asked, expected):
    assert (
        swap(engine, food, proposed=engine.lexicon.by_name[stand_in], amount=Amount(*asked))
        .entries[0]
        .portions[0]
        .amount
        == expected
    )


@pytest.mark.parametrize(
    ("food", "usual"),
    [
        ("sherry vinegar", "balsamic vinegar"),
        ("tomatillo", "tomato"),
        ("jasmine rice", "brown rice"),
    ],
)
def test_a_written_food_at_hand_comes_before_any_without_amounts(engine, food, usual):
    swaps = swap(engine, food)
    above = swaps.entries[: [entry.ingredient.name for entry in swaps.entries].index(usual)]
    assert all(entry.is_one_for_one or entry.portions[0].amount for entry in above)


@pytest.mark.parametrize(
    ("food", "stand_in", "tip"),
    [
        ("duck", "chicken", "cook_through"),
        ("steak", "pork chop", "cook_through"),
        ("hot dog", "sausage", "cook_through"),
        ("chickpea", "cannellini bean", "boil_dried"),
    ],
)
def test_a_stand_in_that_needs_more_cooking_to_be_safe_says_so(engine, food, stand_in, tip):
    assert swap(engine, food, proposed=engine.lexicon.by_name[stand_in]).entries[0].tip == tip


def test_an_amount_that_cannot_be_converted_keeps_the_stated_measure(engine):
    first = swap(engine, "bay leaf", amount=Amount(5, "g")).entries[0]
    assert first.replaces.amount == (1, "piece")


@pytest.mark.parametrize(
    ("food", "proposed", "leader"),
    [
        ("butter", "coconut oil", "coconut oil"),
        ("butter", "sunflower oil", "sunflower oil"),
        ("butter", "plant oil", "vegetable oil"),
        ("mushroom", "cremini", "cremini"),
    ],
)
def test_a_proposal_that_works_leads(engine, food, proposed, leader):
    swaps = swap(engine, food, proposed=engine.lexicon.by_name[proposed])
    assert swaps.is_proposal_good
    assert swaps.entries[0].ingredient.name == leader


def test_a_proposal_is_refused_if_it_fails_or_breaks_a_diet(engine):
    assert not swap(engine, "sugar", proposed=engine.lexicon.by_name["salt"]).is_proposal_good
    lard = engine.lexicon.by_name["lard"]
    assert not swap(engine, "butter", proposed=lard, diets=["vegan"]).is_proposal_good


@pytest.mark.parametrize("food", ["curing salt", "bitter almond"])
def test_where_nothing_is_safe_it_says_so(engine, food):
    swaps = swap(engine, food, proposed=engine.lexicon.by_name["salt"])
    assert swaps.has_nothing_safe
    assert not swaps.entries


@pytest.mark.parametrize(
    ("food", "diet"),
    [
        ("egg", "vegan"),
        ("butter", "dairy-free"),
        ("flour", "gluten-free"),
        ("soy sauce", "gluten-free"),
        ("pine nut", "nut-free"),
        ("red wine", "alcohol-free"),
        ("gelatin", "vegetarian"),
        ("Reblochon", "vegan"),
    ],
)
def test_a_diet_leaves_something(engine, food, diet):
    assert swap(engine, food, diets=[diet]).entries


def test_an_unwritten_food_gets_no_amounts(engine):
    entries = swap(engine, "turbot", amount=Amount(200, "g")).entries
    assert entries
    assert not any(entry.portions[0].amount or entry.is_one_for_one for entry in entries)


def test_the_operators_stand_ins_lead(engine):
    query = query_of(engine, "butter")
    swapper = Swapper(StandIns(engine.lexicon, {"butter": ["duck fat"]}), engine.corpus.recipes)
    swaps = swapper.swap(query, engine.diets.allowance(query), 2)
    assert mixtures(swaps) == ["duck fat", "margarine"]
    assert swaps.entries[0].reason is Reason.STAND_IN


@given(st.data())
def test_no_part_of_a_stand_in_breaks_a_restriction(engine, data):
    common = engine.corpus.recipes.argsort()[-500:].tolist()
    foods = st.sampled_from(common).map(engine.lexicon.ingredients.__getitem__)
    foods |= st.sampled_from(engine.lexicon.ingredients)
    query = Query(
        tuple(data.draw(st.lists(foods, min_size=1, max_size=2))),
        *data.draw(restrictions(engine)),
        purpose=data.draw(st.sampled_from([None, None, *PURPOSES])),
        amount=data.draw(st.none() | st.builds(Amount, st.floats(0, 1e6), st.sampled_from(UNITS))),
    )
    allowed = engine.diets.allowance(query).foods
    for entry in engine.swap(query, 20).entries:
        parts = [part.food for part in entry.portions]
        assert parts[0] is entry.ingredient is not query.ingredients[0]
        assert not engine.diets.conflicts(parts, query)
        assert all(allowed[food.index] for food in (*parts, entry.via) if food)


def test_a_family_gets_its_commonest_kinds_where_they_do_one_job(engine):
    def names(food):
        return [entry.ingredient.name for entry in swap(engine, food).entries]

    assert names("crustacean") == ["shrimp", "crab"]
    assert "yeast" not in names("raising agent")


def names_in(engine, food, title, **more):
    entries = swap(engine, food, dish=dish_key(title), **more).entries
    return [part.food.name for entry in entries for part in entry.portions]


@pytest.mark.parametrize(
    ("title", "first"),
    [
        ("Pavlova", "aquafaba"),
        ("Quiche Lorraine", "silken tofu"),
        ("Mayonnaise", "aquafaba"),
        ("Spaghetti carbonara", "mascarpone"),
        ("Tiramisu", "cream"),
    ],
)
def test_the_dish_decides_what_replaces_an_egg(engine, title, first):
    names = names_in(engine, "egg", title)
    assert names[0] == first
    assert "applesauce" not in names


def test_a_cake_still_takes_what_is_good_for_baking(engine):
    assert "applesauce" in names_in(engine, "egg", "Carrot cake")


@pytest.mark.parametrize("food", ["beef", "beef tenderloin", "salmon", "egg yolk", "shrimp"])
def test_a_raw_dish_gets_nothing_that_needs_cooking(engine, food):
    names = names_in(engine, food, "Steak tartare")
    assert names
    assert not {"chicken", "pork", "turkey", "lamb", "flour", "pork tenderloin"} & set(names)


def test_raw_fish_is_not_offered_in_pregnancy(engine):
    assert "tuna" in names_in(engine, "beef", "Steak tartare")
    assert "tuna" not in names_in(
        engine, "beef", "Steak tartare", eaters=frozenset({Eater.PREGNANT})
    )


def test_a_food_that_is_being_replaced_too_is_not_offered(engine):
    assert "margarine" not in [
        e.ingredient.name for e in swap(engine, "butter", "margarine").entries
    ]
