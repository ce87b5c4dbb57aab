"""Diets, languages and /forget, on SQLite and on PostgreSQL."""

import pytest
from sqlalchemy import create_engine, select

from bot.core.commands import Action
from bot.core.encoding import Encoding
from bot.core.request import Request
from bot.storage.schema import metadata
from engine.query import Query
from tests.fake_telegram.people import Person
from tests.fake_telegram.rules import Refusal


@pytest.fixture
async def cook(bot, telegram, database_url):
    await bot.start(database_url=database_url)
    return Person(telegram, 1001)


def everything_stored(url):
    database = create_engine(url.replace("postgres://", "postgresql+psycopg://"))
    with database.connect() as connection:
        rows = [
            row for table in metadata.sorted_tables for row in connection.execute(select(table))
        ]
    database.dispose()
    return rows


async def offers_cheese(person):
    return "mozzarella" in (await person.say("/pair basil")).names


async def test_a_private_diet_is_toggled_and_outlives_a_restart(cook, friend, bot, database_url):
    page = await cook.say("/diet")
    assert {"Vegan", "Nut-free"} <= page.buttons.keys()
    assert page.text.count("read the label") == 1
    await cook.tap(page, "Vegan")
    await bot.start(database_url=database_url)
    assert not await offers_cheese(cook)
    assert await offers_cheese(friend)
    assert "Vegan" in (await cook.tap(page, "✓ Vegan")).buttons
    assert await offers_cheese(cook)


async def test_a_private_diet_applies_everywhere_and_is_named_only_in_private(cook, friend):
    await cook.say("/diet vegan")
    assert "filtered: vegan" in (await cook.say("basil")).text
    in_group = await cook.in_group().say("/pair basil")
    inline = cook.post((await cook.inline("basil"))["results"][0])
    for shown in (in_group, inline):
        assert len(shown.names) == 10
        assert "mozzarella" not in shown.names
        assert "vegan" not in shown.text.lower()
        await friend.in_group().tap(shown, "More")
        assert "mozzarella" not in (await friend.in_group().tap(shown, "‹ Back")).names
    assert "anything goes" in (await cook.in_group().say("/diet")).text


async def test_buttons_hold_no_saved_diet_and_no_user_id(cook, friend, engine):
    before = (await cook.in_group().say("/pair basil")).buttons
    await cook.say("/diet vegan")
    assert (await cook.in_group().say("/pair basil")).buttons == before
    basil = Encoding.of(engine).pack(
        Request(Action.PAIR, Query((engine.lexicon.by_name["basil"],)))
    )
    own = await friend.say("leek")
    probed = await friend.reply_to(friend.tapping(own, f">{basil.data}{cook.id:07}"))
    assert "mozzarella" in probed.names


async def test_the_tappers_diet_is_read_at_each_tap(cook, friend):
    reply = await cook.in_group().say("/pair basil")
    await friend.say("/diet dairy free")
    await friend.in_group().tap(reply, "Why?")
    assert "Mozzarella" not in reply.buttons


async def test_inline_answers_are_personal_and_follow_a_change_at_once(cook):
    before = await cook.inline("basil")
    await cook.say("/diet vegan")
    after = await cook.inline("basil")
    assert "mozzarella" in before["results"][0]["description"]
    assert "mozzarella" not in after["results"][0]["description"]
    assert all(answer["is_personal"] and answer["cache_time"] == 0 for answer in (before, after))


async def test_the_table_suits_everyone_and_nobody_removes_anothers_diet(cook, friend, telegram):
    member, other = cook.in_group(), friend.in_group()
    page = await member.tap(await member.say("/diet"), "Vegan")
    assert "Inline lists follow only the sender" in page.text
    assert not await offers_cheese(other)
    assert await offers_cheese(cook)
    for _ in range(2):  # adds the other's own, then takes only that away
        await other.toast_for(other.tapping(page, page.buttons["✓ Vegan"]))
        assert not await offers_cheese(other)
    await member.tap(page, "✓ Vegan")
    assert await offers_cheese(other)


async def test_a_member_who_leaves_takes_their_diet_along(cook, friend, telegram):
    await cook.in_group().say("/diet vegan")
    telegram.push({"message": cook.in_group().message(left_chat_member=cook.user)})
    assert await offers_cheese(friend.in_group())


@pytest.mark.parametrize("told_by", ["a service message", "an error"])
async def test_the_table_follows_its_group_to_a_supergroup(cook, friend, telegram, told_by):
    old, new = cook.in_group(-5), friend.in_group(-1005)
    await old.say("/diet vegan")
    if told_by == "an error":
        moved = Refusal("group chat was upgraded to a supergroup chat", migrate_to_chat_id=-1005)
        telegram.refuse("sendMessage", moved)
        assert "vegan" in (await new.reply_to({"message": old.message("/pair basil")})).text
    else:
        telegram.push({"message": old.message(migrate_to_chat_id=-1005)})
        telegram.push({"message": new.message(migrate_from_chat_id=-5)})
    assert not await offers_cheese(new)


async def test_what_cannot_be_saved_as_a_diet_is_said(cook):
    assert "“xylophone”" in (await cook.say("/diet no xylophone")).text


async def test_a_chosen_language_wins_and_settles_shared_words(cook):
    await cook.tap(await cook.say("/language"), "Português")
    portuguese = await cook.say("salsa")
    assert portuguese.text.splitlines()[0] == (await cook.say("parsley")).text.splitlines()[0]
    assert "More" not in portuguese.buttons
    await cook.say("/language en")
    assert "Salsa goes with" in (await cook.say("salsa")).text


async def test_forget_deletes_everything_in_groups_too(cook, friend, bot, database_url):
    await friend.in_group().say("/diet nut-free")
    for person, text in (
        (cook, "/diet vegan"),
        (cook.in_group(), "/diet vegan"),
        (cook, "/language de"),
    ):
        await person.say(text)
    assert any(cook.id in row for row in everything_stored(database_url))
    await cook.say("/forget")
    assert (await friend.in_group().say("/diet")).text.startswith("This table's diet: nut-free\n")
    await bot.stop()
    assert not any(
        cook.id in row or "user_id" in str(row) for row in everything_stored(database_url)
    )


async def test_no_text_and_no_name_is_stored_even_while_a_reply_waits(cook, telegram, database_url):
    telegram.refuse("sendMessage", Refusal("Too Many Requests", 429, retry_after=1))
    since = len(telegram.calls)
    telegram.push({"message": cook.message("leek and xylophone")})
    await telegram.until(lambda call: call.method == "getUpdates", since)
    stored = str(everything_stored(database_url))
    assert str(cook.id) in stored
    assert not any(word in stored for word in ("leek", "xylophone", "Cook"))
