"""Running admitted jobs through their chats' queues, and noting when each is done."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import islice

from bot.core.request import GroupEvent
from bot.dispatch.admission import Admission, Admitted
from bot.dispatch.jobs import Arrival, Handler, Job, Origin
from bot.dispatch.journal import Journal
from bot.dispatch.lanes import Lanes, Outcome
from bot.dispatch.queues import ChatQueues, FoldedError
from bot.settings import SettingsError
from bot.stats import Stats
from bot.storage.database import StorageError
from bot.storage.recall import Wanted

log = logging.getLogger(__name__)

MAX_RUNNING = 1000
STARTS_PER_ROUND = 10
MAX_UNNOTED = 100_000
NOTED_AT_ONCE = 1000
RENEWAL = 2  # seconds, like the next two
NOTING_DELAY = 0.05  # gathers finished jobs; a crash meanwhile has them answered twice
UNSTORED_WAIT = 1  # for a reply that the journal could not take, before it is acknowledged anyway


class Dispatcher:
    def __init__(self, handler: Handler, journal: Journal, stats: Stats) -> None:
        self._handler = handler
        self._journal = journal
        self._stats = stats
        self._admission = Admission(handler, journal, stats, self._start)
        self._lanes = Lanes(self._admission.admit, stats)
        self._queues = ChatQueues()
        self._emergencies: set[object] = set()  # the chats and senders that are being answered
        self._running: dict[object, asyncio.Task[None]] = {}
        self._finished: deque[int] = deque(maxlen=MAX_UNNOTED)  # not yet noted in the journal
        self._has_finished = asyncio.Event()
        self._starts = asyncio.Semaphore(STARTS_PER_ROUND)
        self._has_room = asyncio.Event()
        self._has_fault = asyncio.Event()
        self._fault: SettingsError | None = None

    @property
    def is_full(self) -> bool:
        return len(self._running) >= MAX_RUNNING or self._lanes.is_full

    async def wait_for_room(self) -> None:
        """Telegram keeps the backlog meanwhile."""
        while self.is_full:
            self._has_room.clear()
            await self._has_room.wait()

    async def accept(
        self, arrivals: list[Arrival], linger: float = 0
    ) -> dict[int, asyncio.Task[None]]:
        """Return once the updates may be acknowledged, and their changes of settings hold.

        Those of a chat with much to read are excepted: for each, by its key, a task ends then.
        `linger` is how long to wait for their answers even so.
        """
        together, aside = self._lanes.submit(arrivals)
        later = {
            key: asyncio.create_task(self._secure(each, linger)) for key, each in aside.items()
        }
        await self._secure(together, linger)
        return later

    async def follow(self, user_id: int) -> None:
        """Wait a little for any change of this person's settings that is still unread."""
        await self._lanes.follow(user_id)

    async def _secure(self, outcome: Outcome, linger: float) -> None:
        try:
            admitted = await asyncio.shield(outcome)
            for stored in {each.stored for each in admitted}:
                if not await asyncio.shield(stored):
                    linger = max(linger, UNSTORED_WAIT)
        finally:
            self._has_room.set()
        if linger and (
            tasks := [self._running[job.key] for job, _ in admitted if job.key in self._running]
        ):
            await asyncio.wait(tasks, timeout=linger)

    def run_unstored(self, origin: Origin, work: Callable[[], Awaitable[None]]) -> None:
        """For an inline query, which expires sooner than a restart could answer it."""

        async def run() -> None:
            try:
                if self._queues.is_flooded(origin):
                    self._stats.dropped += 1
                    return
                async with self._queues.turn(origin):
                    await self._take_turn()
                    await work()
            except SettingsError as fault:
                self.stop_for(fault)
            finally:
                self._release(work)

        self._running[work] = asyncio.create_task(run())

    def stop_for(self, fault: SettingsError) -> None:
        self._fault = fault
        self._has_fault.set()

    async def resume(self) -> None:
        """Renews this process's hold on its jobs, and starts those that a crash left behind."""
        with suppress(StorageError):
            held = await self._journal.renew()
            engine = self._handler.engine
            jobs = [Job.load(key, dumped, engine) for key, dumped in held if self._is_new(key)]
            if not jobs:
                return
            recalled = await self._journal.recall.read([Wanted(job.origin.party) for job in jobs])
            stored = asyncio.get_running_loop().create_future()
            stored.set_result(True)
            for job, found in zip(jobs, recalled, strict=True):
                job.saved, self._admission.seen[job.key] = found.saved, True
                self._start(Admitted(job, stored))

    async def raise_fault(self) -> None:
        """Waits for one that the bot cannot run with."""
        await self._has_fault.wait()
        assert self._fault
        raise self._fault

    async def drain(self, seconds: float) -> None:
        """What is not answered in time stays in the journal, for the next process."""
        with suppress(TimeoutError, SettingsError):
            async with asyncio.timeout(seconds):
                await self._lanes.until_idle()
                await self.accept([])  # comes last, and stores what was postponed
                if self._running and not self._fault:
                    await asyncio.wait(self._running.values())
        self._lanes.close()
        unfinished = list(self._running.values())
        for task in unfinished:
            task.cancel()
        await asyncio.gather(*unfinished, return_exceptions=True)
        await self._journal.claim.until_idle()
        with suppress(StorageError, SettingsError):
            await self._note_finished()
            await self._journal.release()

    def _is_new(self, key: int) -> bool:
        return not (key in self._admission.seen or key in self._running or key in self._finished)

    async def keep_renewing(self) -> None:
        while True:
            await asyncio.sleep(RENEWAL)
            await self.accept([])  # lets it store what it had to postpone
            await self.resume()

    async def keep_finishing(self) -> None:
        while True:
            await self._has_finished.wait()
            await asyncio.sleep(NOTING_DELAY)
            self._has_finished.clear()
            try:
                await self._note_finished()
            except StorageError:
                await asyncio.sleep(1)
                self._has_finished.set()

    async def _note_finished(self) -> None:
        while keys := list(islice(self._finished, NOTED_AT_ONCE)):
            await self._journal.finish(keys)
            for _ in keys:
                self._finished.popleft()

    def _start(self, admitted: Admitted) -> None:
        self._running[admitted.job.key] = asyncio.create_task(self._work(*admitted))

    async def _take_turn(self) -> None:
        """A few jobs start in each round of the event loop, so a batch holds up no socket."""
        await self._starts.acquire()
        asyncio.get_running_loop().call_soon(self._starts.release)

    def _release(self, key: object) -> None:
        del self._running[key]
        self._has_room.set()

    async def _work(self, job: Job, stored: asyncio.Future[bool]) -> None:
        try:
            await self._take_turn()
            await self._answer_or_apologise(job)
            await asyncio.shield(stored)  # a row cannot be marked before it is there
        except SettingsError as fault:
            self.stop_for(fault)
        else:
            self._finished.append(job.key)
            self._has_finished.set()
        finally:
            self._release(job.key)

    async def _answer_or_apologise(self, job: Job) -> None:
        try:
            await self._answer(job)
        except SettingsError:
            raise
        except Exception:
            self._stats.errors += 1
            log.exception("Could not answer an update")
            await self._handler.apologise(job)

    async def _answer(self, job: Job) -> None:
        origin, handler, arrived = job.origin, self._handler, time.monotonic()
        if isinstance(job.subject, GroupEvent) and job.changes_settings:
            return
        if job.is_emergency:
            await self._answer_at_once(job)
            return
        # A change of settings is made by now. The last few are confirmed even in a flood.
        is_flood = self._queues.is_flooded(origin)
        if (is_flood and not job.changes_settings) or self._queues.is_full(origin):
            self._stats.dropped += 1
            if origin.callback_id or self._queues.starts_flood(origin):
                await handler.slow_down(job)
            return
        # A tap is answered at once, even while its chat's queue holds the edit back.
        toast = asyncio.create_task(handler.acknowledge(job)) if origin.callback_id else None
        try:
            async with self._queues.turn(origin, may_fold=is_flood):
                await handler.answer(job)
        except FoldedError:
            return
        finally:
            if toast:
                await toast
        self._stats.answered(time.monotonic() - arrived)

    async def _answer_at_once(self, job: Job) -> None:
        """Answer an emergency ahead of its chat's queue. Repeats meanwhile share that answer."""
        sender = job.origin.chat, job.origin.user_id
        if sender not in self._emergencies:
            self._emergencies.add(sender)
            try:
                await self._handler.answer(job)
            finally:
                self._emergencies.remove(sender)
