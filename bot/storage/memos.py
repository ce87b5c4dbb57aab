"""Requests remembered for a while, as JSON with ids: last lookups, and buttons too big to pack."""

import time
from collections.abc import Mapping

from sqlalchemy import Connection, delete

from bot.storage.database import Database
from bot.storage.schema import memos

LAST_LOOKUP_LIFE = 30 * 60  # seconds
BUTTON_LIFE = 30 * 24 * 3600


class Memos:
    def __init__(self, database: Database) -> None:
        self._database = database
        insert = database.insert(memos)
        self._upsert = insert.on_conflict_do_update(
            index_elements=["name"],
            set_={"request": insert.excluded.request, "expires": insert.excluded.expires},
        )

    async def keep_buttons(self, requests: Mapping[str, str]) -> None:
        """Not worth waiting on the disk for: at worst, a tap gets "please ask again"."""
        await self._database.run(
            lambda connection: self._keep(connection, requests, BUTTON_LIFE), synced=False
        )

    def keep_last_lookups(self, connection: Connection, requests: Mapping[int, str]) -> None:
        named = {last_lookup(user_id): request for user_id, request in requests.items()}
        self._keep(connection, named, LAST_LOOKUP_LIFE)

    def _keep(self, connection: Connection, requests: Mapping[str, str], life: float) -> None:
        expires = time.time() + life
        # Sorted, so that two replicas lock rows in the same order.
        rows = [{"name": n, "request": r, "expires": expires} for n, r in sorted(requests.items())]
        if rows:
            connection.execute(self._upsert, rows)


def last_lookup(user_id: int | None) -> str:
    return f"last {user_id}"


def forget_last_lookup(connection: Connection, user_id: int | None) -> None:
    connection.execute(delete(memos).filter_by(name=last_lookup(user_id)))


def drop_expired(connection: Connection) -> None:
    connection.execute(delete(memos).where(memos.c.expires < time.time()))
