"""What every list from the shipped model must be like."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.query import Query
from engine.ranking.results import Reason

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
    return names(getattr(engine, kind)(engine.reader.read(text).query, count))


def test_every_ingredient_gets_ten_varied_answers_and_no_staple(engine):
    for ingredient in engine.lexicon.ingredients:
        listed = [entry.ingredient for entry in engine.pair(Query((ingredient,))).entries]
        assert len({answer.base for answer in listed}) == 10, ingredient.name
        assert not NEVER & {answer.name for answer in listed}
        assert engine.lexicon.unlike(ingredient)[[answer.index for answer in listed]].all()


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
    listed = Counter(name for i in asked for name in names(engine.pair(Query((i,)))))
    assert listed.most_common(1)[0][1] < 0.4 * len(asked)


def test_what_one_ingredient_shuns_is_no_partner_for_both(engine):
    assert "cilantro" in ask(engine, "chili pepper")
    assert "cilantro" not in ask(engine, "chocolate, chili pepper")


@given(st.data())
def test_surprises_are_unusual_and_have_a_link(engine, data):
    query = Query((data.draw(st.sampled_from(engine.lexicon.ingredients)),))
    surprises = engine.surprise(query).entries
    assert surprises
    assert not {entry.ingredient.name for entry in surprises} & set(names(engine.pair(query, 20)))
    assert all(
        entry.via and entry.reason in (Reason.FORWARD, Reason.REVERSE) for entry in surprises
    )


@given(st.data())
def test_a_longer_list_starts_with_the_shorter_one(engine, data):
    foods = st.lists(
        st.sampled_from(engine.lexicon.ingredients), min_size=1, max_size=4, unique=True
    )
    query = Query(
        tuple(data.draw(foods)), cuisine=data.draw(st.sampled_from([None, *engine.cuisines]))
    )
    longer = engine.pair(query, 30)
    assert names(longer)[:10] == names(engine.pair(query))
    scores = [entry.score for entry in longer.entries]
    assert scores == sorted(scores, reverse=True)
