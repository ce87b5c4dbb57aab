from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Query
from engine.knowledge.dishes import dish_key
from engine.ranking.tables.menus import Earlier
from engine.ranking.tables.pool import main_foods
from tests.engine.queries import query_of, restrictions
from tests.forbidden import FORBIDDEN


def menu(engine, *names, pantry=(), earlier=Earlier(), **more):  # noqa: B008
    had = [engine.lexicon.by_name[name] for name in pantry]
    return engine.tables.menu(query_of(engine, *names, **more), had, earlier)


def bases(dish):
    return {food.base.name for food in dish.defining}


def test_a_menu_has_three_courses_with_recipes_and_a_drink(engine):
    table = menu(engine)
    assert [dish.course for dish in table.dishes] == ["savoury", "savoury", "sweet"]
    assert all(dish.recipe for dish in table.dishes)
    assert table.drink


@pytest.mark.parametrize(("food", "course"), [("salmon", 1), ("chocolate", 2), ("lamb", 1)])
def test_a_food_goes_to_the_course_that_suits_it(engine, food, course):
    assert food in bases(menu(engine, food).dishes[course])


@pytest.mark.parametrize("cuisine", ["italian", "french"])
def test_a_cuisine_holds_throughout(engine, cuisine):
    assert {dish.cuisine for dish in menu(engine, cuisine=cuisine).dishes} == {cuisine}


def test_a_named_dish_stays_unless_it_breaks_a_restriction(engine):
    key = dish_key("Meatloaf")
    assert menu(engine, dish=key).keys[1] == key
    assert key not in menu(engine, dish=key, diets=["vegetarian"]).keys
    assert menu(engine, dish=dish_key("Tiramisu")).dishes[2].title == "Tiramisu"


def test_a_season_keeps_out_what_is_not_in_it(engine):
    stale = engine.seasons.out_of_season(Query(season="winter"))
    dishes = menu(engine, season="winter").dishes
    produce = [f for dish in dishes for f in dish.defining if f.role in ("fruit", "vegetable")]
    assert produce
    assert not any(stale[food.index] for food in produce)


def test_dinners_vary_and_keep_to_the_time(engine):
    dinners = menu(engine, meals=5, minutes=30).dishes
    assert len({dish.kind for dish in dinners}) == 5
    assert all(dish.recipe.minutes <= 30 for dish in dinners)


def test_dinners_of_one_food_all_have_it(engine):
    assert all("chicken" in bases(dish) for dish in menu(engine, "chicken", meals=3).dishes)


@pytest.mark.parametrize(("meals", "place"), [(None, 0), (None, 2), (None, 3), (5, 3)])
def test_taps_change_one_dish_and_go_on_to_new_ones(engine, meals, place):
    first = keys = menu(engine, meals=meals).keys
    seen = {keys[place]}
    for _ in range(3):
        keys = menu(engine, meals=meals, earlier=Earlier(keys, place)).keys
        assert keys[:place] + keys[place + 1 :] == first[:place] + first[place + 1 :]
        seen.add(keys[place])
    assert len(seen) == 4


@given(st.data())
def test_no_menu_or_list_breaks_a_restriction_or_repeats_a_main_food(engine, data):
    excluded, diets = data.draw(restrictions(engine))
    meals = data.draw(st.none() | st.integers(1, 9))
    cuisine = data.draw(st.none() | st.sampled_from(list(engine.cuisines)))
    # The table on show was laid for someone without these restrictions.
    keys = engine.tables.menu(Query(meals=meals, cuisine=cuisine)).keys
    earlier = data.draw(st.just(Earlier()) | st.builds(Earlier, st.just(keys), st.integers(0, 9)))
    query = Query((), excluded, diets, cuisine=cuisine, meals=meals)
    table = engine.tables.menu(query, (), earlier)
    bought = engine.cooking.shopping_list(engine.cooking.serving(d, query) for d in table.served)
    foods = [food for dish in table.served for food in dish.ingredients]
    foods += table.drink.style.ingredients if table.drink else ()
    for food in (*foods, *(portion.food for portion in bought)):
        assert not any(food.contains & FORBIDDEN.get(diet, set()) for diet in diets)
        assert set(excluded).isdisjoint((food, *food.ancestors(), *food.made_with))
    if "kosher" in diets and not meals:
        assert not {"meat", "dairy"} <= {tag for food in foods for tag in food.contains}
    for one, other in combinations(table.served, 2):
        assert main_foods(one).isdisjoint(main_foods(other))
