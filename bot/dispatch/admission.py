"""Turning arrivals into jobs in the order sent, each with the settings as they stand by then.

A change of settings is stored here, before the update is acknowledged and before any queue. So it
holds for every later message, on any replica, whatever becomes of its reply.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from cachetools import FIFOCache
from msgspec.structs import replace

from bot.core.encoding import is_key
from bot.core.request import Refusal
from bot.core.saved import Forget, Saved, with_restrictions
from bot.dispatch.jobs import Arrival, Handler, Job, Origin
from bot.dispatch.journal import Journal
from bot.dispatch.postponed import Postponed
from bot.stats import Stats
from bot.storage.database import StorageError
from bot.storage.profiles import Party
from bot.storage.recall import Recalled, Wanted

log = logging.getLogger(__name__)

REPEATS_REMEMBERED = 5000
FEW = 20
HEAD_START = 0.003  # seconds, for a lone reply, with which the writing thread would compete

Stored = asyncio.Future[bool]  # whether the journal has the job; pending while it is written


class Admitted(NamedTuple):
    job: Job
    stored: Stored


class Admission:
    def __init__(
        self, handler: Handler, journal: Journal, stats: Stats, start: Callable[[Admitted], None]
    ) -> None:
        self._handler = handler
        self._journal = journal
        self._stats = stats
        self._start = start
        # It tells repeats that the journal does not have yet, or cannot be asked about.
        self.seen: FIFOCache[int, bool] = FIFOCache(REPEATS_REMEMBERED)
        self._unwritten_lookups: dict[int | None, str] = {}
        self._postponed = Postponed(journal)

    async def admit(self, deliveries: list[list[Arrival]]) -> list[list[Admitted]]:
        """Start the new jobs of each delivery, and return them.

        Calls may overlap only if they are for different chats.
        """
        await self._postponed.store()
        waiting = deque(arrival for delivery in deliveries for arrival in delivery)
        admitted: dict[int, Admitted] = {}
        while waiting:
            if jobs := await self._understand_some(waiting):
                for each in await self._store(jobs):
                    admitted[each.job.key] = each
                    self._start(each)
        return [[admitted[a.key] for a in some if a.key in admitted] for some in deliveries]

    async def _understand_some(self, waiting: deque[Arrival]) -> list[Job]:
        """Takes arrivals, up to the first whose settings an earlier one of them changes."""
        jobs: list[Job] = []
        changed: set[object] = set()
        for recalled in await self._recall(waiting):
            if changed and not changed.isdisjoint(_depends_on(waiting[0].origin)):
                break
            if job := await self._understand(waiting.popleft(), recalled):
                jobs.append(job)
                if job.changes_settings:
                    changed |= _is_changed_by(job)
        return jobs

    async def _recall(self, arrivals: deque[Arrival]) -> list[Recalled | None]:
        wanted = [
            Wanted(each.origin.party, each.key, each.button if is_key(each.button) else None)
            for each in arrivals
        ]
        unwritten = self._unwritten_lookups.copy()  # their write may end during the read
        try:
            found = await self._journal.recall.read(wanted)
        except StorageError:
            return [None] * len(wanted)
        moving = self._postponed.moving
        return [
            None if party.group_id in moving else _with_lookup(recalled, party, unwritten)
            for (party, _, _), recalled in zip(wanted, found, strict=True)
        ]

    async def _understand(self, arrival: Arrival, recalled: Recalled | None) -> Job | None:
        if arrival.key in self.seen or (recalled and recalled.is_repeat):
            return None
        if recalled:
            recalled = _with_lookup(recalled, arrival.origin.party, self._unwritten_lookups)
        try:
            job = await self._handler.understand(arrival, recalled)
            if job:  # here, a request that cannot be stored fails no other
                job.dumped = job.dump()
        except Exception:
            self._stats.errors += 1
            log.exception("Could not understand an update")
            job = Job(arrival.key, arrival.origin, Refusal.FAULT, self._handler.engine)
            job.dumped = job.dump()
        if job:
            self.seen[job.key] = True
            if job.last_lookup:
                self._unwritten_lookups[job.origin.user_id] = job.last_lookup
            elif isinstance(job.change, Forget):
                self._unwritten_lookups.pop(job.origin.user_id, None)
        return job

    async def _store(self, jobs: list[Job]) -> list[Admitted]:
        """Without replicas or changes, a few replies need not wait for the journal.

        Many do, so that the next updates can be on their way while these are answered.
        """
        has_changes = any(job.changes_settings for job in jobs)
        if self._journal.is_alone and len(jobs) <= FEW and not has_changes:
            claiming = asyncio.create_task(self._claim(jobs, HEAD_START))
            return [Admitted(job, claiming) for job in jobs]
        await (claiming := asyncio.create_task(self._claim(jobs)))
        return [Admitted(job, claiming) for job in jobs if job.key in self.seen]

    async def _claim(self, jobs: list[Job], delay: float = 0) -> bool:
        try:
            ours = {job.key for job in await self._journal.claim(jobs, delay)}
        except StorageError:
            for job in jobs:
                if job.changes_settings:
                    is_kept = self._postponed.add(job)
                    job.saved = _as_if_saved(job) if is_kept and not job.change else None
            return False
        finally:
            for job in jobs:
                if self._unwritten_lookups.get(job.origin.user_id, "") is job.last_lookup:
                    del self._unwritten_lookups[job.origin.user_id]
        for job in jobs:
            if job.key not in ours:  # another replica's, and ours only if that one dies
                self.seen.pop(job.key, None)
        return True


def _as_if_saved(job: Job) -> Saved | None:
    """Return the settings as they will be once the job's restrictions are stored."""
    if not (saved := job.saved):
        return None
    here = with_restrictions(saved.here, job.lasting)
    if job.origin.in_group:
        table = {**saved.table, job.origin.user_id or 0: here}
        return replace(saved, here=here, table=table, is_pending=True)
    return replace(saved, here=here, own=here, is_pending=True)


def _with_lookup(recalled: Recalled, party: Party, lookups: dict[int | None, str]) -> Recalled:
    if party.is_private and party.user_id in lookups:
        return replace(recalled, last_lookup=lookups[party.user_id])
    return recalled


def _depends_on(origin: Origin) -> set[object]:
    return {origin.user_id, origin.chat_id, origin.asker}


def _is_changed_by(job: Job) -> set[object]:
    origin, alias = job.origin, job.saved.alias if job.saved else None
    return {each for each in (origin.user_id, origin.chat_id, origin.old_chat_id, alias) if each}
