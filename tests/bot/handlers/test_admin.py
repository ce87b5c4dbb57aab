import asyncio

from tests.fake_telegram.process import stop_process

HOUSE = "name,ingredients\n" + "Stew,lamb; lychee; onion\n" * 30


async def reload(admin):
    since = len(admin.telegram.calls)
    shown = await admin.say("/reload")
    await admin.telegram.until(lambda _: "Reloading" not in shown.text, since, patience=120)
    return shown.text


async def test_only_an_admin_in_person_may_reload(cook, admin):
    assert "admins only" in (await cook.say("/reload")).text
    assert "admins only" in (await cook.say("/stats")).text
    assert await admin.is_ignored({"edited_message": admin.message("/reload", edit_date=2)})
    anonymous = admin.in_group().say("/reload", sender_chat={"id": -100, "type": "supergroup"})
    assert "admins only" in (await anonymous).text
    assert (await reload(admin)).startswith("Reloaded.\nIngredients: ")


async def test_own_recipes_show_and_a_failed_reload_loses_nothing(
    cook, admin, bot, folder, telegram
):
    before = await cook.say("lamb")
    recipes = folder.path / "recipes" / "house.csv"
    recipes.write_text(HOUSE + "Odd,lamb; mint; 1 <b widget\n")
    reloading = asyncio.create_task(reload(admin))
    await telegram.until(lambda call: call.shown and "Reloading" in call.shown.text)
    assert "already running" in (await admin.in_group().say("/reload")).text
    assert (await cook.say("lamb")).text == before.text
    report = await reloading
    assert "house.csv: 31 recipes read" in report
    assert "Not understood (1×): 1 <b widget" in report
    assert len([c for c in telegram.made("sendMessage") if c.shown.chat_id == admin.id]) == 1
    assert "1. Lychee: in 30 house recipes" in (await cook.say("lamb")).text
    assert "\n11. " in (await cook.tap(before, "More")).text

    recipes.write_text('name,ingredients\nSoup,"leek\n')
    assert "The old data keeps answering.\nhouse.csv, line 2: a quotation mark" in await reload(
        admin
    )
    assert "lychee" in (await cook.say("lamb")).names
    await bot.start()
    assert "lychee" in (await cook.say("lamb")).names

    recipes.unlink()
    assert "no own files" in await reload(admin)
    assert "lychee" not in (await cook.say("lamb")).names


async def test_own_data_is_rebuilt_after_an_upgrade(bot, friend, folder):
    (folder.path / "recipes" / "house.csv").write_text(HOUSE)
    folder.model.write_text("of an earlier release")
    await bot.start()
    async with asyncio.timeout(120):
        while "lychee" not in (await friend.say("lamb")).names:  # noqa: ASYNC110
            await asyncio.sleep(0.3)


async def test_stats_count_requests_and_name_nobody(cook, admin, engine):
    await cook.say("leek")
    await cook.say("lamb")
    await admin.say("/about")
    text = (await admin.say("/stats")).text
    assert "Requests: 3\nErrors: 0" in text
    assert engine.about["version"] in text
    assert str(cook.id) not in text


async def test_the_installed_command_answers_from_the_real_model(launch, admin, friend, folder):
    process = await launch()
    assert len((await friend.say("/pair broccoli")).names) == 10
    assert "Broccoli" in (await friend.say("/pair brocolli")).text
    assert (await friend.in_group().inline("broc"))["results"][0]["title"] == "🥦 Broccoli"
    assert (await friend.say("/chart broccoli")).photo
    assert (await reload(admin)).startswith("Reloaded.")
    assert await stop_process(process) == 0
    assert "Traceback" not in (folder.path / "bot.log").read_text()
