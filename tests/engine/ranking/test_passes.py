"""The method on a tiny corpus with known answers."""

import pytest

from engine import Course, Kinship, Reason, Verdict
from engine.ranking.citations import Rows, make_a_classic
from tests.engine.queries import query_of
from tests.tiny import SOURCES, tiny_engine


@pytest.fixture(scope="module")
def tiny():
    return tiny_engine()


def entries(engine, text, **options):
    listing = engine.pairings.pair(engine.reader.read(text).query, **options)
    return {entry.ingredient.name: entry for entry in listing.entries}


def test_each_plain_pass_finds_its_answer(tiny):
    assert entries(tiny, "broccoli", plain=True)["cheddar"].reason is Reason.RECIPES
    found = entries(tiny, "cauliflower", plain=True)["cheddar"]
    assert (found.reason, found.via.name) == (Reason.REVERSE, "broccoli")
    assert found.kinship is Kinship.FLAVOUR
    found = entries(tiny, "broccoli", plain=True)["feta"]
    assert (found.reason, found.via.name) == (Reason.FORWARD, "cheddar")


def test_by_default_a_mere_look_alike_lends_nothing(tiny):
    assert "cheddar" not in entries(tiny, "cauliflower")


def test_a_plain_rating_is_scaled_pmi_times_similarity(tiny):
    found = entries(tiny, "broccoli", plain=True)
    assert found["cheddar"].score == pytest.approx(1, abs=0.002)
    assert found["feta"].score == pytest.approx(6 / 8, abs=0.002)
    # Cauliflower and anchovy have the largest PMI of the reverse pass.
    assert found["anchovy"].score == pytest.approx(6 / 8, abs=0.002)


def test_an_ingredient_with_only_a_profile_or_only_a_family_borrows(tiny):
    assert entries(tiny, "kohlrabi", plain=True)["cheddar"].via.name == "broccoli"
    dill = entries(tiny, "haddock")["dill"]
    assert (dill.reason, dill.kinship, dill.via.name) == (Reason.REVERSE, Kinship.FAMILY, "cod")


def test_a_foods_own_dish_comes_before_anything_borrowed(tiny):
    listing = tiny.pairings.pair(query_of(tiny, "hake"))
    assert [entry.ingredient.name for entry in listing.entries] == ["parsley", "dill"]
    assert listing.little_known == (tiny.lexicon.by_name["hake"],)


def test_a_rare_food_does_not_inherit_the_basics_of_its_dish(tiny):
    assert list(entries(tiny, "lucuma")) == ["chocolate"]


def test_one_dish_gives_what_defines_it_first_and_only_a_few_of_the_rest(tiny):
    own = [name for name, entry in entries(tiny, "camel").items() if entry.dish]
    assert own[0] == "cumin"
    assert set(own[1:]) == {"cardamom", "saffron", "turmeric"}


def test_a_stand_in_that_is_used_differently_lends_nothing(tiny):
    assert not any(entry.via for entry in entries(tiny, "camel").values())


def test_a_borrowed_partner_must_suit_the_foods_cuisine(tiny):
    found = entries(tiny, "choy sum")
    assert found["tofu"].via.name == "broccoli"
    assert "cheddar" not in found  # broccoli's best partner, in British recipes


def test_a_group_is_judged_by_its_best_kind(tiny):
    cheese = tiny.lexicon.by_name["cheese"]
    assert tiny.pairings.why(query_of(tiny, "broccoli"), cheese).verdict is Verdict.GOOD
    assert tiny.pairings.why(query_of(tiny, "cod"), cheese).verdict is not Verdict.GOOD


@pytest.mark.parametrize(
    ("rows", "titles", "is_classic"),
    [
        ([], 9, False),
        ([3], 0, True),
        ([6000], 0, False),
        ([6000], 3, True),
        ([6000, 6001], 0, True),
    ],
)
def test_one_little_known_dish_makes_no_classic(rows, titles, is_classic):
    assert make_a_classic(Rows(rows), titles) is is_classic


def test_the_repertoire_is_cited_and_never_counted(tiny):
    juniper, bacon = tiny.pairings.pair(query_of(tiny, "venison")).entries
    assert (juniper.reason, juniper.dish.title) == (Reason.CLASSIC, "Roast venison")
    assert (bacon.reason, bacon.dish) == (Reason.DISH, juniper.dish)
    evidence = tiny.pairings.why(query_of(tiny, "venison"), juniper.ingredient)
    assert (evidence.verdict, evidence.dishes) == (
        Verdict.CLASSIC,
        (tiny.dishes[juniper.dish.row],),
    )
    assert (evidence.together, evidence.titles, juniper.together) == (0, 0, 0)


@pytest.mark.parametrize(("food", "without"), [("venison", "bacon"), ("hake", "kiwi")])
def test_a_dish_that_is_forbidden_or_not_wholly_understood_is_not_cited(tiny, food, without):
    assert tiny.pairings.pair(query_of(tiny, food)).entries[0].dish
    assert tiny.pairings.pair(query_of(tiny, food, without=[without])).entries[0].dish is None


def test_what_a_title_names_outranks_what_shares_the_pot(tiny):
    found = entries(tiny, "lamb")
    assert (found["mint"].reason, found["mint"].titles) == (Reason.TITLES, 30)
    assert (found["tomato"].together, found["tomato"].titles) == (30, 0)
    assert found["mint"].score > 1.5 * found["tomato"].score


def test_a_list_leans_to_the_course_that_titles_mean(tiny):
    listing = tiny.pairings.pair(query_of(tiny, "egg"))  # twice as many of its recipes are sweet
    assert (listing.course, listing.other_courses) == (Course.SAVOURY, (Course.SWEET,))
    assert listing.entries[0].ingredient.name == "chive"
    sweet = tiny.pairings.pair(query_of(tiny, "egg", course=Course.SWEET))
    assert [entry.ingredient.name for entry in sweet.entries] == ["vanilla"]
    assert tiny.pairings.course_of(query_of(tiny, "egg", "apple")) is Course.SWEET


def test_a_kind_of_dish_counts_its_own_recipes(tiny):
    first = tiny.pairings.pair(query_of(tiny, "lamb", dish_kind="soup")).entries[0]
    assert (first.ingredient.name, first.reason, first.together) == ("barley", Reason.DISH_KIND, 9)


def test_several_ingredients_favour_what_suits_them_all(tiny):
    assert next(iter(entries(tiny, "apple"))) == "cinnamon"
    assert next(iter(entries(tiny, "apple, lemon"))) == "honey"


def test_a_cuisine_counts_its_own_recipes(tiny):
    listing = tiny.pairings.pair(tiny.reader.read("broccoli thai").query)
    first = listing.entries[0]
    assert first.ingredient.name in ("tofu", "ginger")
    assert (first.reason, first.together, listing.leans_on_all_cuisines) == (
        Reason.CUISINE,
        12,
        True,
    )
    assert not tiny.pairings.pair(tiny.reader.read("broccoli british").query).leans_on_all_cuisines


def test_the_figures_shown_can_be_recounted(tiny):
    first = {frozenset(recipe.lines) for recipe in SOURCES["first"]}
    sources = [first, {frozenset(recipe.lines) for recipe in SOURCES["second"]} - first]
    assert tiny.about["recipes"] == {"first": 387, "second": 46}

    def holding(source, *names):
        return sum(recipe.issuperset(names) for recipe in source)

    checked = 0
    for asked in ("broccoli", "apple", "honey", "lemon"):
        for name, entry in entries(tiny, asked).items():
            if entry.reason is Reason.RECIPES:
                together = sum(holding(source, asked, name) for source in sources)
                by_chance = sum(holding(s, asked) * holding(s, name) / len(s) for s in sources)
                evidence = tiny.pairings.why(tiny.reader.read(asked).query, entry.ingredient)
                assert entry.together == evidence.together == together
                assert [entry.lift, evidence.lift] == pytest.approx([together / by_chance] * 2)
                checked += 1
    assert checked >= 5


def test_why_gives_the_shared_chemistry_and_the_cuisines(tiny):
    by_name, broccoli = tiny.lexicon.by_name, tiny.reader.read("broccoli").query
    relative = tiny.pairings.why(broccoli, by_name["cauliflower"])
    assert (relative.shared_compounds, relative.aromas, relative.is_rare) == (
        6,
        (),
        True,
    )
    assert tiny.pairings.why(broccoli, by_name["cheddar"]).cuisines == (("british", 60),)
    assert tiny.pairings.why(broccoli, by_name["tofu"]).unprofiled == (by_name["tofu"],)
