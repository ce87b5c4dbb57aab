"""What every list from the shipped model must be like."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from engine import Course, Query, Reason, Verdict
from tests.engine.queries import query_of, restrictions

NEVER = {
    "salt",
    "sea salt",
    "water",
    "ice",
    "flour",
    "vegetable oil",
    "canola oil",
    "cooking spray",
    "baking powder",
    "baking soda",
    "yeast",
    "cornstarch",
    "gelatin",
    "vegetable",
    "seed",
}


def names(listing):
    return [entry.ingredient.name for entry in listing.entries]


def ask(engine, text, kind="pair", count=10):
    return names(getattr(engine.pairings, kind)(engine.reader.read(text).query, count))


def queries(engine):
    everything = engine.lexicon.ingredients
    common = [food for food in everything if engine.corpus.recipes[food.index] > 1000]
    foods = st.sampled_from(common) | st.sampled_from(everything)

    def seldom(values):
        return st.one_of(st.none(), st.none(), st.sampled_from(list(values)))

    return st.builds(
        Query,
        st.lists(foods, min_size=1, max_size=3, unique=True).map(tuple),
        cuisine=seldom(engine.cuisines),
        course=seldom(Course),
        dish_kind=seldom(engine.catalogue.dish_kinds),
        kind=seldom(engine.kinds.on_offer),
        lean=seldom(engine.cuisines),
    )


def test_every_list_is_varied_holds_no_staple_and_borrows_only_from_a_real_food(engine):
    short = 0
    for ingredient in engine.lexicon.ingredients:
        listing = engine.pairings.pair(Query((ingredient,)))
        listed = [entry.ingredient for entry in listing.entries]
        assert len({answer.base for answer in listed}) == len(listed), ingredient.name
        assert not NEVER & {answer.name for answer in listed}
        assert not any(entry.via and entry.via.is_group for entry in listing.entries)
        short += len(listed) < 5 and not ingredient.is_group
    assert short < 0.05 * len(engine.lexicon)


@pytest.mark.parametrize(
    ("asked", "own_forms"),
    [
        ("tomato", {"cherry tomato", "tomato paste", "ketchup", "sun-dried tomato"}),
        ("shiitake", {"mushroom", "cremini"}),
        ("peanut butter", {"peanut"}),
        ("chicken", {"chicken stock", "ground chicken"}),
    ],
)
def test_a_list_holds_no_form_of_its_query(engine, asked, own_forms):
    assert not own_forms & set(ask(engine, asked, count=100))


@pytest.mark.parametrize(
    ("asked", "family"), [("strawberry", "berry"), ("pasta", "cheese"), ("mussel", "shellfish")]
)
def test_a_list_holds_no_run_of_lookalikes(engine, asked, family):
    kinds = {kind.name for kind in engine.lexicon.by_name[family].with_kinds()}
    assert len(kinds.intersection(ask(engine, asked))) <= 2


def test_no_answer_stands_in_most_lists(engine):
    asked = [
        i
        for i in engine.lexicon.ingredients
        if i.role in ("vegetable", "fruit", "protein", "seafood")
    ]
    listed = Counter(name for i in asked for name in names(engine.pairings.pair(Query((i,)))))
    assert listed.most_common(1)[0][1] < 0.4 * len(asked)


@given(st.data())
def test_surprises_lie_outside_the_usual_list(engine, data):
    query = data.draw(queries(engine))
    usual = engine.pairings.pair(replace(query, kind=None), 20)
    assert not set(names(engine.pairings.surprise(query))) & set(names(usual))


@pytest.mark.parametrize(
    ("asked", "dull"), [("lamb", "allium"), ("lamb", "meat"), ("strawberry", "berry")]
)
def test_a_surprise_is_no_classic_and_no_rival(engine, asked, dull):
    entries = engine.pairings.surprise(query_of(engine, asked)).entries
    assert len(entries) == 10
    assert Reason.CLASSIC not in {entry.reason for entry in entries}
    assert not {entry.ingredient for entry in entries} & {
        *engine.lexicon.by_name[dull].with_kinds()
    }


@given(st.data())
def test_pages_join_up(engine, data):
    query = data.draw(queries(engine))
    for rank in (engine.pairings.pair, engine.pairings.surprise):
        whole, first, second = rank(query, 20), rank(query), rank(query, start=10)
        assert names(whole) == names(first) + names(second)
        assert first.has_more == bool(second.entries)
        scores = [entry.score for entry in whole.entries]
        assert scores == sorted(scores, reverse=True)


@pytest.mark.parametrize("food", ["clove", "mutton", "crayfish", "grape leaf", "lemongrass"])
def test_a_dish_is_not_cited_over_and_over_where_there_are_counts(engine, food):
    entries = engine.pairings.pair(query_of(engine, food, course=Course.SAVOURY)).entries
    cited = Counter(e.dish.title for e in entries if e.dish and e.together >= 3 and e.lift >= 2)
    assert max(cited.values()) <= 2


@given(st.data())
def test_a_reason_has_the_evidence_that_it_claims(engine, data):
    query = data.draw(queries(engine))
    for entry in (*engine.pairings.pair(query).entries, *engine.pairings.surprise(query).entries):
        evidence = engine.pairings.why(Query((entry.subject,)), entry.ingredient)
        if entry.dish:
            dish = engine.dishes[entry.dish.row]
            assert dish.title == entry.dish.title
            held = dish.defining if entry.reason is Reason.CLASSIC else dish.ingredients
            assert {entry.subject, entry.ingredient} <= {
                w for f in held for w in (f, *f.ancestors())
            }
        if entry.reason is Reason.CLASSIC:
            assert evidence.verdict is Verdict.CLASSIC
        if entry.reason is Reason.TITLES:
            assert 0 < entry.titles == evidence.titles <= evidence.together
        if entry.reason is Reason.RECIPES:
            assert entry.together == evidence.together > evidence.by_chance


@given(st.data())
def test_no_answer_link_or_dish_breaks_a_restriction(engine, data):
    excluded, diets = data.draw(restrictions(engine))
    query = replace(data.draw(queries(engine)), excluded=excluded, diets=diets)
    allowance = engine.diets.allowance(query)
    entries = [
        *engine.pairings.pair(query).entries,
        *engine.pairings.pair(query, plain=True).entries,
        *engine.pairings.surprise(query).entries,
        *(entry for some in engine.pairings.overview(query).values() for entry in some),
    ]
    assert all(
        allowance.foods[food.index] for e in entries for food in (e.ingredient, e.via) if food
    )
    dishes = [engine.dishes[entry.dish.row] for entry in entries if entry.dish]
    dishes += [
        dish
        for entry in entries[:3]
        for dish in engine.pairings.why(query, entry.ingredient).dishes
    ]
    for dish in dishes:
        assert allowance.admits([food.index for food in (*dish.ingredients, *dish.mentioned)])
        assert dish.is_clear or not query.is_restricted


def test_a_narrowed_list_holds_only_its_kind_and_no_filler(engine):
    herbs = engine.pairings.pair(query_of(engine, "lamb", kind="herb")).entries
    assert {entry.ingredient.role for entry in herbs} == {"herb"}
    assert (
        engine.pairings.overview(query_of(engine, "lamb"))[engine.lexicon.by_name["herb"]]
        == herbs[:3]
    )
    assert not engine.pairings.pair(
        query_of(engine, "rhubarb", kind="fish", course=Course.DRINK)
    ).entries
    at_hand = engine.lexicon.mask(query_of(engine, "mint", "sprinkles").ingredients)
    assert names(engine.pairings.pair(query_of(engine, "lamb"), among=at_hand)) == ["mint"]


def test_a_lean_is_milder_than_a_cuisine_and_gives_way_to_one(engine):
    def listed(**context):
        return set(names(engine.pairings.pair(query_of(engine, "chicken", **context))))

    usual, thai = listed(), listed(cuisine="thai")
    assert len(usual & thai) < len(listed(lean="thai") & thai) < len(thai)
    assert listed(cuisine="thai", lean="french") == thai


def test_a_query_without_foods_gets_an_empty_answer(engine):
    nothing = Query(diets=frozenset({"vegan"}))
    assert engine.pairings.pair(nothing).entries == engine.pairings.surprise(nothing).entries == []
    assert (engine.pairings.overview(nothing), engine.pairings.course_of(nothing)) == ({}, None)
