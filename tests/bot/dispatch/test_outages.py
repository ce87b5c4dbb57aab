"""The database is away, or cannot be written."""

import pytest

from bot.dispatch import dispatcher
from tests.cable import Cable
from tests.disk import Disk

DOWN = "can't reach saved diets"


@pytest.fixture(params=["the disk is full", "the server is away"])
async def outage(request, bot, folder, monkeypatch, expected_errors):
    expected_errors.append("database is not answering")
    monkeypatch.setattr(dispatcher, "UNSTORED_WAIT", 0.05)
    monkeypatch.setattr(dispatcher, "RENEWAL", 0.1)
    if request.param == "the disk is full":
        outage = Disk(folder)
        request.addfinalizer(outage.remove)
    else:
        outage = Cable(request.getfixturevalue("postgres"))
    await outage.plug()
    await bot.start(database_url=outage.url)
    yield outage
    await bot.stop()
    outage.pull()


async def test_a_member_who_leaves_meanwhile_holds_nobody_up(outage, friend, admin, telegram):
    member = friend.in_group()
    await member.say("/diet vegan")
    outage.pull()
    telegram.push({"message": member.message(left_chat_member=member.user)})
    for _ in range(2):
        assert "Data version" in (await admin.in_group().say("/about")).text
    await outage.plug()
    assert "mozzarella" in (await admin.in_group().say("/pair basil")).names


async def test_nor_does_a_reply_that_waits_on_a_429(outage, friend, admin, telegram):
    outage.pull()
    held = telegram.hold(friend.id)
    telegram.push({"message": friend.message("leek")})
    await held.wait()
    await outage.plug()
    assert (await admin.say("leek")).names


async def test_a_group_that_moves_meanwhile_gets_no_list_without_its_diets(
    outage, friend, telegram
):
    old, new = friend.in_group(-5), friend.in_group(-1005)
    await old.say("/diet vegan")
    outage.pull()
    telegram.push({"message": new.message(migrate_from_chat_id=-5)})
    assert DOWN in (await new.say("/pair basil")).text
    await outage.plug()
    assert "vegan" in (await new.say("/pair basil")).text.lower()


async def test_a_setting_that_was_not_saved_says_so_and_can_be_repeated(outage, friend):
    await friend.say("/diet vegan")
    outage.pull()
    refused = await friend.say("/diet vegan off")
    assert DOWN in refused.text
    await outage.plug()
    assert "mozzarella" not in (await friend.say("basil")).names
    await friend.tap(refused, "Try again")
    assert "mozzarella" in (await friend.say("basil")).names


@pytest.mark.parametrize("text", ["/diet vegan", "basil, I'm vegan"])
async def test_a_restriction_that_could_not_be_written_is_written_later(outage, friend, bot, text):
    outage.pull()
    reply = await friend.say(text)
    assert DOWN in reply.text or "could not save this yet" in reply.text
    assert "mozzarella" not in (await friend.say("basil")).names
    await outage.plug()
    assert "mozzarella" not in (await friend.say("basil")).names
    await bot.start(database_url=outage.url)
    assert "Your diet: vegan" in (await friend.say("/diet")).text


@pytest.mark.parametrize("outage", ["the server is away"], indirect=True)
async def test_try_again_keeps_the_askers_diet_whoever_taps(outage, friend, admin, bot):
    await friend.say("/diet vegan")
    outage.pull()
    refused = await friend.in_group().say("/pair basil")
    await outage.plug()
    names = (await admin.in_group().tap(refused, "Try again")).names
    assert names == (await friend.say("basil")).names != (await admin.say("basil")).names

    outage.pull()
    await bot.start(database_url=outage.url)  # it has never read the key that names askers
    assert not (await friend.in_group().say("/pair basil")).buttons
    await outage.plug()
