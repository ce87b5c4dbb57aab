"""Floors on what a cook would recognise. They need no dataset; the pairs are model-labelled."""

from statistics import fmean

import pytest

from engine import Course, Engine, Query, Verdict
from tests.engine.queries import query_of

CLASSICS = {
    "venison": "juniper berry|red wine", "duck": "orange|cherry", "gin": "tonic water|lime",
    "Campari": "orange|sweet vermouth", "lamb": "mint|rosemary", "halloumi": "mint|watermelon",
    "natto": "rice|scallion", "tomato": "basil|mozzarella", "pork": "apple|sage",
    "salmon": "dill|lemon", "rhubarb": "strawberry|ginger", "pear": "blue cheese|walnut",
    "fig": "goat cheese|honey", "beet": "goat cheese|dill", "mussel": "white wine|shallot",
    "eggplant": "tomato|garlic", "pumpkin": "sage|cinnamon", "tequila": "lime|grapefruit",
    "black pudding": "apple|scallop", "tahini": "lemon|chickpea", "quince": "honey|cinnamon",
    "sauerkraut": "caraway|pork", "pea": "mint|ham", "coffee": "chocolate|cream",
    "melon": "prosciutto|mint", "skate": "caper|butter", "chestnut": "sage|chocolate",
    "watermelon": "feta|mint", "miso": "ginger|eggplant", "gooseberry": "elderflower|cream",
}  # fmt: skip
STRANGERS = [
    ("anchovy", "banana"), ("strawberry", "sauerkraut"), ("lamb", "marshmallow"),
    ("chocolate", "tuna"), ("mussel", "peanut butter"), ("coffee", "cucumber"),
]  # fmt: skip


def found(engine, listed):
    """The share of the classic partners among `listed(food)`."""
    return fmean(
        engine.reader.read(partner).query.ingredients[0].base in {i.base for i in listed(food)}
        for food, partners in CLASSICS.items()
        for partner in partners.split("|")
    )


def asked(engine, text):
    return engine.reader.read(text).query


def test_classic_partners_reach_the_top_ten(engine):
    foods = [i for i in engine.lexicon.ingredients if engine.lexicon.advisable[i.index]]
    popular = sorted(foods, key=lambda food: -engine.corpus.recipes[food.index])[:10]
    ours = found(
        engine,
        lambda food: [e.ingredient for e in engine.pairings.pair(asked(engine, food)).entries],
    )
    assert found(engine, lambda _: popular) < 0.2
    assert ours >= 0.88


def test_no_classic_is_talked_down(engine):
    for food, partners in CLASSICS.items():
        for partner in partners.split("|"):
            evidence = engine.pairings.why(
                asked(engine, food), asked(engine, partner).ingredients[0]
            )
            assert evidence.verdict in (Verdict.CLASSIC, Verdict.GOOD), (food, partner)
            assert not evidence.is_rare


@pytest.mark.parametrize(("food", "other"), STRANGERS)
def test_strangers_are_not_approved_either_way_round(engine, food, other):
    for a, b in ((food, other), (other, food)):
        assert engine.pairings.why(query_of(engine, a), engine.lexicon.by_name[b]).verdict in (
            Verdict.UNUSUAL,
            Verdict.CLASH,
        )


@pytest.mark.parametrize(
    ("foods", "course"),
    [
        (["egg"], Course.SAVOURY),
        (["egg", "vanilla"], Course.SWEET),
        (["sweet vermouth"], Course.DRINK),
        (["lime", "rum"], Course.DRINK),
        (["apple", "pork"], Course.SAVOURY),
    ],
)
def test_foods_settle_their_course(engine, foods, course):
    assert engine.pairings.course_of(query_of(engine, *foods)) is course


def test_a_prepared_list_is_the_one_that_would_be_ranked(engine):
    unprepared = Engine(engine.model, earlier=engine)
    for food in engine.lexicon.ingredients[::40]:
        query = Query((food,))
        assert engine.pairings.pair(query) == unprepared.pairings.pair(query)
