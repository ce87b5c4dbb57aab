"""Calling the Bot API: paced, and retried where a retry can succeed."""

import asyncio
import logging
import math
import time
import warnings
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import Any, TypeVar

import orjson
from telegram import Bot
from telegram.error import BadRequest, NetworkError, RetryAfter, TelegramError
from telegram.warnings import PTBUserWarning

from bot.transport.pacing import Pacer

log = logging.getLogger(__name__)

Result = TypeVar("Result")

MESSAGE_PATIENCE = 15 * 60  # seconds
QUERY_PATIENCE = 20  # after this, Telegram no longer takes the answer
LONGEST_PAUSE = 10


class Api:
    def __init__(self, bot: Bot, pacer: Pacer) -> None:
        self.bot = bot
        self._pacer = pacer
        # The named methods build objects from each reply, which costs more than an answer does.
        warnings.filterwarnings("ignore", "Please use 'Bot", PTBUserWarning)
        warnings.filterwarnings("ignore", ".*retry_after", PTBUserWarning)

    async def call(self, method: str, **parameters: Any) -> Any:
        """Parameters that are None are left out."""
        chat = parameters.get("chat_id") or parameters.get("inline_message_id")
        sent = {
            name: orjson.dumps(value).decode() if isinstance(value, dict | list) else value
            for name, value in parameters.items()
            if value is not None
        }

        # Lets a batch render all its replies and then send them all, which is a sixth faster
        # than going back and forth: the processor's caches hold one kind of work at a time.
        await asyncio.sleep(0)

        async def attempt() -> Any:
            if chat:
                await self._pacer.wait(chat)
            return await self.bot.do_api_request(method, sent)

        return await persist(attempt, MESSAGE_PATIENCE if chat else QUERY_PATIENCE)


async def persist(attempt: Callable[[], Awaitable[Result]], patience: float = math.inf) -> Result:
    """Repeats after a network fault or a 5xx, with growing pauses, and obeys `retry_after`."""
    deadline, backoff = time.monotonic() + patience, 0.1
    while True:
        try:
            return await attempt()
        except RetryAfter as error:
            wait = error.retry_after
            pause = wait.total_seconds() if isinstance(wait, timedelta) else wait
            if time.monotonic() + pause > deadline:
                raise
        except TelegramError as error:
            # BadRequest is a NetworkError too. A bare TelegramError is a reply that is not JSON.
            is_passing = isinstance(error, NetworkError) or type(error) is TelegramError
            if isinstance(error, BadRequest) or not is_passing or time.monotonic() > deadline:
                raise
            pause, backoff = backoff, min(backoff * 2, LONGEST_PAUSE)
            if pause < 1 <= backoff:
                log.warning("Telegram is not answering (%s). Still trying.", type(error).__name__)
        await asyncio.sleep(pause)
