"""Updates between their acknowledgement and their answer, so that a crash loses none.

A row is claimed once, which also makes replicas answer a repeated update once. Its owner
renews a lease while it works; when the lease runs out, another process takes the row over.
"""

import secrets
import time
from collections.abc import Collection

from sqlalchemy import Connection, bindparam, delete, update

from bot.storage.database import Batcher, Database
from bot.storage.schema import updates

LEASE = 10  # seconds
REMEMBERED = 25 * 3600  # Telegram repeats an update for a day at most

_FINISH = (
    update(updates)
    .where(updates.c.key.in_(bindparam("keys", expanding=True)))
    .values(job=None, owner=None, held_until=None)
)


class Journal:
    def __init__(self, database: Database, bot_id: int, *, is_alone: bool) -> None:
        """A process that cannot have replicas need not wait for a lease to run out."""
        self._database = database
        self._bot_id = bot_id
        self._is_alone = is_alone
        self._me = secrets.randbits(62)
        self._insert = database.insert(updates).on_conflict_do_nothing().returning(updates.c.key)
        self.claim = Batcher(database, self._claim)

    async def finish(self, keys: Collection[int]) -> None:
        """Not worth waiting on the disk for: at worst, a reply is sent twice."""
        await self._database.run(
            lambda connection: connection.execute(_FINISH, {"keys": list(keys)}), synced=False
        )

    async def amend(self, key: int, job: str) -> None:
        statement = update(updates).filter_by(key=key, owner=self._me).values(job=job)
        await self._database.run(lambda connection: connection.execute(statement))

    async def renew(self) -> list[tuple[int, str]]:
        """Takes over what others abandoned. Returns all that this process holds, oldest first."""

        def renew(connection: Connection) -> list[tuple[int, str]]:
            now = time.time()
            connection.execute(delete(updates).where(updates.c.received < now - REMEMBERED))
            open_rows = update(updates).where(
                updates.c.owner >= 0, updates.c.bot_id == self._bot_id
            )
            if not self._is_alone:
                open_rows = open_rows.where(
                    (updates.c.owner == self._me) | (updates.c.held_until < now)
                )
            held = open_rows.values(owner=self._me, held_until=now + LEASE)
            rows = connection.execute(
                held.returning(updates.c.received, updates.c.key, updates.c.job)
            )
            return [(key, job) for _, key, job in sorted(map(tuple, rows))]

        return await self._database.run(renew)

    async def release(self) -> None:
        statement = update(updates).filter_by(owner=self._me).values(held_until=0)
        await self._database.run(lambda connection: connection.execute(statement))

    def _claim(self, connection: Connection, jobs: list[tuple[int, str]]) -> list[bool]:
        """For each key and job: whether it is new, and so this process's to answer."""
        now = time.time()
        row = {"bot_id": self._bot_id, "owner": self._me, "held_until": now + LEASE}
        rows = [
            row | {"key": key, "job": job, "received": now + place * 1e-6}  # keeps their order
            for place, (key, job) in enumerate(jobs)
        ]
        new = set(connection.execute(self._insert, rows).scalars().all())
        return [key in new for key, _ in jobs]
