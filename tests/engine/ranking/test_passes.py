"""Each pass on a tiny corpus with known answers."""

import pytest

from engine.ranking.results import Kinship, Reason
from tests.tiny import SOURCES, tiny_engine


@pytest.fixture(scope="module")
def tiny():
    return tiny_engine()


def entries(engine, text, **options):
    listing = engine.pair(engine.reader.read(text).query, **options)
    return {entry.ingredient.name: entry for entry in listing.entries}


@pytest.mark.parametrize("plain", [True, False])
def test_each_pass_finds_its_answer(tiny, plain):
    found = entries(tiny, "broccoli", plain=plain)
    assert found["cheddar"].reason is Reason.RECIPES
    assert (found["feta"].reason, found["feta"].via.name) == (Reason.FORWARD, "cheddar")
    assert (found["anchovy"].reason, found["anchovy"].via.name) == (Reason.REVERSE, "cauliflower")
    assert found["anchovy"].kinship is Kinship.FLAVOUR
    assert "broccoli" not in found


def test_a_plain_rating_is_scaled_pmi_times_similarity(tiny):
    found = entries(tiny, "broccoli", plain=True)
    assert found["cheddar"].score == pytest.approx(1, abs=0.002)
    assert found["feta"].score == pytest.approx(6 / 8, abs=0.002)
    # Cauliflower and anchovy have the largest PMI of the reverse pass.
    assert found["anchovy"].score == pytest.approx(6 / 8, abs=0.002)


def test_an_ingredient_with_only_a_profile_or_only_a_family_borrows(tiny):
    assert entries(tiny, "kohlrabi", plain=True)["cheddar"].via.name == "broccoli"
    dill = entries(tiny, "skate")["dill"]
    assert (dill.reason, dill.kinship, dill.via.name) == (
        Reason.REVERSE,
        Kinship.FAMILY,
        "white fish",
    )


def test_several_ingredients_favour_what_suits_them_all(tiny):
    assert next(iter(entries(tiny, "apple"))) == "cinnamon"
    assert next(iter(entries(tiny, "apple, lemon"))) == "honey"


def test_a_cuisine_counts_its_own_recipes(tiny):
    listing = tiny.pair(tiny.reader.read("broccoli thai").query)
    first = listing.entries[0]
    assert first.ingredient.name in ("tofu", "ginger")
    assert (first.reason, first.together, listing.leans_on_all_cuisines) == (
        Reason.CUISINE,
        12,
        True,
    )
    assert not tiny.pair(tiny.reader.read("broccoli british").query).leans_on_all_cuisines


def test_the_figures_shown_can_be_recounted(tiny):
    first = {frozenset(recipe.lines) for recipe in SOURCES["first"]}
    sources = [first, {frozenset(recipe.lines) for recipe in SOURCES["second"]} - first]
    assert tiny.about["recipes"] == {"first": 288, "second": 42}

    def holding(source, *names):
        return sum(recipe.issuperset(names) for recipe in source)

    checked = 0
    for asked in ("broccoli", "apple", "honey", "lemon"):
        for name, entry in entries(tiny, asked).items():
            if entry.reason is Reason.RECIPES:
                together = sum(holding(source, asked, name) for source in sources)
                by_chance = sum(holding(s, asked) * holding(s, name) / len(s) for s in sources)
                evidence = tiny.why(tiny.reader.read(asked).query, entry.ingredient)
                assert entry.together == evidence.together == together
                assert entry.lift == evidence.lift == pytest.approx(together / by_chance)
                assert entry.parts[0] == max(entry.parts)
                checked += 1
    assert checked >= 5


def test_why_gives_the_shared_chemistry_and_the_cuisines(tiny):
    by_name, broccoli = tiny.lexicon.by_name, tiny.reader.read("broccoli").query
    relative = tiny.why(broccoli, by_name["cauliflower"])
    assert (relative.shared_compounds, relative.aromas, relative.is_rare) == (
        6,
        ("cabbage", "grassy"),
        True,
    )
    assert tiny.why(broccoli, by_name["cheddar"]).cuisines == (("british", 60),)
    assert tiny.why(broccoli, by_name["tofu"]).unprofiled == (by_name["tofu"],)
