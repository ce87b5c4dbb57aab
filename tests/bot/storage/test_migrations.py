"""The fixtures are as the first release wrote them, with thirteen updates still waiting."""

import re
import shutil
import time

import psycopg
import pytest
from sqlalchemy import NullPool, create_engine, text

from tests.conftest import ROOT, eventually, for_sqlalchemy, new_postgres
from tests.fake_telegram.people import Person

FIXTURES = ROOT / "tests" / "fixtures"
DIETS = ("vegan", "vegetarian", "soy-free", "dairy-free", "nut-free", "peanut-free", "egg-free",
         "fish-free", "pork")  # fmt: skip


@pytest.fixture(params=["sqlite", "postgres"])
def first_format(request, folder, bot):
    if request.param == "sqlite":
        shutil.copy(FIXTURES / "format-1.sqlite3", folder.database)
        yield f"sqlite:///{folder.database}"
        return
    with new_postgres() as url:
        with psycopg.connect(url) as connection:
            connection.execute((FIXTURES / "format-1.postgres.sql").read_text())
        yield url


async def test_a_database_of_the_first_format_opens_whole(bot, telegram, first_format):
    with create_engine(for_sqlalchemy(first_format), poolclass=NullPool).begin() as connection:
        recent = text("UPDATE updates SET received = :now + key / 1000.0")  # they last a day
        connection.execute(recent, {"now": time.time()})
    await bot.start(database_url=first_format)
    await eventually(lambda: len(telegram.made("sendMessage")) == 10)
    late = {}
    for call in telegram.made("sendMessage"):
        late.setdefault(call.shown.chat_id, []).append(call.shown.text)

    async def says(text, group=None):
        """What someone with nothing saved gets."""
        return (await Person(telegram, next(telegram.ids) + 5000, group=group).say(text)).text

    async def diets(user_id, group=None):
        shown = await Person(telegram, user_id, group=group).say("/diet")
        return set(re.findall("|".join(DIETS), shown.text.splitlines()[0].lower()))

    assert "Leek goes with" in late[1003][0]
    assert "beet?" in late[1003][0]
    assert "dairy-free" in late[1004][1].lower()
    assert "\n11. " in late[1011][0]
    assert all(word in late[1011][0].lower() for word in ("surprise", "thai", "vegan", "peanut"))
    assert "Lamb + mint" in late[1012][0]
    assert "too long" in late[1013][0]
    assert "ozzarella" in await says("/pair basil")
    assert "ozzarella" not in late[-200][0]  # the list of a vegan, which another member tapped

    assert await diets(1001) == {"vegan", "soy-free"}
    assert await diets(1004) == {"dairy-free"}
    assert await diets(1005) == set()  # had asked to be forgotten
    assert await diets(1001, group=-100) == {"nut-free"}  # and 1007 had left
    assert await diets(1001, group=-1005) == {"egg-free"}  # the group had moved
    assert await diets(1008) == {"peanut-free"}  # saved in a channel's direct messages
    assert await diets(1009) == {"dairy-free"}
    for user_id, language in ((1002, "✓ Deutsch"), (1010, "✓ Français")):
        assert language in (await Person(telegram, user_id).say("/language")).buttons
    await bot.stop()
