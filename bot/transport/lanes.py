"""One queue per chat: replies keep their order, and a flood fills only its own queue."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager

from cachetools import TTLCache

from bot.chat.jobs import Origin

# How many requests may wait.
PER_CHAT = 24
PER_MEMBER = 8  # of a group, so that the others still get a turn
PER_PRIVATE_CHAT = 12
PER_USER = 50  # in all chats and inline
QUIET = 30  # seconds without a drop, after which a flood is over


class Lanes:
    def __init__(self) -> None:
        self._waiting: Counter[Hashable] = Counter()
        self._locks: dict[Hashable, asyncio.Lock] = {}
        self._flooding: TTLCache[Hashable, bool] = TTLCache(10_000, QUIET)

    def is_full(self, origin: Origin) -> bool:
        return any(self._waiting[key] >= limit for key, limit in _queues(origin))

    def starts_flood(self, origin: Origin) -> bool:
        """True for the first request that a flood loses, so that it is told only once."""
        is_first = origin.chat_id not in self._flooding
        self._flooding[origin.chat_id] = True
        return is_first

    @asynccontextmanager
    async def turn(self, origin: Origin) -> AsyncIterator[None]:
        keys = [key for key, _ in _queues(origin)]
        self._waiting.update(keys)
        try:
            if lane := _lane(origin):
                async with self._locks.setdefault(lane, asyncio.Lock()):
                    yield
            else:
                yield
        finally:
            for key in keys:
                self._waiting[key] -= 1
                if not self._waiting[key]:
                    del self._waiting[key]
                    self._locks.pop(key, None)


def _lane(origin: Origin) -> int | str | None:
    """Inline queries have none: each is answered on its own."""
    return origin.chat_id or origin.inline_message_id


def _queues(origin: Origin) -> list[tuple[Hashable, int]]:
    queues: list[tuple[Hashable, int]] = []
    if origin.user_id:
        queues.append((("user", origin.user_id), PER_USER))
    if lane := _lane(origin):
        queues.append((lane, PER_CHAT))
        queues.append(((lane, origin.user_id), PER_MEMBER if origin.in_group else PER_PRIVATE_CHAT))
    return queues
