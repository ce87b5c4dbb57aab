"""Keeping a chat with much to read out of the others' way.

Most arrivals are admitted together, in the order sent. A chat that sends a long text, or many at
once, gets a lane of its own until it has caught up. This is judged before anything is read.
"""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from cachetools import TTLCache

from bot.batching import Batcher
from bot.core.commands import Action, Kind
from bot.core.reading import Typed
from bot.core.request import GroupEvent, Place
from bot.dispatch.admission import Admitted
from bot.dispatch.jobs import Arrival, Pace, Tapped
from bot.stats import Stats

# Reading takes about 0.1 ms a character. These three are in characters.
LEAST_COST = 50  # of any text, and of a tap, which may change a setting
LONG_TEXT = 200
SHARED_BUDGET = 400  # for what one chat has waiting among the others
MANY = 8  # arrivals in a lane; further ones are part of a flood
LONG_TEXTS_APART = 10  # seconds; one that comes sooner after another is part of a flood
CROSS_CHAT_WAIT = 0.2  # seconds, for what the same person said in another chat's lane
OVERHEAD = 200  # characters of memory that an arrival counts for beside its text
UNREAD_PER_SENDER = 1_000_000  # characters, like the next
UNREAD_IN_ALL = 20_000_000

Outcome = asyncio.Future[list[Admitted]]
Admit = Callable[[list[list[Arrival]]], Awaitable[list[list[Admitted]]]]


class _Waiting(NamedTuple):
    arrival: Arrival
    outcome: Outcome
    after: list[tuple[Outcome, float | None]]  # what must come first, each with its deadline


@dataclass
class _Lane:
    waiting: deque[_Waiting] = field(default_factory=deque)
    unread: Counter[int | None] = field(default_factory=Counter)  # characters, by sender


class Lanes:
    def __init__(self, admit: Admit, stats: Stats) -> None:
        self._admit = admit
        self._stats = stats
        self._shared = Batcher(admit)
        self._in_shared: Counter[Hashable] = Counter()
        self._lanes: dict[Hashable, _Lane] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._unread = 0
        self._sent_long: TTLCache[Hashable, bool] = TTLCache(10_000, LONG_TEXTS_APART)
        # By user, the last arrival in a lane that may change the settings of their other chats.
        self._unsettled: dict[int | None, _Waiting] = {}

    @property
    def is_full(self) -> bool:
        return self._unread >= UNREAD_IN_ALL

    def submit(self, arrivals: list[Arrival]) -> tuple[Outcome, dict[int, Outcome]]:
        """Return the outcome of those admitted together, and of each other one by its key."""
        together: list[Arrival] = []
        shared = self._shared(together)  # its batch starts only once this call has returned
        aside = {}
        costs: dict[Hashable, int] = {}
        for arrival in arrivals:
            chat = arrival.origin.chat
            costs[chat] = costs.get(chat, self._in_shared[chat]) + _cost(arrival)
        for arrival in arrivals:
            origin, cost = arrival.origin, _cost(arrival)
            is_much = cost > LONG_TEXT or costs[origin.chat] > SHARED_BUDGET
            is_behind = origin.chat in self._lanes or origin.old_chat_id in self._lanes
            if is_much or is_behind or origin.user_id in self._unsettled:
                aside[arrival.key] = self._set_aside(arrival, shared)
            else:
                together.append(arrival)
                self._in_shared[origin.chat] += cost
        shared.add_done_callback(partial(self._uncount, together))
        return shared, aside

    async def follow(self, user_id: int | None) -> None:
        """Wait a little for any change of this person's settings that is still unread."""
        if earlier := self._unsettled.get(user_id):
            await asyncio.wait([earlier.outcome], timeout=CROSS_CHAT_WAIT)

    async def until_idle(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        for lane in self._lanes.values():
            for waiting in lane.waiting:
                waiting.outcome.cancel()

    def _uncount(self, arrivals: list[Arrival], _: Outcome) -> None:
        for arrival in arrivals:
            self._in_shared[arrival.origin.chat] -= _cost(arrival)
            if not self._in_shared[arrival.origin.chat]:
                del self._in_shared[arrival.origin.chat]

    def _set_aside(self, arrival: Arrival, shared: Outcome) -> Outcome:
        origin, size = arrival.origin, _cost(arrival) + OVERHEAD
        outcome: Outcome = asyncio.get_running_loop().create_future()
        lane = self._lanes.get(origin.chat) or self._open(origin.chat)
        is_event = isinstance(arrival.content, GroupEvent)
        if lane.unread[origin.user_id] + size > UNREAD_PER_SENDER and not is_event:
            self._stats.dropped += 1
            outcome.set_result([])
            return outcome
        arrival.pace = self._pace(arrival, lane)
        waiting = _Waiting(arrival, outcome, [(shared, None), *self._elsewhere(arrival)])
        lane.waiting.append(waiting)
        lane.unread[origin.user_id] += size
        self._unread += size
        if _reaches_other_chats(arrival):
            self._unsettled[origin.user_id] = waiting
        return outcome

    def _pace(self, arrival: Arrival, lane: _Lane) -> Pace:
        chat = arrival.origin.chat
        is_flood = len(lane.waiting) >= MANY
        if _cost(arrival) > LONG_TEXT:
            is_flood = is_flood or chat in self._sent_long
            self._sent_long[chat] = True
        elif not (lane.waiting or self._in_shared[chat]):
            return Pace.QUICK
        return Pace.FLOOD if is_flood else Pace.LONG

    def _elsewhere(self, arrival: Arrival) -> list[tuple[Outcome, float | None]]:
        """Return what an arrival follows in other lanes. A /forget must never come after it."""
        after: list[tuple[Outcome, float | None]] = []
        if (old := self._lanes.get(arrival.origin.old_chat_id)) and old.waiting:
            after.append((old.waiting[-1].outcome, None))
        if earlier := self._unsettled.get(arrival.origin.user_id):
            is_forget = _action(earlier.arrival) is Action.FORGET
            is_private = arrival.origin.place is Place.PRIVATE
            deadline = None if is_forget and is_private else time.monotonic() + CROSS_CHAT_WAIT
            after.append((earlier.outcome, deadline))
        return after

    def _open(self, chat: Hashable) -> _Lane:
        lane = self._lanes[chat] = _Lane()
        task = asyncio.create_task(self._work(chat, lane))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return lane

    async def _work(self, chat: Hashable, lane: _Lane) -> None:
        while lane.waiting:
            arrival, outcome, after = first = lane.waiting[0]
            for earlier, deadline in after:  # even a finished one lets the other chats run
                await asyncio.wait([earlier], timeout=deadline and deadline - time.monotonic())
            try:
                [admitted] = await self._admit([[arrival]])
            except Exception as error:
                outcome.set_exception(error)
            else:
                outcome.set_result(admitted)
            lane.waiting.popleft()
            size, user_id = _cost(arrival) + OVERHEAD, arrival.origin.user_id
            lane.unread[user_id] -= size
            self._unread -= size
            if self._unsettled.get(user_id) is first:
                del self._unsettled[user_id]
        del self._lanes[chat]


def _cost(arrival: Arrival) -> int:
    content = arrival.content
    if isinstance(content, Typed) and (length := len(content.text) + len(content.quoted)):
        return max(length, LEAST_COST)
    return LEAST_COST if isinstance(content, Tapped) else 0


def _action(arrival: Arrival) -> Action | None:
    return arrival.content.action if isinstance(arrival.content, Typed) else None


def _reaches_other_chats(arrival: Arrival) -> bool:
    action = _action(arrival)
    is_setting = action is not None and action.command.kind in (Kind.SETTING, Kind.ORDER)
    return bool(arrival.origin.user_id) and (is_setting or arrival.origin.place is Place.PRIVATE)
