"""A fake Telegram that misbehaves, and notes which question each reply belongs to."""

import asyncio
import random
import time
from collections import Counter, defaultdict
from typing import Any, NamedTuple

from aiohttp import web

from benchmarks.rig import REPLIES
from tests.fake_telegram.messages import Shown
from tests.fake_telegram.rules import Refusal, shown_text
from tests.fake_telegram.server import Call, FakeTelegram

FAULTS = {None: 1000, "429": 5, "5xx": 10, "cut": 5, "time-out": 1, "slow": 1}  # their weights
SLOW = 11  # seconds


class Reply(NamedTuple):
    at: float
    texts: list[str]  # an inline answer has one for each result


class Storm(FakeTelegram):
    def __init__(self) -> None:
        super().__init__()
        self.replies: dict[object, list[Reply]] = defaultdict(list)  # by their question's key
        self.toasts: set[object] = set()
        self.latest: dict[int, Shown] = {}  # by chat
        self.replied_at = time.monotonic()
        self.faults: Counter[str] = Counter()
        self.interfere = self._misbehave
        self._chance = random.Random(0)

    async def record(self, call: Call) -> None:
        """Each message has a topic of its own, which its reply must name. A tap's is an edit."""
        given = call.parameters
        if call.method in ("sendMessage", "sendPhoto"):
            self._note(given.get("message_thread_id"), [call.shown.text])
            self.latest[given["chat_id"]] = call.shown
        elif call.method == "editMessageText":
            self._note(("edit", given["message_id"]), [call.shown.text])
        elif call.method == "answerInlineQuery":
            posted = (result["input_message_content"] for result in given["results"])
            self._note(
                given["inline_query_id"], [shown_text(p["message_text"], "HTML") for p in posted]
            )
        elif call.method == "answerCallbackQuery":
            self.toasts.add(given["callback_query_id"])
        else:
            await super().record(call)

    def _note(self, key: object, texts: list[str]) -> None:
        self.replied_at = time.monotonic()
        self.replies[key].append(Reply(self.replied_at, texts))

    async def _misbehave(self, request: web.Request, method: str, _: dict[str, Any]) -> None:
        if method not in REPLIES | {"getUpdates", "answerCallbackQuery"}:
            return
        [fault] = self._chance.choices(list(FAULTS), list(FAULTS.values()))
        if fault is None or (fault == "slow" and method == "getUpdates"):
            return
        self.faults[fault] += 1
        if fault == "slow":
            await asyncio.sleep(SLOW)
            return
        if fault == "429":
            raise Refusal("Too Many Requests: retry after 1", 429, retry_after=1)
        if fault == "time-out":
            raise Refusal("Gateway Timeout", 504)
        if fault == "cut" and request.transport:
            request.transport.abort()
        raise Refusal("Bad Gateway", 502)
