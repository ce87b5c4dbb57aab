"""Changes that nobody will repeat, kept in memory until the database takes them.

They are a group's events and the restrictions that someone stated. The latter hold meanwhile.
"""

from collections import deque
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from bot.core.request import GroupEvent
from bot.core.saved import BLANK, Profile, with_restrictions
from bot.dispatch.jobs import Job
from bot.dispatch.journal import Journal
from bot.storage.database import StorageError

MAX_POSTPONED = 10_000


class Postponed:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._jobs: deque[Job] = deque()
        self._is_storing = False

    @property
    def moving(self) -> set[int | None]:
        """The groups whose move is not stored yet, and which would seem to have no diets."""
        return {job.origin.chat_id for job in self._jobs if job.subject is GroupEvent.MOVED}

    def add(self, job: Job) -> bool:
        """Keep what must not be lost of a job that could not be stored. Say whether any was."""
        is_event = isinstance(job.subject, GroupEvent) and job.change is not None
        is_stated = job.lasting != BLANK and job.origin.user_id is not None
        if not (is_event or is_stated) or len(self._jobs) >= MAX_POSTPONED:
            return False
        self._jobs.append(job if is_event else replace(job, change=None, last_lookup=None))
        self._publish()
        return True

    async def store(self) -> None:
        if not self._jobs or self._is_storing:
            return
        self._is_storing, count = True, len(self._jobs)
        try:
            with suppress(StorageError):
                stored = await self._journal.claim(list(islice(self._jobs, count)))
                for _ in range(count):
                    self._jobs.popleft()
                self._publish()
                await self._journal.finish([job.key for job in stored])
        finally:
            self._is_storing = False

    def _publish(self) -> None:
        """The mapping is replaced whole, as the database's thread reads it too."""
        pending: dict[tuple[int, int], Profile] = {}
        for job in self._jobs:
            if job.lasting != BLANK:
                seat = job.origin.party.seat
                pending[seat] = with_restrictions(pending.get(seat, BLANK), job.lasting)
        self._journal.recall.pending = pending
