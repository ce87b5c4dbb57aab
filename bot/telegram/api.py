"""Calling the Bot API: paced, and retried where a retry can succeed.

The calls behind every reply go as plain JSON: python-telegram-bot builds objects from each request
and each response, which costs more than an answer does. Its methods make all the others.
"""

import asyncio
import json
import logging
import math
import os
import time
from collections.abc import Awaitable, Callable
from datetime import timedelta
from functools import partial
from http import HTTPStatus
from typing import Any, TypeVar

import msgspec
from telegram import Bot, error
from telegram.error import BadRequest, NetworkError, RetryAfter, TelegramError, TimedOut

from bot.settings import SettingsError
from bot.telegram.http import AiohttpRequest
from bot.telegram.pacing import Pacer

log = logging.getLogger(__name__)

Result = TypeVar("Result")

MESSAGE_PATIENCE = 15 * 60  # seconds
QUERY_PATIENCE = 20  # after this, Telegram no longer takes the answer
FIRST_PAUSE = 0.1
WARNING_PAUSE = 0.8  # the fourth
LONGEST_PAUSE = 10
RESENDS = 1  # of a message, after a time-out, as the first may have been delivered all the same

_ERRORS: dict[int, Callable[[str], TelegramError]] = {
    HTTPStatus.BAD_REQUEST: BadRequest,
    HTTPStatus.UNAUTHORIZED: error.InvalidToken,
    HTTPStatus.FORBIDDEN: error.Forbidden,
    HTTPStatus.NOT_FOUND: error.InvalidToken,
    HTTPStatus.CONFLICT: error.Conflict,
    HTTPStatus.GATEWAY_TIMEOUT: TimedOut,
}


class Api:
    def __init__(self, token: str, root: str, pacer: Pacer) -> None:
        os.environ["PTB_TIMEDELTA"] = "1"  # the library's switch to its coming type for periods
        self._http = AiohttpRequest(root)
        self._pacer = pacer
        base_url = f"{root.rstrip('/')}/bot"
        self.bot = Bot(token, base_url, request=self._http, get_updates_request=self._http)

    async def close(self) -> None:
        await self._http.shutdown()

    async def call(self, method: str, **parameters: Any) -> Any:
        """Parameters that are None are left out."""
        attempt = partial(self.post, method, without_none(parameters))
        if chat := parameters.get("chat_id") or parameters.get("inline_message_id"):
            return await self.paced(chat, attempt)
        return await retry(attempt, QUERY_PATIENCE)  # a second answer to a query shows nowhere

    async def paced(self, chat: int | str, attempt: Callable[[], Awaitable[Result]]) -> Result:
        async def in_turn() -> Result:
            await self._pacer.wait(chat)
            return await attempt()

        return await retry(in_turn, MESSAGE_PATIENCE, RESENDS)

    async def post(self, method: str, parameters: dict[str, Any]) -> Any:
        """One attempt. It raises what the library would."""
        url = f"{self.bot.base_url}/{method}"
        status, payload = await self._http.send(url, msgspec.json.encode(parameters))
        try:
            # msgspec would fail a whole batch of updates for one broken emoji.
            body = json.loads(payload.decode(errors="replace"))
        except ValueError:
            body = {}
        if status == HTTPStatus.OK and "result" in body:
            return body["result"]
        details = body.get("parameters", {})
        if "migrate_to_chat_id" in details:
            raise error.ChatMigrated(details["migrate_to_chat_id"])
        if "retry_after" in details:
            raise RetryAfter(timedelta(seconds=details["retry_after"]))
        raise _ERRORS.get(status, NetworkError)(body.get("description", f"HTTP status {status}"))


def without_none(parameters: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in parameters.items() if value is not None}


def says(refusal: TelegramError, *phrases: str) -> bool:
    return any(phrase in refusal.message.lower() for phrase in phrases)


async def retry(
    attempt: Callable[[], Awaitable[Result]], patience: float = math.inf, resends: float = math.inf
) -> Result:
    """Repeats after a network fault or a 5xx, with growing pauses, and obeys `retry_after`."""
    deadline, backoff = time.monotonic() + patience, FIRST_PAUSE
    while True:
        try:
            return await attempt()
        except (error.InvalidToken, error.EndPointNotFound):
            raise SettingsError("TELEGRAM_BOT_TOKEN: Telegram does not accept it.") from None
        except RetryAfter as fault:
            wait = fault.retry_after
            pause = wait.total_seconds() if isinstance(wait, timedelta) else wait
            if time.monotonic() + pause > deadline:
                raise
        except TelegramError as fault:
            if isinstance(fault, TimedOut):
                resends -= 1
            if not _may_pass(fault) or resends < 0 or time.monotonic() > deadline:
                raise
            pause, backoff = backoff, min(backoff * 2, LONGEST_PAUSE)
            if pause == WARNING_PAUSE:
                log.warning("Telegram is not answering. %s. Still trying.", fault.message[:200])
        await asyncio.sleep(pause)


def _may_pass(fault: TelegramError) -> bool:
    """BadRequest is a NetworkError too. A bare TelegramError is a reply that is not JSON."""
    is_network = isinstance(fault, NetworkError) and not isinstance(fault, BadRequest)
    return is_network or type(fault) is TelegramError
