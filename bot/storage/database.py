"""One connection to SQLite or PostgreSQL, used from one thread, off the event loop."""

import asyncio
import logging
import sqlite3
import subprocess
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from sqlalchemy import URL, Connection, Table, create_engine, event, inspect, make_url, select, text
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from bot.processes import ROOT, module_command
from bot.storage.schema import REVISION, state

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql

log = logging.getLogger(__name__)

PATIENCE = 4  # seconds
POSTGRES_TIMEOUTS = {"connect_timeout": 3, "tcp_user_timeout": 5000, "keepalives_idle": 5}

Item = TypeVar("Item")
Result = TypeVar("Result")


class StorageError(Exception):
    """The database did not answer. It may again."""


class Database:
    def __init__(self, url: str | URL) -> None:
        self._url = make_url(url)
        self.is_sqlite = self._url.get_backend_name() == "sqlite"
        if self.is_sqlite:
            self._url = self._url.set(database=str(Path(self._url.database or "").absolute()))
        arguments = {"timeout": 2} if self.is_sqlite else POSTGRES_TIMEOUTS
        self._engine = create_engine(self._url, connect_args=arguments, hide_parameters=True)
        if self.is_sqlite:
            event.listen(self._engine, "connect", _tune_sqlite)
        self._thread = ThreadPoolExecutor(1, "database")
        self._is_reachable = True
        self.salt = b""  # known after the first successful call

    def insert(self, table: Table) -> "postgresql.Insert":
        """An insert that can say what to do on a conflict. Both dialects spell that alike."""
        dialect = import_module(f"sqlalchemy.dialects.{self._url.get_backend_name()}")
        return cast("postgresql.Insert", dialect.insert(table))

    async def run(self, work: Callable[[Connection], Result], *, synced: bool = True) -> Result:
        """Runs `work` in one transaction. It may run twice, so it must be safe to repeat.

        What is not `synced` to the disk outlives a crash, but perhaps not a power cut.
        """
        try:
            async with asyncio.timeout(PATIENCE if self.salt else 5 * PATIENCE):
                loop = asyncio.get_running_loop()
                result = await loop.run_in_executor(self._thread, self._run, work, synced)
        except (SQLAlchemyError, OSError) as error:
            if self._is_reachable:
                log.error("The database is not answering: %s", _cause(error))
            self._is_reachable = False
            raise StorageError from error
        if not self._is_reachable:
            log.info("The database is answering again.")
        self._is_reachable = True
        return result

    async def close(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self._engine.dispose)
        self._thread.shutdown()

    def _run(
        self, work: Callable[[Connection], Result], synced: bool, *, may_retry: bool = True
    ) -> Result:
        try:
            self.salt = self.salt or self._open()
            with self._engine.begin() as connection:
                if self.is_sqlite and connection.info.get("synced") != synced:
                    connection.exec_driver_sql(
                        f"PRAGMA synchronous = {'FULL' if synced else 'NORMAL'}"
                    )
                    connection.info["synced"] = synced
                return work(connection)
        except DBAPIError as error:
            # The first use of a connection after the server restarted.
            if error.connection_invalidated and may_retry:
                return self._run(work, synced, may_retry=False)
            raise

    def _open(self) -> bytes:
        """Brings the tables up to date, and returns the salt."""
        if self.is_sqlite and self._url.database:
            Path(self._url.database).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self._engine.connect() as connection:
            is_new = not inspect(connection).has_table("alembic_version")
            revision = None if is_new else connection.scalar(text("SELECT * FROM alembic_version"))
        if revision != REVISION:
            # In a process of its own: Alembic would hold 11 MB for as long as the bot runs.
            address = self._url.render_as_string(hide_password=False)
            done = subprocess.run(
                module_command("bot.storage.migrate"),
                input=address,
                text=True,
                capture_output=True,
                cwd=ROOT,
                check=False,
            )
            if done.returncode:
                raise OSError(done.stderr.strip())
        with self._engine.connect() as connection:
            return bytes.fromhex(
                connection.execute(select(state.c.value).filter_by(name="salt")).scalar_one()
            )


class Batcher(Generic[Item, Result]):
    """Gathers the calls that arrive during one trip to the database into the next."""

    def __init__(
        self, database: Database, work: Callable[[Connection, list[Item]], list[Result]]
    ) -> None:
        self._database = database
        self._work = work
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
        self._task: asyncio.Task[None] | None = None

    def __call__(self, item: Item) -> asyncio.Future[Result]:
        future = asyncio.get_running_loop().create_future()
        self._waiting.append((item, future))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return future

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:500], self._waiting[500:]
            await self._serve([item for item, _ in batch], [future for _, future in batch])

    async def _serve(self, items: list[Item], futures: list[asyncio.Future[Result]]) -> None:
        try:
            results = await self._database.run(lambda connection: self._work(connection, items))
        except Exception as error:
            for future in futures:
                if not future.done():
                    future.set_exception(error)
            return
        for future, result in zip(futures, results, strict=True):
            if not future.done():
                future.set_result(result)


def _tune_sqlite(connection: sqlite3.Connection, _: Any) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA cache_size = -1000")  # in KB
    connection.execute("PRAGMA secure_delete = ON")  # /forget leaves nothing in free pages


def _cause(error: Exception) -> str:
    said = str(getattr(error, "orig", None) or error)
    return said.partition("\n")[0] or type(error).__name__
