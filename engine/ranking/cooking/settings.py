"""The weights of /cook's ranking. A dish gains about 5 for using a main food that was named."""

from typing import NamedTuple


class CookingSettings(NamedTuple):
    # What the cook has and lacks.
    named_food: float = 3.2
    pantry_food: float = 0.5
    second_food: float = 6.0  # for using more than one of the named foods
    every_food: float = 3.2  # for using all of them, if they are three or more
    meat_or_fish: float = 2.5  # for using one that was named
    main_food_missing: float = -2.5
    most_missing: int = 3  # foods, for a dish to be within reach
    out_of_reach: float = -4.8
    each_further_missing: float = -0.2
    # Whether it can be cooked from the screen.
    recipe: float = 5.4
    each_further_hour: float = -0.5  # after the first, up to two
    link: float = 3.9
    no_page: float = -2.8  # a recipe of a linked source that has only a title and rough foods
    too_short: float = -1.5  # a linked recipe of so few foods is a method, or was badly read
    not_understood: float = -1.0  # it may lack more than is known
    needs_stand_in: float = -0.9
    own_recipe: float = 14.0
    own_within: float = 3.0  # of the best fit, for an own recipe to lead
    # Whether the cook knows it.
    home_cuisine: float = 1.5
    famous: float = 1.3
    plainly_named: float = 0.9  # "Chicken with mushrooms" needs no fame
    often_titled: float = 0.8
    untranslated: float = -2.5
    other_alphabet: float = -11.0
    # Whether it is the meal that was meant.
    not_a_meal: float = -9.0
    side_dish: float = -2.2
    light_meal: float = -0.7
    likely_kind: float = 0.35
    other_savoury: float = -1.0
    other_sweet: float = -3.5
    other_drink: float = -5.0
    # For each dish above it in the list.
    same_kind: float = -0.6
    same_main_food: float = -0.4


WEIGHTS = CookingSettings()
