"""From a raw update to a running job: parsed, stored, claimed once, and finished."""

import asyncio
import logging
import time
from collections import deque
from contextlib import suppress
from typing import Any

from cachetools import FIFOCache
from telegram import Bot, Update
from telegram.error import TelegramError

from bot.chat.conversation import Conversation
from bot.chat.jobs import Job
from bot.chat.updates import to_job
from bot.stats import Stats
from bot.storage.database import StorageError
from bot.storage.journal import Journal
from bot.transport.lanes import Lanes

log = logging.getLogger(__name__)

MAX_RUNNING = 1000
RENEWAL = 2  # seconds


class Intake:
    def __init__(
        self, bot: Bot, conversation: Conversation, journal: Journal, stats: Stats
    ) -> None:
        self._bot = bot
        self._conversation = conversation
        self._journal = journal
        self._stats = stats
        self._lanes = Lanes()
        self._running: dict[int, asyncio.Task[None]] = {}
        self._seen: FIFOCache[int, bool] = FIFOCache(5000)  # tells repeats with the database down
        self._finished: deque[int] = deque(maxlen=100_000)  # not yet noted in the journal
        self._has_finished = asyncio.Event()

    @property
    def is_full(self) -> bool:
        return len(self._running) >= MAX_RUNNING

    async def wait_for_room(self) -> None:
        """Telegram keeps the backlog meanwhile."""
        while self.is_full:  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    async def accept(self, updates: list[Any], linger: float = 0) -> None:
        """Returns once the updates may be acknowledged: each is stored, answered or dropped.

        `linger` is how long to wait for their answers even so.
        """
        arrived = time.monotonic()
        jobs = [job for update in updates if (job := self._parse(update))]
        claims = [self._journal.claim((job.key, job.dump())) for job in jobs]
        outcomes = await asyncio.gather(*claims, return_exceptions=True)
        for job, outcome in zip(jobs, outcomes, strict=True):
            if outcome is not False and job.key not in self._seen:
                self._start(job, arrived)
        tasks = [self._running[job.key] for job in jobs if job.key in self._running]
        are_stored = not any(isinstance(outcome, BaseException) for outcome in outcomes)
        if tasks and (linger or not are_stored):
            await asyncio.wait(tasks, timeout=linger if are_stored else None)

    async def resume(self) -> None:
        """Renews this process's hold on its jobs, and starts those that a crash left behind."""
        with suppress(StorageError):
            for key, dumped in await self._journal.renew():
                if key not in self._seen and key not in self._running and key not in self._finished:
                    self._start(Job.load(key, dumped), time.monotonic())

    async def keep_renewing(self) -> None:
        while True:
            await asyncio.sleep(RENEWAL)
            await self.resume()

    async def keep_finishing(self) -> None:
        while True:
            await self._has_finished.wait()
            self._has_finished.clear()
            try:
                await self._note_finished()
            except StorageError:
                await asyncio.sleep(1)
                self._has_finished.set()

    async def drain(self, seconds: float) -> None:
        """What is not answered in time stays in the journal, for the next process."""
        if self._running:
            await asyncio.wait(self._running.values(), timeout=seconds)
        unfinished = list(self._running.values())
        for task in unfinished:
            task.cancel()
        await asyncio.gather(*unfinished, return_exceptions=True)
        with suppress(StorageError):
            await self._note_finished()
            await self._journal.release()

    async def _note_finished(self) -> None:
        while self._finished:
            keys = [key for key, _ in zip(self._finished, range(500), strict=False)]
            await self._journal.finish(keys)
            for _ in keys:
                self._finished.popleft()

    def _parse(self, update: Any) -> Job | None:
        try:
            return to_job(Update.de_json(update, self._bot), self._bot, self._conversation.engine)
        except Exception:
            self._stats.errors += 1
            log.exception("Dropped an update that could not be read")
            return None

    def _start(self, job: Job, arrived: float) -> None:
        self._seen[job.key] = True
        self._running[job.key] = asyncio.create_task(self._work(job, arrived))

    async def _work(self, job: Job, arrived: float) -> None:
        try:
            await self._answer(job, arrived)
        except TelegramError as error:
            self._stats.errors += 1
            log.warning("Telegram refused a reply: %s", type(error).__name__)
        except Exception:
            self._stats.errors += 1
            log.exception("Could not answer an update")
            with suppress(TelegramError):
                await self._conversation.apologise(job)
        finally:
            del self._running[job.key]
        self._finished.append(job.key)
        self._has_finished.set()

    async def _answer(self, job: Job, arrived: float) -> None:
        origin, conversation = job.origin, self._conversation
        if self._lanes.is_full(origin) and not conversation.is_essential(job):
            self._stats.dropped += 1
            if origin.callback_id or (origin.chat_id and self._lanes.starts_flood(origin)):
                await conversation.slow_down(job)
            return
        # A tap is answered at once, even while its chat's queue holds the edit back.
        toast = asyncio.create_task(conversation.acknowledge(job)) if origin.callback_id else None
        try:
            async with self._lanes.turn(origin):
                await conversation.handle(job)
        finally:
            if toast:
                await toast
        self._stats.answered(time.monotonic() - arrived)
