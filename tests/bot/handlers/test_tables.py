"""Sides, menus and conversions, as a cook meets them in the chat."""

from engine import Intent


async def test_a_side_opens_its_recipe(cook):
    sides = await cook.say("/side meatloaf")
    assert sides.names[0] == "mashed potatoes"
    assert "Potato: " in (await cook.tap(sides, "1")).text


async def test_sides_narrow_to_sauces(cook):
    options = await cook.tap(await cook.say("/side steak"), "Narrow…")
    assert "peppercorn sauce" in (await cook.tap(options, "Sauces")).names[:3]


async def test_a_menu_leads_to_one_list_less_the_pantry(cook):
    await cook.say("/pantry ground beef")
    listed = (await cook.tap(await cook.say("/menu meatloaf"), "🛒 To buy")).text
    names = [line.partition(":")[0] for line in listed.splitlines() if line.startswith("•")]
    assert "• Breadcrumbs" in names
    assert "• Ground beef" not in names
    assert len(names) == len(set(names))


async def test_in_a_group_anyone_changes_a_dish_and_no_private_diet_shows(cook, friend, engine):
    await cook.say("/diet vegetarian")
    menu = await cook.in_group().say("/menu")
    before = menu.names
    changed = await friend.in_group().tap(menu, "🔄 2")
    assert [old == new for old, new in zip(before, changed.names, strict=True)][:3] == [1, 0, 1]
    assert "vegetarian" not in changed.text
    main = engine.dishes.find(engine.read(changed.names[1], "en", Intent.DISH).query.dish)
    assert not any({"meat", "fish"} & food.contains for food in main.ingredients)


async def test_a_measure_is_converted_and_a_tap_gives_another_unit(cook):
    reply = await cook.say("/convert 2 cups flour in grams")
    assert reply.text.startswith("2 cup flour = 250 g")
    assert (await cook.tap(reply, "oz")).text.startswith("2 cup flour = 8¾ oz")


async def test_several_foods_each_get_stand_ins(cook):
    reply = await cook.say("vegan substitutes for milk, eggs and butter")
    assert {"soy milk", "vegan butter", "flaxseed + water"} <= set(reply.names)


async def test_courses_after_dinners_are_courses(cook):
    assert (await cook.say("/menu five dinners")).text.startswith("5 dinners")
    assert "dinners" not in (await cook.say("a 3 course greek menu")).text
