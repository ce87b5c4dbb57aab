"""Jobs between their acknowledgement and their answer, so that a crash loses none.

A row is claimed once, in the transaction that applies its change of settings. So a change applies
once, and replicas answer a repeated update once. The owner renews a lease while it works; when
the lease runs out, another process takes the row over.
"""

import secrets
import time
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection, delete, update

from bot.batching import Batcher
from bot.core.request import Refusal
from bot.core.saved import BLANK, Change, Edit, Forget, Profile, Saved
from bot.dispatch.jobs import Job
from bot.storage.database import Database, StorageError
from bot.storage.memos import Memos, drop_expired
from bot.storage.profiles import Party, Profiles
from bot.storage.recall import Recall, Wanted
from bot.storage.schema import jobs

LEASE = 10  # seconds
REMEMBERED = 25 * 3600  # Telegram repeats an update for a day at most


class _Outcome(NamedTuple):
    """Of a job's change."""

    saved: Saved
    refusal: Refusal | None


class Journal:
    def __init__(self, database: Database, bot_id: int, *, is_alone: bool) -> None:
        """A process that cannot have replicas need not wait for a lease to run out."""
        self.is_alone = is_alone
        self.recall = Recall(database)
        self._database = database
        self._profiles = Profiles(database)
        self._memos = Memos(database)
        self._bot_id = bot_id
        self._me = secrets.randbits(62)
        self._insert = database.insert(jobs).on_conflict_do_nothing().returning(jobs.c.key)
        self._finish = (
            update(jobs)
            .where(database.among(jobs.c.key, "keys"))
            .values(job=None, owner=None, held_until=None)
        )
        self._forgetting: set[int] = set()  # the keys of jobs that ask for it
        self._must_wipe = True  # an earlier process may have died just before it did
        self.claim = Batcher(self._claim)

    async def apply(self, change: Change, party: Party) -> Saved:
        """For what the bot finds out by itself, such as that a member has gone."""

        def apply(connection: Connection) -> Saved:
            self._profiles.apply(connection, change, party)
            return self._saved(connection, party)

        return await self._database.run(apply)

    async def finish(self, keys: Collection[int]) -> None:
        """Not worth waiting on the disk for: at worst, a reply is sent twice."""
        await self._database.run(
            lambda connection: connection.execute(self._finish, {"keys": list(keys)}), synced=False
        )
        if not self._forgetting.isdisjoint(keys):  # the job itself named the person
            self._forgetting.difference_update(keys)
            await self._wipe()

    async def renew(self) -> list[tuple[int, str]]:
        """Takes over what others abandoned. Returns all that this process holds, oldest first."""

        def renew(connection: Connection) -> list[tuple[int, str]]:
            now = time.time()
            connection.execute(delete(jobs).where(jobs.c.received < now - REMEMBERED))
            drop_expired(connection)
            open_rows = update(jobs).where(jobs.c.owner >= 0, jobs.c.bot_id == self._bot_id)
            if not self.is_alone:
                open_rows = open_rows.where((jobs.c.owner == self._me) | (jobs.c.held_until < now))
            held = open_rows.values(owner=self._me, held_until=now + LEASE)
            rows = connection.execute(held.returning(jobs.c.received, jobs.c.key, jobs.c.job))
            return [(key, job) for _, key, job in sorted(map(tuple, rows))]

        held = await self._database.run(renew)
        if self._must_wipe:
            await self._wipe()
        return held

    async def release(self) -> None:
        statement = update(jobs).filter_by(owner=self._me).values(held_until=0)
        await self._database.run(lambda connection: connection.execute(statement))

    async def _claim(self, groups: list[list[Job]]) -> list[list[Job]]:
        """Of each group of jobs, those that are new, and so this process's to answer."""
        offered = [job for group in groups for job in group]
        now = time.time()
        row = {"bot_id": self._bot_id, "owner": self._me, "held_until": now + LEASE}
        rows = [
            row | {"key": job.key, "job": job.dumped, "received": now + place * 1e-6}  # in order
            for place, job in enumerate(offered)
        ]
        # A power cut may cost the last questions their answers, but never a change of settings.
        new = await self._database.run(
            lambda connection: self._store(connection, offered, rows),
            synced=any(job.changes_settings for job in offered),
        )
        for job in offered:
            if outcome := new.get(job.key):
                job.subject = outcome.refusal or job.subject
                # Without the settings, the job's own change was never planned.
                job.saved = job.saved and outcome.saved
        if forgetting := {job.key for job in offered if isinstance(job.change, Forget)} & set(new):
            self._forgetting |= forgetting
            await self._wipe()
        return [[job for job in group if job.key in new] for group in groups]

    def _store(
        self, connection: Connection, offered: list[Job], rows: list[dict[str, object]]
    ) -> dict[int, _Outcome | None]:
        new: dict[int, _Outcome | None] = dict.fromkeys(connection.scalars(self._insert, rows))
        claimed = [job for job in offered if job.key in new]
        lookups = {job.origin.user_id or 0: job.last_lookup for job in claimed if job.last_lookup}
        self._memos.keep_last_lookups(connection, lookups)
        for job in claimed:
            if not job.changes_settings:
                continue
            party = job.origin.party
            refusal = job.change and self._profiles.apply(connection, job.change, party)
            # Too many foods must not cost the diets. The reply tells what was not saved.
            for part in (Profile(job.lasting.diets), Profile(excluded=job.lasting.excluded)):
                if part != BLANK:
                    self._profiles.apply(connection, Edit(add=part), party)
            new[job.key] = _Outcome(self._saved(connection, party), refusal or None)
            if refusal:
                refused = Job(job.key, job.origin, refusal, job.engine).dump()
                connection.execute(update(jobs).filter_by(key=job.key).values(job=refused))
        return new

    def _saved(self, connection: Connection, party: Party) -> Saved:
        return self.recall.within(connection, [Wanted(party)])[0].saved

    async def _wipe(self) -> None:
        """If it fails, the next renewal tries again."""
        self._must_wipe = True
        with suppress(StorageError):
            self._must_wipe = not await self._database.wipe_log()
