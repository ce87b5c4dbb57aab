import asyncio
import os
import socket
import uuid
from contextlib import suppress
from pathlib import Path

import psycopg
import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import make_url

from bot.own_data.folder import DataFolder
from bot.service import serve
from bot.settings import Settings
from bot.transport.pacing import ChatRates, Rate
from engine.engine import Engine
from tests.fake_telegram.people import Person
from tests.fake_telegram.process import ADMIN, SETTINGS, start_process, stop_process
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
UNPACED = ChatRates(Rate(1000, 1), Rate(1000, 1))


@pytest.fixture(autouse=True)
def isolated(monkeypatch, tmp_path):
    """No developer's settings or data, and no address but loopback."""
    for name in [name for name in os.environ if name.startswith(SETTINGS)]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("DATA_DIR", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    look_up = socket.getaddrinfo

    def loopback_only(host, *arguments, **options):
        assert host in ("127.0.0.1", "0.0.0.0", "localhost"), f"a test reached for {host}"
        return look_up(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)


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


@pytest.fixture
def postgres():
    """The address of an empty database."""
    server = os.environ.get("TEST_POSTGRES_URL")
    if not server:
        pytest.skip("needs TEST_POSTGRES_URL")
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield make_url(server).set(drivername="postgres", database=name).render_as_string(False)
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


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


class Bot:
    """The real application, in this process."""

    def __init__(self, telegram, folder):
        self.telegram, self.folder, self.task = telegram, folder, None

    async def start(self, rates=UNPACED, **overrides):
        await self.stop()
        given = {"telegram_bot_token": TOKEN, "telegram_api_url": self.telegram.url,
                 "admin_ids": str(ADMIN), "messages_per_second": 10_000, **overrides}  # fmt: skip
        since = len(self.telegram.calls)
        self.task = asyncio.create_task(serve(Settings(**given), self.folder, rates))
        started = asyncio.create_task(
            self.telegram.until(lambda c: c.method in ("getUpdates", "setWebhook"), since)
        )
        await asyncio.wait([self.task, started], return_when=asyncio.FIRST_COMPLETED)
        started.cancel()
        if self.task.done():
            await self.stop()

    async def stop(self):
        if task := self.task:
            self.task = None
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task


@pytest.fixture
async def bot(telegram, folder, caplog):
    """Not yet started."""
    bot = Bot(telegram, folder)
    yield bot
    await bot.stop()
    assert not [r for r in caplog.get_records("call") if "Could not answer" in r.message]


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
async def launch(telegram, folder):
    """Starts `foodpair run` as a process, and ends it after the test."""
    processes = []

    async def launch(*command, path=folder.path, **settings):
        processes.append(await start_process(telegram, path, *command, **settings))
        return processes[-1]

    yield launch
    for process in processes:
        await stop_process(process, kill=True)
