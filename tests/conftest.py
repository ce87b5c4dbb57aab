import asyncio
import logging
import os
import re
import shutil
import socket
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg
import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import make_url

from bot import service
from bot.own_data.folder import DataFolder
from bot.own_data.holder import EngineHolder
from bot.settings import load_settings
from bot.storage.migrate import migrate
from bot.storage.schema import metadata
from bot.telegram.pacing import ChatRates, Rate
from engine.engine import Engine
from tests.fake_telegram.people import Person
from tests.fake_telegram.process import ADMIN, SETTINGS, free_port, start_process, stop_process
from tests.fake_telegram.server import TOKEN, FakeTelegram

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]
DATASETS = ROOT.parent / "shared" / "datasets"
WEBHOOK_URL = "https://example.com/some/hook"
UNPACED = ChatRates(Rate(1000, 1), Rate(1000, 1))


@pytest.fixture(autouse=True)
def isolated(monkeypatch, tmp_path):
    """No developer's settings or data."""
    for name in [name for name in os.environ if name.startswith(SETTINGS)]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("DATA_DIR", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def offline(monkeypatch, request):
    """No address but loopback, unless the test downloads the pretrained encoder."""
    if request.node.get_closest_marker("training"):
        return
    for name in [name for name in os.environ if "proxy" in name.lower()]:
        monkeypatch.delenv(name)
    look_up = socket.getaddrinfo

    def loopback_only(host, *arguments, **options):
        assert host in ("127.0.0.1", "0.0.0.0", "localhost"), f"a test reached for {host}"
        return look_up(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)


@pytest.fixture(autouse=True)
def expected_errors(caplog):
    """Any error that is logged fails the test, unless it holds a phrase added to this list."""
    expected = []
    yield expected
    records = (r for phase in ("setup", "call", "teardown") for r in caplog.get_records(phase))
    logged = [caplog.handler.format(r) for r in records if r.levelno >= logging.ERROR]
    assert_only_expected(logged, expected)


def assert_only_expected(errors, phrases):
    assert not [error for error in errors if not any(phrase in error for phrase in phrases)]


@pytest.fixture(scope="session")
def engine():
    return Engine.load().prepared()


@pytest.fixture(scope="session")
def datasets():
    if not DATASETS.is_dir():
        pytest.skip("needs the public datasets in ../shared/datasets")
    return DATASETS


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "data" / "recipes").mkdir(parents=True)
    return DataFolder(tmp_path / "data")


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "foodpair.sqlite3"
    migrate(f"sqlite:///{path}")
    return path


@contextmanager
def new_postgres():
    server = os.environ.get("TEST_POSTGRES_URL")
    if not server:
        pytest.skip("needs TEST_POSTGRES_URL")
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield make_url(server).set(drivername="postgres", database=name).render_as_string(False)
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def for_sqlalchemy(url):
    return url.replace("postgres://", "postgresql+psycopg://")


@pytest.fixture(scope="session")
def shared_postgres():
    with new_postgres() as url:
        migrate(for_sqlalchemy(url))
        yield url


@pytest.fixture
def postgres(shared_postgres):
    """The address of a database with empty tables."""
    with psycopg.connect(shared_postgres) as connection:
        for table in metadata.tables.keys() - {"state"}:
            connection.execute(f"DELETE FROM {table}")
        connection.execute("DELETE FROM state WHERE name != 'salt'")
    return shared_postgres


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, folder):
    if request.param == "sqlite":
        return f"sqlite:///{folder.database}"
    return request.getfixturevalue("postgres")


@pytest.fixture
async def telegram():
    server = await FakeTelegram().start()
    yield server
    await server.stop()
    assert server.violations == []


async def eventually(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


class Bot:
    """The real application, in this process."""

    def __init__(self, telegram, folder):
        self.telegram, self.folder, self.task = telegram, folder, None

    async def start(self, rates=UNPACED, **overrides):
        await self.stop()
        given = {"telegram_bot_token": TOKEN, "telegram_api_url": self.telegram.url,
                 "admin_ids": str(ADMIN), "messages_per_second": 10_000, **overrides}  # fmt: skip
        since, self.port = len(self.telegram.calls), given.get("port")
        self.task = asyncio.create_task(service.serve(load_settings(given), self.folder, rates))
        started = asyncio.create_task(
            self.telegram.until(lambda c: c.method in ("getUpdates", "setWebhook"), since)
        )
        await asyncio.wait([self.task, started], return_when=asyncio.FIRST_COMPLETED)
        started.cancel()
        if self.task and self.task.done():
            await self.stop()
        return self

    async def start_webhook(self, **overrides):
        return await self.start(webhook_url=WEBHOOK_URL, port=free_port(), **overrides)

    async def post(self, update):
        """By webhook. Returns the status of the response."""
        numbered = update if "update_id" in update else self.telegram.numbered(update)
        return await self.telegram.post(self.port, json=numbered)

    async def ask(self, person, text):
        """By webhook."""
        since = len(self.telegram.calls)
        assert await self.post({"message": person.message(text)}) == 200
        is_reply = lambda call: call.shown and call.shown.chat_id == person.chat_id  # noqa: E731
        return (await self.telegram.until(is_reply, since)).shown

    async def ended(self):
        """Waits for it to stop by itself, and raises what stopped it."""
        task, self.task = self.task, None
        await asyncio.wait_for(task, 30)

    async def stop(self):
        if task := self.task:
            self.task = None
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task


@pytest.fixture
async def bot(telegram, folder, engine, sqlite_template, monkeypatch):
    """Not yet started. Until it has own data, it shares the tests' engine."""
    shutil.copy(sqlite_template, folder.database)
    load = EngineHolder._load

    def shared_or_loaded(holder, *arguments):
        has_own = folder.has_own_data() or folder.model.exists()
        return load(holder, *arguments) if has_own else engine

    monkeypatch.setattr(service, "TIME_TO_FINISH", 0.3)
    monkeypatch.setattr(EngineHolder, "_load", shared_or_loaded)
    bot = Bot(telegram, folder)
    yield bot
    await bot.stop()


@pytest.fixture
async def cook(bot, telegram):
    """Someone in a private chat with the running bot."""
    await bot.start()
    return Person(telegram, 1001)


@pytest.fixture
def friend(telegram):
    return Person(telegram, 1002)


@pytest.fixture
def admin(telegram):
    return Person(telegram, ADMIN)


@pytest.fixture
async def launch(telegram, folder, sqlite_template, expected_errors):
    """Starts `foodpair run` as a process, and ends it after the test."""
    processes, logs = [], set()

    async def launch(*command, path=folder.path, **settings):
        if not (path / sqlite_template.name).exists():
            path.mkdir(exist_ok=True)
            shutil.copy(sqlite_template, path)
        logs.add(path / "bot.log")
        processes.append(await start_process(telegram, path, *command, **settings))
        return processes[-1]

    yield launch
    for process in processes:
        await stop_process(process, kill=True)
    logged = "".join(log.read_text() for log in logs)
    assert_only_expected(re.findall(r"(?m)^.* (?:ERROR|CRITICAL) .*", logged), expected_errors)
