"""Two bots behind one webhook, with one PostgreSQL database."""

import asyncio

import pytest

from bot.dispatch import dispatcher, journal
from bot.telegram import webhook
from tests.conftest import Bot


@pytest.fixture
async def replicas(bot, telegram, folder, postgres, monkeypatch):
    monkeypatch.setattr(webhook, "REPLICA_LINGER", 0.05)
    monkeypatch.setattr(dispatcher, "RENEWAL", 0.05)
    both = [
        await each.start_webhook(database_url=postgres) for each in (bot, Bot(telegram, folder))
    ]
    yield both
    for each in both:
        await each.stop()


async def die(replica, monkeypatch):
    """It gives up no lease, so the other must wait for that to run out."""

    async def nothing(_):
        pass

    with monkeypatch.context() as patch:
        patch.setattr(journal, "LEASE", 0.2)
        patch.setattr(journal.Journal, "release", nothing)
        await asyncio.sleep(3 * dispatcher.RENEWAL)
        await replica.stop()


async def test_an_update_that_reaches_both_is_answered_once(replicas, friend, telegram):
    update = telegram.numbered({"message": friend.message("fig")})
    await asyncio.gather(*(each.post(update) for each in replicas * 2))
    for each in replicas:
        await each.ask(friend, "/about")
    assert sum("Fig goes" in shown.text for shown in telegram.sent_to(friend)) == 1


async def test_a_setting_holds_on_the_other_while_its_reply_waits(replicas, friend, telegram):
    one, other = replicas
    unrestricted = (await other.ask(friend, "basil")).names
    held = telegram.hold(friend.id)
    for text in ("leek", "/diet vegan"):  # the setting even waits its turn behind another reply
        await one.post({"message": friend.message(text)})
    await held.wait()
    assert "mozzarella" in set(unrestricted) - set((await other.ask(friend, "basil")).names)


async def test_a_dead_replicas_forget_is_answered_but_not_repeated(
    replicas, friend, telegram, monkeypatch
):
    one, other = replicas
    await one.ask(friend, "/diet nut-free")
    held = telegram.hold(friend.id)
    await one.post({"message": friend.message("/forget")})
    await held.wait()
    await other.ask(friend, "/diet vegan")
    await die(one, monkeypatch)
    await telegram.until(lambda call: call.shown and "store nothing" in call.shown.text)
    heading = (await other.ask(friend, "/diet")).text.splitlines()[0]
    assert ("vegan" in heading, "nut-free" in heading) == (True, False)


async def test_changes_made_on_both_at_once_all_hold(replicas, friend):
    diets = ("vegan", "nut-free", "soy-free", "sesame-free", "gluten-free", "alcohol-free")
    sent = ({"message": friend.message(f"/diet {diet}")} for diet in diets)
    await asyncio.gather(
        *(each.post(update) for each, update in zip(replicas * 3, sent, strict=True))
    )
    await friend.telegram.until(lambda _: len(friend.telegram.sent_to(friend)) == len(diets))
    heading = (await replicas[0].ask(friend, "/diet")).text.splitlines()[0]
    assert all(diet in heading for diet in diets)


async def test_a_reload_reaches_the_other(replicas, friend, admin, folder):
    one, other = replicas
    (folder.path / "recipes" / "house.csv").write_text("ingredients\n" + "leek; lychee\n" * 30)
    await one.ask(admin, "/reload")
    async with asyncio.timeout(120):
        while "lychee" not in (await other.ask(friend, "leek")).names:  # noqa: ASYNC110
            await asyncio.sleep(0.2)
