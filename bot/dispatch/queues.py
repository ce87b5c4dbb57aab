"""One queue per chat: replies keep their order, and a flood fills only its own queue."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager

from cachetools import TTLCache

from bot.dispatch.jobs import Origin

# A flood is this many waiting requests that were sent within a minute of the next. A backlog that
# built up while the bot was away is none.
PER_CHAT = 24
PER_MEMBER = 8  # of a group, so that the others still get a turn
PER_PRIVATE_CHAT = 12
PER_USER = 50  # in all chats and inline
FLOOD_WINDOW = 60  # seconds
QUIET = 30  # seconds without a drop, after which a flood is over
LONGEST_QUEUE = 200  # however slowly they were sent, so that no one chat can fill the bot
UNFOLDED = 3  # of one person's confirmations in a flood, the last ones, which are sent


class FoldedError(Exception):
    """Later confirmations have taken this one's place."""


class ChatQueues:
    def __init__(self) -> None:
        self._waiting: dict[Hashable, list[float]] = {}  # when each request was sent
        self._locks: dict[Hashable, asyncio.Lock] = {}
        self._foldable: dict[Hashable, deque[asyncio.Timeout]] = {}
        self._flooding: TTLCache[Hashable, bool] = TTLCache(10_000, QUIET)

    def is_full(self, origin: Origin) -> bool:
        return any(len(self._waiting.get(key, ())) >= LONGEST_QUEUE for key in _limits(origin))

    def is_flooded(self, origin: Origin) -> bool:
        return any(
            sum(abs(origin.sent - sent) < FLOOD_WINDOW for sent in self._waiting[key]) >= limit
            for key, limit in _limits(origin).items()
            if key in self._waiting
        )

    def starts_flood(self, origin: Origin) -> bool:
        """True for the first request that a flood loses, so that it is told only once."""
        is_first = origin.chat not in self._flooding
        self._flooding[origin.chat] = True
        return is_first

    @asynccontextmanager
    async def turn(self, origin: Origin, *, may_fold: bool = False) -> AsyncIterator[None]:
        keys = _limits(origin)
        for key in keys:
            self._waiting.setdefault(key, []).append(origin.sent)
        try:
            lock = (
                self._locks.setdefault(origin.chat, asyncio.Lock())
                if origin.chat
                else asyncio.Lock()
            )
            await (self._acquire_or_fold(lock, origin) if may_fold else lock.acquire())
            try:
                yield
            finally:
                lock.release()
        finally:
            for key in keys:
                self._waiting[key].remove(origin.sent)
                if not self._waiting[key]:
                    del self._waiting[key]
                    self._locks.pop(key, None)

    async def _acquire_or_fold(self, lock: asyncio.Lock, origin: Origin) -> None:
        key = origin.chat, origin.user_id
        waits = self._foldable.setdefault(key, deque())
        try:
            async with asyncio.timeout(None) as wait:
                waits.append(wait)
                if len(waits) > UNFOLDED:
                    waits.popleft().reschedule(0)
                await lock.acquire()
        except TimeoutError:
            raise FoldedError from None
        finally:
            if wait in waits:
                waits.remove(wait)
                if not waits:
                    del self._foldable[key]


def _limits(origin: Origin) -> dict[Hashable, int]:
    limits: dict[Hashable, int] = {}
    if origin.user_id:
        limits["user", origin.user_id] = PER_USER
    if chat := origin.chat:
        limits[chat] = PER_CHAT
        limits[chat, origin.user_id] = PER_MEMBER if origin.in_group else PER_PRIVATE_CHAT
    return limits
