"""Requests remembered for a while, as JSON with ids: last lookups, and buttons too big to pack."""

import time
from collections.abc import Mapping

from cachetools import TTLCache
from sqlalchemy import Connection, Insert, delete, select

from bot.core.encoding import KEY_MARK
from bot.storage.database import Database
from bot.storage.schema import memos

LAST_LOOKUP_LIFE = 30 * 60  # seconds
BUTTON_LIFE = 30 * 24 * 3600
BUTTONS_PER_SENDER = 300  # in an hour; further ones last only as long as a last lookup
HOUR = 3600
MOST_BUTTONS = 100_000
TRIMMED_EVERY = 1000  # stored buttons


class Memos:
    def __init__(self, database: Database) -> None:
        self._database = database
        insert = database.insert(memos)
        self._replace = insert.on_conflict_do_update(
            index_elements=["name"],
            set_={"request": insert.excluded.request, "expires": insert.excluded.expires},
        )
        self._extend = insert.on_conflict_do_update(
            index_elements=["name"],
            set_={"expires": insert.excluded.expires},
            where=memos.c.expires < insert.excluded.expires,
        )
        self._stored: TTLCache[tuple[int | None, float], int] = TTLCache(10_000, HOUR)
        self._since_trimmed = 0

    async def keep_buttons(self, requests: Mapping[str, str], sender: int | None) -> None:
        """Not worth waiting on the disk for: at worst, a tap gets "please ask again"."""
        this_hour = sender, time.time() // HOUR
        stored = self._stored[this_hour] = self._stored.get(this_hour, 0) + len(requests)
        life = BUTTON_LIFE if stored <= BUTTONS_PER_SENDER else LAST_LOOKUP_LIFE
        self._since_trimmed += len(requests)
        if must_trim := self._since_trimmed >= TRIMMED_EVERY:
            self._since_trimmed = 0

        def keep(connection: Connection) -> None:
            self._keep(connection, self._extend, requests, life)
            if must_trim:
                _trim(connection)

        await self._database.run(keep, synced=False)

    def keep_last_lookups(self, connection: Connection, requests: Mapping[int, str]) -> None:
        named = {last_lookup(user_id): request for user_id, request in requests.items()}
        self._keep(connection, self._replace, named, LAST_LOOKUP_LIFE)

    def _keep(
        self, connection: Connection, upsert: Insert, requests: Mapping[str, str], life: float
    ) -> None:
        expires = time.time() + life
        # Sorted, so that two replicas lock rows in the same order.
        rows = [{"name": n, "request": r, "expires": expires} for n, r in sorted(requests.items())]
        if rows:
            connection.execute(upsert, rows)


def _trim(connection: Connection) -> None:
    """Past the most buttons that are kept, drop those that would expire first."""
    is_button = memos.c.name.startswith(KEY_MARK)
    latest = select(memos.c.expires).where(is_button).order_by(memos.c.expires.desc())
    cut = latest.offset(MOST_BUTTONS).limit(1).scalar_subquery()
    connection.execute(delete(memos).where(is_button, memos.c.expires <= cut))


def last_lookup(user_id: int | None) -> str:
    return f"last {user_id}"


def forget_last_lookup(connection: Connection, user_id: int | None) -> None:
    connection.execute(delete(memos).filter_by(name=last_lookup(user_id)))


def drop_expired(connection: Connection) -> None:
    connection.execute(delete(memos).where(memos.c.expires < time.time()))
