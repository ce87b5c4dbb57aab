"""Keeping to Telegram's sending rates."""

import asyncio
import math
import time
from bisect import bisect_right
from typing import NamedTuple

from cachetools import LRUCache


class Rate(NamedTuple):
    messages: float
    seconds: float


class ChatRates(NamedTuple):
    any_chat: Rate = Rate(3, 3)  # one a second, with room for a quick exchange
    group: Rate = Rate(20, 60)


class Pacer:
    def __init__(self, messages_per_second: float, rates: ChatRates) -> None:
        whole = math.floor(messages_per_second) or 1
        self._overall = Rate(whole, whole / messages_per_second)
        self._rates = rates
        self._sent: list[float] = []
        self._sent_to: LRUCache[int | str, list[float]] = LRUCache(4000)

    async def wait(self, chat: int | str) -> None:
        """A chat waits out its own rate first, so that it takes no place from the others."""
        is_group = isinstance(chat, int) and chat < 0
        rates = self._rates if is_group else self._rates[:1]
        await _take_turn(self._sent_to.setdefault(chat, []), rates)
        await _take_turn(self._sent, (self._overall,))


async def _take_turn(sent: list[float], rates: tuple[Rate, ...]) -> None:
    """Books the first moment at which no window of any rate would overflow, and waits for it."""
    now = turn = time.monotonic()
    del sent[: bisect_right(sent, now - max(rate.seconds for rate in rates))]
    for messages, seconds in rates:
        if len(sent) >= messages:
            turn = max(turn, sent[-int(messages)] + seconds)
    sent.append(turn)
    if turn > now:
        await asyncio.sleep(turn - now)
