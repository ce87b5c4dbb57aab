"""A dish's page."""

import json
from itertools import product

import pytest

from tests.bot.handlers.test_admin import reload


async def test_a_recipe_scales_and_changes_its_units_by_taps(cook):
    reply = await cook.say("/dish cheeseburger")
    assert "25 min · 4 servings" in reply.text
    assert "no cook has tested it" in reply.text
    assert "• Ground beef: 900 g" in (await cook.tap(reply, "👥 6")).text
    assert "• Ground beef: 2 lb" in (await cook.tap(reply, "Cups")).text
    assert "71 °C / 160 °F" in reply.text
    assert "• Ground beef: 1¼ lb" in (await cook.tap(reply, "👥 4")).text


async def test_the_shopping_list_has_amounts_and_lacks_the_pantry(cook):
    await cook.say("/pantry ketchup")
    reply = await cook.tap(await cook.say("/dish cheeseburger"), "🛒 To buy")
    assert "• Hamburger bun: 4" in reply.text
    assert "Ketchup" not in reply.text


async def test_a_stand_in_shows_in_its_line(cook):
    await cook.say("/diet dairy-free")
    reply = await cook.say("/dish mashed potatoes")
    assert reply.text.startswith("⚠️")
    assert " ml (in place of: milk)" in reply.text
    assert "Milk" not in (await cook.tap(reply, "🛒 To buy")).text


async def test_a_private_restriction_is_not_betrayed_in_a_group(cook, friend):
    await cook.say("/diet no celery")
    member, other = cook.in_group(), friend.in_group()
    assert "celery" not in (await member.say("/cook chicken, rice, carrot")).text
    reply, usual = [await each.say("/dish chicken noodle soup") for each in (member, other)]
    assert reply.text.startswith("⚠️")
    assert usual.text.partition("To drink")[0] in reply.text
    assert "•" not in (await member.tap(reply, "🛒 To buy")).text


async def test_the_main_food_never_changes_silently(cook):
    reply = await cook.say("/dish venison cottage pie")
    assert "venison in place of ground beef" in reply.text
    assert "• Venison: " in reply.text
    assert "• Ground beef: " not in reply.text
    assert "no version with this: chicken" in (await cook.say("/dish chicken steak tartare")).text


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("carbonara", "Spaghetti carbonara"),
        ("a classic old fashioned", "Old Fashioned"),
        ("carbonara spaghetti", "Spaghetti carbonara"),
        ("hummus", "Hummus"),
        ("tuna casserole", "Tuna noodle casserole"),
        ("chicken stroganoff", "Chicken Stroganoff"),
    ],
)
async def test_a_dish_is_found_by_the_name_that_people_use(cook, text, title):
    assert (await cook.say(f"/dish {text}")).text.casefold().startswith(title.casefold())


async def test_a_nut_takes_the_place_of_a_nut(cook):
    reply = (await cook.say("/dish macadamia pesto")).text
    assert "macadamia in place of pine nut" in reply and "Cook meat" not in reply


async def test_a_dish_picked_in_words_is_the_one_that_its_button_opens(cook):
    await cook.say("/cook chicken, broccoli, rice")
    picked = (await cook.say("the second one")).text
    assert picked == (await cook.tap(await cook.say("/cook chicken, broccoli, rice"), "2")).text


@pytest.mark.parametrize("text", ["shopping list", "what do i need to buy", "lista de la compra"])
async def test_the_shopping_list_can_be_asked_for_in_words(cook, text):
    await cook.say("/dish carbonara")
    assert "Shopping list\n• Pasta" in (await cook.say(text)).text


async def test_a_kind_of_dish_gets_a_choice(cook):
    assert len((await cook.say("/dish soup")).names) == 5


async def test_an_own_recipe_shows_its_lines_and_steps(cook, admin, folder):
    recipes = [
        {
            "name": f"House stew {name}",
            "recipeIngredient": [f"{number + 1} leeks, sliced", "200 g lentils"],
            "recipeInstructions": ["Simmer for an hour.", "Top with walnuts."],
        }
        for number, name in enumerate(map("".join, product("abcdefghijklmnopq", repeat=2)))
    ]
    folder.recipes_folder.mkdir(exist_ok=True)
    (folder.recipes_folder / "stews.json").write_text(json.dumps(recipes))
    assert "289 recipes read" in await reload(admin)
    reply = await cook.say("/dish house stew qq")
    assert "• 289 leeks, sliced\n• 200 g lentils\n\n1. Simmer for an hour." in reply.text
    await cook.say("/diet nut-free")
    assert (await cook.say("/dish house stew qq")).text.startswith("⚠️ Not suitable: walnut")


async def test_juice_is_bought_as_fruit_if_cooks_squeeze_it_themselves(cook):
    squeezed = await cook.tap(await cook.say("/dish orange chicken"), "🛒 To buy")
    assert "• Orange: 3\n" in squeezed.text
    assert "(juice)" in (await cook.tap(await cook.say("/dish bloody mary"), "🛒 To buy")).text


async def test_a_recipe_says_what_was_adapted_and_what_only_other_versions_hold(cook):
    reply = await cook.say("/dish mushroom risotto, vegetarian")
    assert reply.text.startswith("⚠️ The usual recipe is not suitable (vegetarian), so I changed it")
    assert "Not suitable" not in reply.text
    assert "Not suitable" not in (await cook.say("/dish garlic bread, vegan")).text
    await cook.say("/diet egg-free")
    reply = await cook.say("/dish honey garlic chicken")
    assert reply.text.startswith("⚠️ Not in this recipe, but in ")
    assert "Not in this recipe" not in (await cook.say("/dish omelette")).text


async def test_a_stand_in_at_hand_takes_its_line_with_an_amount(cook):
    await cook.say("/pantry potato, leek, bacon")
    reply = await cook.say("/dish bratkartoffeln")
    assert "• Leek: 150 g (in place of: onion)" in reply.text
    assert "In the steps, change: onion → leek." in reply.text


async def test_a_stand_in_is_for_the_open_dish_only_if_it_holds_the_food(cook):
    await cook.say("old fashioned for 2")
    reply = await cook.say("what can I use instead of bourbon")
    assert "120 ml" in reply.text
    assert "Vanilla" not in reply.text
    await cook.say("old fashioned")
    assert "Old Fashioned" not in (await cook.say("what can I use instead of butter")).text


async def test_a_stand_in_for_meat_is_not_cooked_as_long_as_the_meat(cook):
    assert "The times are for meat" in (await cook.say("/dish borscht, vegetarian")).text
    assert "The times are for meat" not in (await cook.say("/dish borscht, dairy-free")).text


async def test_a_dish_without_amounts_says_that_it_cannot_be_scaled(cook):
    assert "cannot scale" not in (await cook.say("/dish gregada")).text
    assert "cannot scale" in (await cook.say("for 3")).text
