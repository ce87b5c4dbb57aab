import os
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import make_url

from bot.dispatch import dispatcher
from bot.storage.database import Database
from bot.storage.schema import REVISION, metadata
from tests.cable import Cable
from tests.conftest import eventually, for_sqlalchemy, new_postgres
from tests.fake_telegram.people import Person
from tests.fake_telegram.process import free_port

DOWN = "can't reach saved diets"


async def test_migrations_make_the_schema_once(database_url):
    databases = [Database(for_sqlalchemy(database_url)) for _ in range(2)]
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


async def test_postgres_may_be_away_at_start_and_later(bot, friend, postgres, expected_errors):
    expected_errors.append("database is not answering")
    cable = Cable(postgres)
    await bot.start(database_url=cable.url)
    assert DOWN in (await friend.say("basil")).text
    await cable.plug()
    assert "Your diet: vegan" in (await friend.say("/diet vegan")).text
    cable.pull()
    assert DOWN in (await friend.say("basil")).text
    await cable.plug()
    assert "vegan" in (await friend.say("basil")).text
    await bot.stop()
    cable.pull()


@pytest.fixture
def pgbouncer(tmp_path_factory):
    """The address of an empty database behind a pooler with one session for all its clients."""
    if not (program := shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")):
        pytest.skip("needs pgbouncer")
    with new_postgres() as direct:
        url, port = make_url(direct), free_port()
        settings = tmp_path_factory.mktemp("pgbouncer") / "pgbouncer.ini"
        settings.write_text(
            f"[databases]\n* = host={url.host} port={url.port} user={url.username}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 1\n"
            + ("user = nobody\n" if os.geteuid() == 0 else "")
        )
        with subprocess.Popen([program, settings], stderr=subprocess.PIPE, text=True) as process:
            assert any("process up" in line for line in process.stderr)
            yield url.set(port=port).render_as_string(False)
            process.kill()


async def test_it_works_behind_a_transaction_pooler(bot, friend, pgbouncer):
    for diet in ("vegan", "nut-free"):  # the second process meets the session that the first used
        await bot.start(database_url=pgbouncer)
        await friend.say(f"/diet {diet}")
        for _ in range(7):  # psycopg would prepare a statement at its sixth use
            assert diet in (await friend.say("basil")).text.lower()
    await bot.stop()


@pytest.mark.parametrize("during_backup", [False, True])
async def test_forget_leaves_nothing_on_the_disk(bot, telegram, folder, monkeypatch, during_backup):
    monkeypatch.setattr(dispatcher, "RENEWAL", 0.2 if during_backup else 3600)
    person = Person(telegram, 0x1A2B3C4D5E)
    traces = (person.id.to_bytes(5), str(person.id).encode(), b"pescatarian")

    def on_disk():
        # Another process reads them: closing a file here would drop the bot's locks on it.
        stored = subprocess.check_output(["cat", *folder.path.glob("foodpair.sqlite3*")])
        return [trace in stored for trace in traces]

    await bot.start()
    for text in ("/diet pescatarian", "leek, pescatarian"):
        await person.say(text)
        await person.in_group().say(f"/pair {text}" if "leek" in text else text)
    assert all(on_disk())
    with closing(sqlite3.connect(folder.database)) as backup:
        if during_backup:
            backup.executescript("BEGIN; SELECT * FROM profiles")
        await person.say("/forget")
    await eventually(lambda: not any(on_disk()))
