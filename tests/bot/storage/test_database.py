import asyncio
import shutil
import sqlite3
import time
from contextlib import closing, suppress

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import make_url

from bot.storage.database import Database
from bot.storage.schema import REVISION, metadata
from tests.conftest import ROOT
from tests.fake_telegram.people import Person
from tests.fake_telegram.process import free_port

DOWN = "can't reach saved diets"


async def test_migrations_make_the_schema_once(database_url):
    databases = [
        Database(database_url.replace("postgres:", "postgresql+psycopg:")) for _ in range(2)
    ]
    differences = [
        await database.run(lambda c: compare_metadata(MigrationContext.configure(c), metadata))
        for database in databases
    ]
    assert differences == [[], []]
    assert (
        await databases[0].run(lambda c: MigrationContext.configure(c).get_current_revision())
        == REVISION
    )
    assert databases[0].salt == databases[1].salt
    for database in databases:
        await database.close()


async def test_a_database_of_the_first_format_opens_whole(bot, telegram, folder):
    shutil.copy(ROOT / "tests" / "fixtures" / "format-1.sqlite3", folder.database)
    with closing(sqlite3.connect(folder.database, isolation_level=None)) as connection:
        connection.execute("UPDATE updates SET received = ?", [time.time()])  # they last a day
    await bot.start()
    waiting = await telegram.until(lambda call: call.shown)
    assert (waiting.shown.chat_id, "Leek goes with" in waiting.shown.text) == (1003, True)
    assert "✓ Vegan" in (await Person(telegram, 1001).say("/diet")).buttons
    assert "✓ Nut-free" in (await Person(telegram, 1001, group=-100).say("/diet")).buttons
    assert "✓ Deutsch" in (await Person(telegram, 1002).say("/language")).buttons


async def test_unreadable_diets_are_said_and_no_list_is_sent(bot, friend, folder, expected_errors):
    expected_errors.append("database is not answering")
    folder.database.write_text("not a database" * 100)
    await bot.start()
    reply = await friend.say("basil")
    assert (DOWN in reply.text, reply.names) == (True, [])
    inline = await friend.inline("basil")
    assert (DOWN in inline["button"]["text"], inline["results"]) == (True, [])
    for command in ("/diet vegan", "/language de", "/forget"):
        assert DOWN in (await friend.say(command)).text
    assert "/pair" in (await friend.say("/help")).text
    folder.database.unlink()
    assert (await friend.tap(reply, "Try again")).names


class Cable:
    """A connection to the database server that can be pulled."""

    def __init__(self, port):
        self.target, self.port, self.ends = port, free_port(), []

    async def plug(self):
        self.server = await asyncio.start_server(self.join, "127.0.0.1", self.port)

    def pull(self):
        self.server.close()
        for end in self.ends:
            end.transport.abort()

    async def join(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target)
        self.ends += [writer, far_writer]
        await asyncio.gather(self.copy(reader, far_writer), self.copy(far_reader, writer))

    async def copy(self, reader, writer):
        with suppress(ConnectionError):
            while chunk := await reader.read(65536):
                writer.write(chunk)
        writer.close()


async def test_postgres_may_be_away_at_start_and_later(bot, friend, postgres, expected_errors):
    expected_errors.append("database is not answering")
    url = make_url(postgres)
    cable = Cable(url.port)
    await bot.start(database_url=url.set(port=cable.port).render_as_string(False))
    assert DOWN in (await friend.say("basil")).text
    await cable.plug()
    assert "✓ Vegan" in (await friend.say("/diet vegan")).buttons
    cable.pull()
    assert DOWN in (await friend.say("basil")).text
    await cable.plug()
    assert "Vegan" in (await friend.say("basil")).text
    await bot.stop()
    cable.pull()
