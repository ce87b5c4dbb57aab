"""SQLite or PostgreSQL, written from one thread, off the event loop."""

import asyncio
import errno
import logging
import sqlite3
import subprocess
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from sqlalchemy import (
    ARRAY,
    JSON,
    URL,
    Column,
    ColumnElement,
    Connection,
    Table,
    any_,
    bindparam,
    create_engine,
    event,
    func,
    inspect,
    make_url,
    select,
    text,
)
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from bot.processes import ROOT, module_command
from bot.settings import SettingsError
from bot.storage.schema import REVISION, state

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql

log = logging.getLogger(__name__)

PATIENCE = 4  # seconds
CHECKPOINT_PATIENCE = 50  # ms
RECOVERY = 30  # seconds without a failure, after which an outage is over
SQLITE_OPTIONS = {"timeout": 2}
POSTGRES_OPTIONS = {
    "connect_timeout": 3,
    "tcp_user_timeout": 5000,
    "keepalives_idle": 5,
    "prepare_threshold": None,  # a transaction pooler hands each statement to another session
}

Result = TypeVar("Result")


class StorageError(Exception):
    """The database did not answer. It may again."""


class OutageLog:
    """Logs an outage once. On a full disk reads still succeed, so one success does not end it."""

    def __init__(self) -> None:
        self._failed_at: float | None = None

    def note_failure(self, cause: str) -> None:
        if self._failed_at is None:
            log.error("The database is not answering: %s", cause)
        self._failed_at = time.monotonic()

    def note_success(self) -> None:
        if self._failed_at is not None and time.monotonic() - self._failed_at > RECOVERY:
            log.info("The database is answering again.")
            self._failed_at = None


class Database:
    def __init__(self, url: str | URL) -> None:
        self._url = make_url(url)
        self.is_sqlite = self._url.get_backend_name() == "sqlite"
        if self.is_sqlite:
            self._url = self._url.set(database=str(Path(self._url.database or "").absolute()))
        options = SQLITE_OPTIONS if self.is_sqlite else POSTGRES_OPTIONS
        self._engine = create_engine(self._url, connect_args=options, hide_parameters=True)
        if self.is_sqlite:
            event.listen(self._engine, "connect", _tune_sqlite)
        self._thread = ThreadPoolExecutor(1, "database")
        self._reader: Connection | None = None  # the event loop's own
        self._is_reachable = True
        self._outage = OutageLog()
        self.salt = b""  # known after the first successful call

    def insert(self, table: Table) -> "postgresql.Insert":
        """An insert that can say what to do on a conflict. Both dialects spell that alike."""
        dialect = import_module(f"sqlalchemy.dialects.{self._url.get_backend_name()}")
        return cast("postgresql.Insert", dialect.insert(table))

    def among(self, column: Column[Any], parameter: str) -> ColumnElement[bool]:
        """`IN` with the list as one parameter, so that the statement is the same for any list."""
        if self.is_sqlite:
            listed = func.json_each(bindparam(parameter, type_=JSON)).table_valued("value")
            return column.in_(select(listed.c.value))
        return column == any_(bindparam(parameter, type_=ARRAY(column.type)))

    async def read(self, work: Callable[[Connection], Result]) -> Result:
        """SQLite's readers wait for no writer, and take less time than a change of thread."""
        if self.is_sqlite and self.salt and self._is_reachable:
            try:
                self._reader = self._reader or self._engine.connect()
                return work(self._reader)
            except SQLAlchemyError:  # the usual way finds out why, and says so
                self._close_reader()
        return await self.run(work, synced=False)

    async def run(self, work: Callable[[Connection], Result], *, synced: bool = True) -> Result:
        """Runs `work` in one transaction. It may run twice, so it must be safe to repeat.

        What is not `synced` to the disk outlives a crash, but perhaps not a power cut.
        Work that has not reached its commit when patience runs out is rolled back.
        """
        try:
            result = await self._run_in_time(work, synced)
        except (SQLAlchemyError, OSError) as error:
            if self.is_sqlite and _is_read_only(error):
                raise SettingsError(
                    f"DATA_DIR: cannot write {self._url.database} ({_cause(error)}). "
                    "Make its folder writable, or set DATABASE_URL."
                ) from None
            self._outage.note_failure(_cause(error))
            self._is_reachable = False
            raise StorageError from error
        self._outage.note_success()
        self._is_reachable = True
        return result

    async def wipe_log(self) -> bool:
        """Empties SQLite's write-ahead log, which `secure_delete` does not cover.

        False if a reader, such as a backup, is in the way.
        """
        return not self.is_sqlite or await self.run(_checkpoint)

    async def close(self) -> None:
        self._close_reader()
        await asyncio.get_running_loop().run_in_executor(self._thread, self._engine.dispose)
        self._thread.shutdown()

    def _close_reader(self) -> None:
        if self._reader:
            self._reader.invalidate()
            self._reader.close()
            self._reader = None

    async def _run_in_time(self, work: Callable[[Connection], Result], synced: bool) -> Result:
        commit: Future[None] = Future()  # either this side cancels it, or the thread starts it
        loop = asyncio.get_running_loop()
        running = loop.run_in_executor(self._thread, self._run, work, synced, commit)
        try:
            await asyncio.wait([running], timeout=PATIENCE if self.salt else 5 * PATIENCE)
            if not running.done() and not commit.cancel():
                await asyncio.wait([running], timeout=PATIENCE)
            if not running.done():
                raise TimeoutError
            return running.result()
        finally:
            running.cancel()

    def _run(
        self,
        work: Callable[[Connection], Result],
        synced: bool,
        commit: Future[None],
        *,
        may_retry: bool = True,
    ) -> Result:
        try:
            self.salt = self.salt or self._open()
            with self._engine.begin() as connection:
                if self.is_sqlite and connection.info.get("synced") != synced:
                    connection.exec_driver_sql(
                        f"PRAGMA synchronous = {'FULL' if synced else 'NORMAL'}"
                    )
                    connection.info["synced"] = synced
                result = work(connection)
                if not (commit.running() or commit.set_running_or_notify_cancel()):
                    raise TimeoutError
                return result
        except DBAPIError as error:
            # The first use of a connection after the server restarted.
            if error.connection_invalidated and may_retry:
                return self._run(work, synced, commit, may_retry=False)
            raise

    def _open(self) -> bytes:
        """Brings the tables up to date, and returns the salt."""
        if self.is_sqlite and self._url.database:
            Path(self._url.database).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self._engine.connect() as connection:
            is_new = not inspect(connection).has_table("alembic_version")
            revision = None if is_new else connection.scalar(text("SELECT * FROM alembic_version"))
        if revision != REVISION:
            self._migrate()
        with self._engine.connect() as connection:
            return bytes.fromhex(
                connection.execute(select(state.c.value).filter_by(name="salt")).scalar_one()
            )

    def _migrate(self) -> None:
        """In a process of its own: Alembic would hold 11 MB for as long as the bot runs."""
        done = subprocess.run(
            module_command("bot.storage.migrate"),
            input=self._url.render_as_string(hide_password=False),
            text=True,
            capture_output=True,
            cwd=ROOT,
            check=False,
        )
        if done.returncode:
            raise OSError(done.stderr.strip())


def _tune_sqlite(connection: sqlite3.Connection, _: Any) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA cache_size = -1000")  # in KB
    connection.execute("PRAGMA secure_delete = ON")  # /forget leaves nothing in free pages


def _checkpoint(connection: Connection) -> bool:
    """Every write waits behind it, so it gives way to a reader sooner than they do."""
    usual = connection.scalar(text("PRAGMA busy_timeout"))
    connection.exec_driver_sql(f"PRAGMA busy_timeout = {CHECKPOINT_PATIENCE}")
    try:
        return not connection.scalar(text("PRAGMA wal_checkpoint(TRUNCATE)"))
    finally:
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {usual}")


def _is_read_only(error: Exception) -> bool:
    """Unlike a full disk or a lock, this will not pass."""
    is_denied = getattr(error, "errno", None) in (errno.EACCES, errno.EPERM, errno.EROFS)
    return is_denied or any(
        said in _cause(error) for said in ("readonly database", "unable to open database")
    )


def _cause(error: Exception) -> str:
    said = str(getattr(error, "orig", None) or error)
    return said.partition("\n")[0] or type(error).__name__
