"""The fixtures are as the first two releases wrote them, with updates still waiting."""

import re
import shutil
import time
from contextlib import ExitStack

import psycopg
import pytest
from sqlalchemy import NullPool, create_engine, text

from bot.core.saved import NOBODY
from tests.conftest import ROOT, eventually, for_sqlalchemy, new_postgres
from tests.fake_telegram.people import Person

FIXTURES = ROOT / "tests" / "fixtures"
DIETS = ("vegan", "vegetarian", "soy-free", "dairy-free", "nut-free", "peanut-free", "egg-free",
         "fish-free", "pork")  # fmt: skip


@pytest.fixture(params=["sqlite", "postgres"])
def restored(request, folder, bot):
    """Gives the address of a database that holds the fixture of a format."""

    def restore(number):
        if request.param == "sqlite":
            shutil.copy(FIXTURES / f"format-{number}.sqlite3", folder.database)
            return f"sqlite:///{folder.database}"
        url = stack.enter_context(new_postgres())
        with psycopg.connect(url) as connection:
            connection.execute((FIXTURES / f"format-{number}.postgres.sql").read_text())
        return url

    with ExitStack() as stack:
        yield restore


async def test_a_database_of_the_first_format_opens_whole(bot, telegram, restored):
    first_format = restored(1)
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


async def test_a_database_of_the_second_format_opens_whole(bot, telegram, restored):
    url, now = restored(2), {"now": time.time()}
    with create_engine(for_sqlalchemy(url), poolclass=NullPool).begin() as connection:
        connection.execute(text("UPDATE jobs SET received = :now"), now)
        connection.execute(text("UPDATE memos SET expires = :now + 600"), now)
        connection.execute(text("UPDATE memos SET expires = 0 WHERE name = 'last 1004'"))
    await bot.start(database_url=url)
    await eventually(lambda: len(telegram.made("sendMessage")) == 4)
    late = {call.shown.chat_id: call.shown for call in telegram.made("sendMessage")}
    assert "without tomato" in late[1007].text
    assert "mozzarella" not in late[-200].names != []
    assert "Your diet: egg-free" in late[1009].text
    assert "Stand-ins for butter" in late[1010].text

    async def says(user_id, words, group=None):
        return await Person(telegram, user_id, group=group).say(words)

    async def diets(user_id, group=None):
        return (await says(user_id, "/diet", group)).text.splitlines()[0].partition(": ")[2]

    assert "Lamb + mint" in (await says(1003, "and mint")).text
    assert "without garlic" in (await says(1005, "and mint")).text
    # What was only stated, in a memo or a waiting job, is saved now. A wish is not.
    assert await diets(1003) == "halal · without garlic"
    assert await diets(1004) == "gluten-free"
    assert await diets(1007) == "without tomato"
    assert await diets(1008, group=-200) == "vegan"
    assert await diets(1005) == await diets(1008) == "anything goes"

    assert await diets(1001) == "vegan · without kiwi"
    assert await diets(1001, group=-100) == "nut-free"
    assert "leek, rice" in (await says(1001, "/pantry")).text
    assert "✓ Thai" in (await says(1001, "/cuisine")).buttons
    assert "✓ Deutsch" in (await says(1002, "/language")).buttons
    cook, more = Person(telegram, 1006), f"=#f4c7675660ec7fa8ccdd288b{NOBODY}"
    assert "\n11. " in (await cook.reply_to(cook.tapping(await cook.say("/help"), more))).text
    await bot.stop()
