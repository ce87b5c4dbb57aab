"""What is stored expires, stays within bounds, and is not changed by work that timed out."""

import asyncio
import logging

import pytest
from sqlalchemy import NullPool, create_engine, text

from bot.dispatch import dispatcher, journal
from bot.storage import database, memos
from bot.telegram import menus
from bot.views import pages
from tests.conftest import eventually, for_sqlalchemy
from tests.disk import Disk
from tests.fake_telegram.people import Person


@pytest.fixture
def tables(database_url):
    return create_engine(for_sqlalchemy(database_url), poolclass=NullPool)


@pytest.fixture
def sql(tables):
    def execute(statement):
        with tables.begin() as connection:
            result = connection.execute(text(statement))
            return result.scalar() if result.returns_rows else None

    return execute


@pytest.fixture
async def cook(bot, telegram, database_url, monkeypatch):
    monkeypatch.setattr(dispatcher, "RENEWAL", 0.05)
    await bot.start(database_url=database_url)
    return Person(telegram, 1001)


async def test_the_last_lookup_expires_and_is_deleted(cook, sql):
    await cook.say("lamb")
    await eventually(lambda: sql("SELECT count(*) FROM memos"))
    sql(f"UPDATE memos SET expires = expires - {memos.LAST_LOOKUP_LIFE}")
    await eventually(lambda: not sql("SELECT count(*) FROM memos"))
    assert "Mint goes with" in (await cook.say("and mint")).text


async def test_a_job_is_emptied_when_answered_and_purged_after_a_day(cook, sql):
    await cook.say("lamb")
    await eventually(lambda: sql("SELECT count(*) FROM jobs WHERE job IS NULL") == 1)
    sql(f"UPDATE jobs SET received = received - {journal.REMEMBERED}")
    await eventually(lambda: not sql("SELECT count(*) FROM jobs"))


async def test_stored_buttons_are_capped_and_a_flood_loses_its_own_first(
    cook, friend, sql, engine, monkeypatch
):
    for name, value in {"BUTTONS_PER_SENDER": 30, "MOST_BUTTONS": 80, "TRIMMED_EVERY": 1}.items():
        monkeypatch.setattr(memos, name, value)
    names = [food.name for food in engine.lexicon.ingredients if food.role == "fruit"]
    earlier = await friend.say(", ".join(names[-19:]))
    for start in range(25):
        await cook.inline(", ".join(names[start : start + 16]))
    assert 30 < sql("SELECT count(*) FROM memos WHERE name LIKE '#%'") <= 80
    assert "\n11. " in (await friend.tap(earlier, "More")).text


async def test_a_change_that_timed_out_on_a_lock_does_not_apply(
    cook, tables, monkeypatch, expected_errors
):
    expected_errors.append("database is not answering")
    await cook.say("/diet nut-free")
    monkeypatch.setattr(database, "PATIENCE", 0.3)
    monkeypatch.setattr(dispatcher, "RENEWAL", 3600)
    await asyncio.sleep(0.2)  # so that no renewal waits for the lock ahead of the change
    with tables.begin() as connection:
        connection.execute(text("UPDATE profiles SET alias = alias"))
        assert "try again" in (await cook.say("/diet nut-free off")).text
    monkeypatch.setattr(database, "PATIENCE", 4)
    assert (await cook.say("/diet mild")).text.splitlines()[0].endswith("nut-free")


async def test_menus_are_published_only_when_they_changed(
    cook, bot, telegram, sql, database_url, monkeypatch
):
    await eventually(lambda: sql("SELECT count(*) FROM state WHERE name LIKE 'menus %'"))
    published, finished = len(telegram.made("setMyCommands")), []

    async def publish(*arguments):
        finished.append(await menus.publish_menus(*arguments))

    monkeypatch.setattr("bot.service.publish_menus", publish)
    await bot.start(database_url=database_url)
    await eventually(lambda: len(finished) == 1)
    assert len(telegram.made("setMyCommands")) == published > 0
    monkeypatch.setattr(pages, "short_description", lambda _: "Something new")
    await bot.start(database_url=database_url)
    await eventually(lambda: len(finished) == 2)
    assert len(telegram.made("setMyCommands")) == 2 * published


async def test_a_full_disk_is_logged_once(
    bot, friend, folder, caplog, expected_errors, monkeypatch, request
):
    expected_errors.append("database is not answering")
    monkeypatch.setattr(dispatcher, "UNSTORED_WAIT", 0.01)
    caplog.set_level(logging.INFO, "bot.storage")
    await bot.start()
    disk = Disk(folder)
    request.addfinalizer(disk.remove)
    disk.pull()
    for _ in range(10):
        assert (await friend.say("leek")).names
    assert sum("database" in record.message for record in caplog.records) == 1
