import random

import pytest

import data
from engine import Course, Dish, Engine, Query
from engine.build.draft import Draft
from engine.build.recipes.dishes import DishWriter
from engine.knowledge.dishes import Provenance
from engine.knowledge.tables import read_lists
from engine.model import Model

VEGAN = frozenset({"vegan"})
DISHES = [  # title, kind, foods
    ("Beet soup", "soup", "*beet|*cabbage|sour cream|dill|salt|water"),
    ("Cabbage and beet soup", "soup", "*cabbage|*beet|sour cream|dill|black pepper"),
    ("Cheese on toast", "toast", "*cheese|*bread"),
    ("Beef braise", "braise", "*beef|*carrot|red wine"),
    ("Leek soup", "soup", "*leek|*potato|chicken stock"),
    ("Potato and egg hash", "hash", "*potato|*egg|onion"),
    ("Potato and onion bake", "gratin", "*potato|*onion|thyme"),
    ("Dill dressing", "dressing", "*dill|*lemon|olive oil"),
    ("Salmon with dill", "roast", "*salmon|*dill|lemon"),
]


def named(engine, text):
    return tuple(engine.lexicon.by_name[name.lstrip("*")] for name in text.split("|") if name)


def titles(menu):
    return [proposal.dish.title for proposal in menu.proposals]


@pytest.fixture(scope="module")
def small(engine):
    """The shipped counts, with only the dishes above and two own recipes."""

    def dish(title, kind, foods, provenance=Provenance.REPERTOIRE, is_clear=True):
        starred = "|".join(name for name in foods.split("|") if name.startswith("*"))
        held = named(engine, foods), named(engine, starred)
        return Dish(title, *held, provenance, Course.SAVOURY, kind=kind, is_clear=is_clear)

    writer = DishWriter(engine.pairings.contexts.cuisines, engine.pairings.contexts.kinds)
    for row in DISHES:
        writer.add(dish(*row))
    writer.add(dish("Our salmon", "grill", "*salmon|dill|caper", Provenance.OWN))
    writer.add(dish("Our lentils", "stew", "*lentil|onion", Provenance.OWN, is_clear=False))
    draft = Draft(dict(Model.load(data.MODEL).arrays))
    draft.put_table("dishes", writer.arrays())
    return Engine(draft, earlier=engine)


def cook(engine, foods, pantry="", **asked):
    return engine.cooking.cook(Query(named(engine, foods), **asked), named(engine, pantry))


def test_a_stand_in_at_hand_is_named_and_twins_and_staples_are_left_out(small):
    [soup] = cook(small, "beet|cabbage|Greek yogurt").proposals
    assert soup.uses == named(small, "beet|cabbage|Greek yogurt")
    assert soup.missing == named(small, "dill")
    assert soup.changes == (named(small, "Greek yogurt|sour cream"),)


def test_a_kind_counts_for_its_family_unless_it_is_another_thing(small):
    assert cook(small, "cheddar").proposals[0].uses == named(small, "cheddar")
    assert titles(cook(small, "brisket")) == ["Beef braise"]
    assert titles(cook(small, "ground beef")) == []


def test_one_mince_does_for_another(engine):
    found = {p.dish.title: p for p in cook(engine, "ground beef|cabbage|rice").proposals}
    assert named(engine, "ground beef|ground pork") in found["Holubtsi"].changes


def test_a_meal_comes_before_a_dressing_unless_one_is_asked_for(small):
    found = titles(cook(small, "dill|lemon"))
    assert found.index("Salmon with dill") < found.index("Dill dressing")
    assert titles(cook(small, "dill|lemon", dish_kind="dressing")) == ["Dill dressing"]


def test_an_own_recipe_leads_when_it_fits(small):
    assert titles(cook(small, "salmon|dill"))[:2] == ["Our salmon", "Salmon with dill"]


def test_the_query_comes_first_and_the_pantry_fills_in(small):
    [soup] = cook(small, "leek", "cheddar|bread|potato|onion").proposals[:1]
    assert (soup.dish.title, soup.uses) == ("Leek soup", named(small, "leek|potato"))
    assert titles(cook(small, "", "cheddar|bread")) == ["Cheese on toast"]


def test_the_purchase_opens_the_most_dishes(small):
    assert cook(small, "", "onion|egg|thyme|bread").purchase == (*named(small, "potato"), 2)
    assert cook(small, "onion|egg|thyme").purchase is None


def test_under_a_restriction_a_dish_is_mended_or_hidden(small):
    [soup] = cook(small, "leek", "potato", diets=VEGAN, dish_kind="soup").proposals
    assert soup.mend == named(small, "vegetable stock|chicken stock")
    assert "Potato and egg hash" not in titles(cook(small, "potato|egg", diets=VEGAN))
    assert titles(cook(small, "lentil")) == ["Our lentils"]
    assert titles(cook(small, "lentil", diets=VEGAN)) == []


def test_ideas_are_what_recipes_with_the_foods_turn_out_to_be(engine):
    assert "fried rice" in cook(engine, "egg|rice|cabbage").ideas
    assert "omelette" in cook(engine, "egg|chive|cheddar").ideas
    assert "omelette" not in cook(engine, "egg|chive|cheddar", diets=VEGAN).ideas


def test_a_context_alone_lists_its_dishes(engine):
    menu = cook(engine, "", cuisine="thai", dish_kind="soup")
    assert {(p.dish.cuisine, p.dish.kind) for p in menu.proposals} == {("thai", "soup")}


def test_a_season_narrows_the_dishes(engine):
    ripe = engine.seasons.in_season(Query(season="autumn"))
    proposals = cook(engine, "pork", season="autumn").proposals
    assert proposals
    assert all(any(ripe[food.index] for food in p.dish.defining) for p in proposals)


def test_pages_continue_one_list(engine):
    query = Query(named(engine, "chicken|rice"))
    pages = [engine.cooking.cook(query, start=start) for start in (0, 5)]
    assert pages[0].has_more
    assert pages[0].proposals + pages[1].proposals == engine.cooking.cook(query, count=10).proposals


def test_no_dish_idea_or_purchase_breaks_a_restriction(engine):
    chance, lexicon = random.Random(0), engine.lexicon
    common = [food for food in lexicon.ingredients if engine.corpus.recipes[food.index] > 1500]
    needs = read_lists(data.DISHES / "labels/kind_needs.tsv")
    mended = bought = 0
    for trial in range(300):
        diets = frozenset(["kosher"] if trial % 5 == 0 else chance.sample(engine.diets.names, 2))
        query = Query(tuple(chance.sample(common, 3)), (chance.choice(common),), diets)
        menu = engine.cooking.cook(query, chance.sample(common, chance.choice((0, 40))), count=10)
        for proposal in menu.proposals:
            dish, mend = proposal.dish, proposal.mend
            eaten = {*dish.ingredients, *dish.mentioned, *proposal.uses, *proposal.missing}
            if mend:
                mended += 1
                assert mend.replaced not in (*dish.defining, *proposal.missing)
                eaten = eaten - ({mend.replaced} - {*proposal.uses}) | {mend.stand_in}
            assert dish.is_clear
            assert not engine.diets.conflicts(eaten, query), (dish.title, query)
        for idea in needs.keys() & menu.ideas:
            assert not all(engine.diets.conflicts([lexicon.by_name[n]], query) for n in needs[idea])
        if menu.purchase:
            bought += 1
            assert not engine.diets.conflicts([menu.purchase.food], query)
    assert mended
    assert bought


def test_a_dish_whose_main_food_is_at_hand_leads(small):
    assert titles(cook(small, "cabbage")) == ["Cabbage and beet soup"]
    assert titles(cook(small, "beet")) == ["Beet soup"]


def test_minutes_keep_the_recipes_that_are_so_quick(engine):
    proposals = cook(engine, "egg", minutes=20).proposals
    assert len(proposals) == 5
    assert all(proposal.dish.recipe.minutes <= 20 for proposal in proposals)


def test_with_nothing_named_there_are_mains_to_cook(engine):
    assert {p.dish.recipe.place for p in cook(engine, "").proposals} == {"main"}


@pytest.mark.parametrize("language", ["ru", "uk"])
def test_a_reader_of_cyrillic_gets_titles_that_they_can_read(engine, language):
    names = engine.reader.dishes.books[language]
    for foods in ("chicken|rice", "potato|mushroom", "egg|tomato", "apple|flour", "pork|cabbage"):
        found = engine.cooking.cook(Query(named(engine, foods)), count=3, language=language)
        assert not any(names.shown(title).isascii() for title in titles(found))


def test_a_pasted_recipe_gets_additions_that_it_lacks_and_may_hold(engine):
    recipe = Query(named(engine, "leek|potato|onion|salt|water|thyme"), diets=VEGAN)
    dish = engine.cooking.dish(recipe).dish
    added = [entry.ingredient for entry in engine.cooking.additions(dish, recipe)]
    assert set(named(engine, "leek|potato")) <= set(dish.defining)
    assert added
    assert not set(added) & set(recipe.ingredients)
    assert not engine.diets.conflicts(added, recipe)
