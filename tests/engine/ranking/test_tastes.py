import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.views.locale import Locale
from bot.views.reasons import reason
from engine import Course, Query, Reason, Verdict
from engine.knowledge.dishes import dish_key
from engine.query import QUALITIES
from tests.engine.queries import query_of, restrictions


def names(entries):
    return [entry.ingredient.name for entry in entries]


def why(engine, a, b):
    return engine.pairings.why(query_of(engine, a), engine.lexicon.by_name[b])


@pytest.mark.parametrize(
    ("a", "b", "cause"),
    [
        ("pineapple", "gelatin", "stops_gelatin"),
        ("kiwi", "milk", "bitter_dairy"),
        ("lime", "milk", "curdles"),
        ("mackerel", "red wine", "metallic"),
        ("tuna", "chocolate", "sweet_fish"),
        ("sole", "clove", "drowns"),
    ],
)
def test_a_clash_has_its_cause_either_way_round(engine, a, b, cause):
    for evidence in (why(engine, a, b), why(engine, b, a)):
        assert (evidence.verdict, evidence.note.clash.cause) == (Verdict.CLASH, cause)


@pytest.mark.parametrize(
    ("a", "b"), [("olive oil", "chocolate"), ("white chocolate", "caviar"), ("lemon", "cream")]
)
def test_what_cooks_have_chosen_is_no_clash(engine, a, b):
    assert why(engine, a, b).verdict in (Verdict.CLASSIC, Verdict.GOOD)


def test_a_slow_clash_warns_but_keeps_its_verdict(engine):
    evidence = why(engine, "kiwi", "cream")
    assert evidence.verdict is not Verdict.CLASH
    assert evidence.note.clash.way_round == "at_once"


@pytest.mark.parametrize(
    ("food", "partner"),
    [("balsamic vinegar", "strawberry"), ("beef", "horseradish"), ("jam", "bread")],
)
def test_the_headline_partner_is_listed(engine, food, partner):
    assert partner in names(engine.pairings.pair(query_of(engine, food)).entries)


@pytest.mark.parametrize("food", ["jam", "vanilla", "cream cheese"])
def test_sharing_a_batter_does_not_lead(engine, food):
    assert "egg" not in names(engine.pairings.pair(query_of(engine, food), 5).entries)


def test_a_cuisine_brings_its_hallmarks_and_leaves_out_strangers(engine):
    def listed(food, cuisine):
        return names(engine.pairings.pair(query_of(engine, food, cuisine=cuisine)).entries)

    assert "dill" in listed("tomato", "eastern-european")
    assert "balsamic vinegar" not in listed("tomato", "eastern-european")
    assert "buttermilk" not in listed("pecan", "italian")


def test_the_forward_pass_names_a_partner_that_the_answer_is_like(engine):
    query = query_of(engine, "broccoli")
    usual = engine.pairings.pair(query, 20).entries
    found = engine.pairings.forward(query).entries
    assert "cheddar" in {entry.via.name for entry in found}
    for entry in found:
        assert (entry.reason, entry.via.role) == (Reason.FORWARD, entry.ingredient.role)
        assert entry.via.name in names(usual)


def test_the_forward_pass_widens_thin_lists(engine):
    rare = [food for food in engine.lexicon.ingredients if engine.corpus.recipes[food.index] < 3]
    entries = [entry for food in rare for entry in engine.pairings.pair(Query((food,))).entries]
    added = [entry for entry in entries if entry.reason is Reason.FORWARD]
    assert len(added) > 20
    assert all(entry.parts[1] == pytest.approx(entry.score) for entry in added)


def test_a_cocktail_gets_no_tip_for_the_stove(engine):
    entries = engine.pairings.pair(query_of(engine, "gin", course=Course.DRINK), 20).entries
    assert "muddle" in {entry.note.use for entry in entries}
    assert not {entry.note.use for entry in entries} & {"roast", "saute", "sprig", "soften"}


def test_a_bridge_says_something_of_each_side(engine):
    query = query_of(engine, "lamb", "coffee")
    entries = engine.pairings.bridge(query).entries
    assert "cardamom" in names(entries)
    for entry in entries[:5]:
        assert {food for point in entry.note.points for food in point.foods} == {*query.ingredients}


def test_a_rich_soft_plate_lacks_acid_and_crunch(engine):
    found = engine.pairings.balance(query_of(engine, "scallop", "cauliflower", "brown butter"))
    needs = {need.quality: names(need.entries) for need in found.needs}
    assert "fat" in found.has
    assert "lemon" in needs["sour"]
    assert "hazelnut" in needs["crunchy"]
    with_lemon = engine.pairings.balance(query_of(engine, "scallop", "brown butter", "lemon"))
    assert "sour" not in {need.quality for need in with_lemon.needs}


def test_a_named_dish_is_offered_only_what_can_finish_it(engine):
    found = engine.pairings.balance(Query(dish=dish_key("Spaghetti carbonara")))
    offered = [name for need in found.needs for name in names(need.entries)]
    assert "parsley" in offered and "tomato" not in offered


@pytest.mark.parametrize("quality", QUALITIES)
def test_every_complaint_has_a_remedy_even_without_a_dish(engine, quality):
    assert engine.pairings.balance(Query(less=quality)).needs
    assert engine.pairings.balance(Query(more=quality)).needs


def test_a_taste_narrows_a_list(engine):
    def levels(**asked):
        entries = engine.pairings.pair(query_of(engine, "pork", **asked)).entries
        return [engine.pairings.profile(entry.ingredient).level("sour") for entry in entries]

    assert min(levels(more="sour")) >= 2 > max(levels(less="sour"))


def test_a_dish_or_a_kind_of_dish_stands_for_its_foods(engine):
    assert "parsley" in names(
        engine.pairings.pair(query_of(engine, dish_kind="risotto", kind="herb")).entries
    )
    assert engine.pairings.pair(Query(dish=dish_key("Borscht"))).entries


def test_a_dishs_own_drink_leads_and_alone_is_called_classic(engine):
    matches = engine.pairings.drinks(Query(dish=dish_key("Borscht")))
    assert [m.style.key for m in matches if m.reason == "classic"] == ["kvass", "vodka"]
    assert matches[0].style.key == "kvass"
    assert engine.pairings.foods_for(query_of(engine, "mezcal"))


@given(st.data())
def test_no_answer_breaks_a_restriction_or_hides_a_clash(engine, data):
    pairings, foods = engine.pairings, st.sampled_from(engine.lexicon.ingredients)
    quality = st.none() | st.sampled_from(QUALITIES)
    query = Query(
        tuple(data.draw(st.lists(foods, max_size=3, unique=True))),
        *data.draw(restrictions(engine)),
        dish_kind=data.draw(st.none() | st.sampled_from(list(engine.catalogue.dish_kinds))),
        cuisine=data.draw(st.none() | st.sampled_from(list(engine.cuisines))),
        more=data.draw(quality),
        less=data.draw(quality),
    )
    ranks = pairings.pair, pairings.surprise, pairings.bridge, pairings.forward, pairings.reverse
    entries = [entry for rank in ranks for entry in rank(query).entries]
    entries += [entry for need in pairings.balance(query).needs for entry in need.entries]
    allowed = engine.diets.allowance(query).foods
    locale = Locale.of(engine, data.draw(st.sampled_from(list(engine.catalogue.languages))))
    for entry in entries:
        assert all(allowed[food.index] for food in (entry.ingredient, entry.via) if food)
        text = reason(entry, locale)
        assert text
        assert "{" not in text
        for food in query.ingredients:
            if pairings.why(Query((food,)), entry.ingredient).verdict is Verdict.CLASH:
                assert entry.note.clash.is_physical
                assert text.startswith("⚠️")


def test_a_vegan_stand_in_is_not_paired_with_meat_or_fish(engine):
    entries = engine.pairings.pair(query_of(engine, "vegan mayonnaise")).entries
    assert entries and not {"crab", "shrimp", "tuna", "chicken"} & set(names(entries))


def test_nothing_is_spooned_on_top_of_a_seasoning(engine):
    entries = engine.pairings.pair(query_of(engine, "sriracha")).entries
    assert "mayonnaise" in names(entries)
    assert "dollop" not in {entry.note.use for entry in entries}
