"""/cook, /pantry, /dish and /season."""

from datetime import date

import pytest

from tests.fake_telegram.people import Person

RECIPE = """Leek and potato soup

Ingredients
2 leeks, sliced
500 g potatoes
1 l chicken stock
100 ml cream

Method
Soften the leeks, add the rest and simmer for 20 minutes. Serve with bread."""


@pytest.fixture
async def keeper(bot, telegram, database_url):
    """A cook whose pantry is on each database in turn."""
    await bot.start(database_url=database_url)
    return Person(telegram, 1001)


async def test_foods_lead_to_a_dish_its_recipe_and_its_shopping_list(cook):
    reply = await cook.say("/cook leeks, potatoes, butter")
    menu = reply.text
    assert "soup" in menu.splitlines()[2]
    first = reply.names[0].partition(" (")[0]
    await cook.tap(reply, "1")
    assert reply.text.lower().startswith(first)
    assert "\n1. " in reply.text
    await cook.tap(reply, "🛒 To buy")
    lines = reply.buttons["🛒 Copy shopping list"]["copy_text"]["text"].splitlines()
    added = menu.partition("; add ")[2].partition("\n")[0].split(", ")
    assert {line.partition(":")[0].lower() for line in lines} == {name.lower() for name in added}
    await cook.tap(reply, "‹ Back")
    assert (await cook.tap(reply, "‹ Back")).text == menu


async def test_every_pairing_list_leads_to_something_to_cook(cook):
    reply = await cook.tap(await cook.say("lamb, mint, dairy-free"), "Cook")
    assert reply.text == (await cook.say("/cook lamb, mint, dairy-free")).text
    assert len(reply.names) == 5


async def test_a_pantry_is_filled_and_emptied_by_words_and_taps(keeper, bot, database_url):
    await keeper.reply(await keeper.say("/pantry"), "eggs, rice\n2 onions\nspinach; feta")
    await bot.start(database_url=database_url)
    page = await keeper.say("/pantry remove rice")
    assert page.text.endswith("egg, feta, onion, spinach")
    assert "Best buy: " in page.text
    await keeper.tap(await keeper.tap(page, "Take out…"), "－ Onion")
    assert page.text.endswith("egg, feta, spinach")
    assert "is empty" in (await keeper.say("/pantry clear")).text


async def test_the_pantry_fills_in_is_marked_and_goes_with_forget(keeper):
    await keeper.say("/pantry eggs, feta, phyllo, onion, dill, garlic, butter")
    assert "from your pantry" in (await keeper.say("/cook")).text
    assert "uses spinach, " in (await keeper.say("/cook spinach")).text
    partners = await keeper.say("spinach")
    assert " ✓\n" in partners.text
    await keeper.tap(await keeper.tap(partners, "Narrow…"), "At hand")
    assert (
        {"feta"}
        <= set(partners.names)
        <= {"egg", "feta", "phyllo", "onion", "dill", "garlic", "butter"}
    )
    await keeper.say("/forget")
    assert "is empty" in (await keeper.say("/pantry")).text


async def test_plain_foods_answer_the_prompt_of_an_empty_pantry_only(cook):
    await cook.say("/pantry")
    assert "3 of 200" in (await cook.say("eggs, milk, rice")).text
    for command in ("/pantry", "/cook"):
        await cook.say(command)
        assert "Lamb goes with" in (await cook.say("lamb")).text


async def test_a_pantry_is_never_shown_or_used_outside_private(cook, friend):
    await cook.say("/pantry eggs, feta, phyllo")
    member = cook.in_group()
    for text in ("/pantry", "/pantry milk"):
        assert (await member.say(text)).text.startswith("Your pantry is private")
    for text in ("/cook spinach", "/pair spinach"):
        expected = (await friend.in_group().say(text)).text
        assert (await member.say(text)).text == expected
        assert cook.post((await cook.inline(text))["results"][0]).text == expected


async def test_a_pantry_holds_200_foods(cook, engine):
    roles = ("spice", "herb", "cheese", "fruit")
    names = [i.name for i in engine.lexicon.ingredients if i.role in roles and i.base is i]
    names = [name for name in names if name.isalpha() and name != "savory"][:201]
    assert "The limit is 200" in (await cook.say("/pantry " + ", ".join(names))).text
    assert "200 of 200" in (await cook.say("/pantry " + ", ".join(names[:200]))).text
    assert "200 foods at most" in (await cook.say("/pantry oxtail")).text
    assert (await cook.say("/cook")).names


@pytest.mark.parametrize("text", ["borscht", "/dish borsht", "борщ", "what is in borscht?"])
async def test_a_dish_is_known_by_name(cook, text):
    reply = await cook.say(text)
    assert reply.text.startswith("Borscht\n")
    assert all(part in reply.text for part in ("• Beet: ", "\n1. ", "To drink"))


async def test_a_dish_opens_with_what_breaks_a_saved_diet(cook):
    await cook.say("/diet dairy-free")
    warning = (await cook.say("/dish tiramisu")).text.splitlines()[0]
    assert warning.startswith("⚠️ The usual recipe is not suitable (dairy-free)")
    assert "mascarpone → " in warning
    assert "nothing against that" in (await cook.say("negroni")).text


async def test_a_pasted_recipe_is_read_without_its_title_and_method(cook):
    contents, _, additions = (await cook.say(RECIPE)).text.partition("What would go well in it")
    assert all(food in contents for food in ("leek", "potato", "chicken stock", "cream"))
    assert not any(food in contents for food in ("soup", "bread"))
    assert additions


async def test_the_season_names_its_month_and_saves_its_region(cook):
    assert f"{date.today():%B} (temperate north)" in (await cook.say("/season")).text
    north = await cook.say("/season may")
    assert "asparagus" in north.names
    number = str(north.names.index("asparagus") + 1)
    assert "Asparagus goes with" in (await cook.tap(await cook.say("/season may"), number)).text
    await cook.tap(north, "Temperate south")
    south = await cook.say("/season november")
    assert "(temperate south)" in south.text
    assert "asparagus" in south.names


async def test_a_season_narrows_a_list(cook):
    assert "peach" in (await cook.say("fruit for pork in summer")).names
    assert "peach" not in (await cook.say("fruit for pork in winter")).names
