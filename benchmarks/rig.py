"""A bot in one process, and the fake Telegram that feeds it in this one."""

import asyncio
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from typing import Any

import aiohttp
import psutil
from aiohttp import web

from tests.fake_telegram.messages import Shown
from tests.fake_telegram.people import Person
from tests.fake_telegram.process import ADMIN, FOODPAIR, free_port, start_process, stop_process
from tests.fake_telegram.server import SECRET_HEADER, Call, FakeTelegram

BASELINE = (sys.executable, "-m", "benchmarks.baselines")
BOTS = {
    "foodpair": (*FOODPAIR, "run"),
    "ptb": (*BASELINE, "ptb"),
    "aiogram": (*BASELINE, "aiogram"),
}
REPLIES = {"sendMessage", "sendPhoto", "editMessageText", "answerInlineQuery"}
WEBHOOK_CONNECTIONS = 100
SENT = b'{"ok":true,"result":{"message_id":1,"date":1,"chat":{"id":1,"type":"private"},"text":"-"}}'
ANSWERED = b'{"ok":true,"result":true}'

Update = dict[str, Any]


class CountingTelegram(FakeTelegram):
    """Counts replies as they arrive, and keeps only the last."""

    def __init__(self) -> None:
        super().__init__()
        self.is_strict = True  # under load it would be the bottleneck, so there it only counts
        self.replies = 0
        self.replied_at = 0.0
        self.last: Call | None = None
        self.replied = asyncio.Event()

    async def serve(self, request: web.Request) -> web.Response:
        method = request.match_info["method"]
        if method not in REPLIES:
            return await super().serve(request)
        if request.content_type != "multipart/form-data":
            await request.read()
        arrived = time.perf_counter()
        if self.is_strict:
            response = await super().serve(request)
            self._count(arrived)
            return response
        self._count(arrived)
        await asyncio.sleep(self.latency)
        return web.json_response(body=ANSWERED if method == "answerInlineQuery" else SENT)

    async def take_response(self, body: bytes) -> None:
        arrived = time.perf_counter()
        if b"answerInlineQuery" in body:
            if self.is_strict:
                await super().take_response(body)
            self._count(arrived)

    async def record(self, call: Call) -> None:
        if call.method in REPLIES:
            self.last = call
        else:
            await super().record(call)

    def _count(self, arrived: float) -> None:
        self.replies, self.replied_at = self.replies + 1, arrived
        self.replied.set()


class Rig:
    def __init__(self, telegram: CountingTelegram, folder: Path, port: int | None) -> None:
        self.telegram, self.folder, self._port = telegram, folder, port
        self._ids = count(10_000)
        self.http = aiohttp.ClientSession()
        self.process = psutil.Process()

    def stranger(self) -> Person:
        """Someone new each time, so that no chat's own sending rate comes into it."""
        return Person(self.telegram, next(self._ids))

    def megabytes(self) -> float:
        return self.process.memory_info().rss / 10**6

    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])

    async def ask(self, text: str, person: Person | None = None) -> Shown:
        await self.seconds_for([{"message": (person or self.stranger()).message(text)}])
        return self.telegram.last.shown

    async def start_reload(self) -> Shown:
        """The message goes on saying "Reloading" until it is over."""
        return await self.ask("/reload", Person(self.telegram, ADMIN))

    async def seconds_for(self, updates: Sequence[Update]) -> float:
        """From the first update's arrival to the last one's reply."""
        telegram = self.telegram
        wanted, start = telegram.replies + len(updates), time.perf_counter()
        async with asyncio.timeout(120):
            await self._deliver(updates)
            while telegram.replies < wanted:
                telegram.replied.clear()
                await telegram.replied.wait()
        return telegram.replied_at - start

    async def _deliver(self, updates: Sequence[Update]) -> None:
        telegram, waiting = self.telegram, iter(updates)
        if self._port is None:
            for update in waiting:
                telegram.push(update)
            return
        url = f"http://127.0.0.1:{self._port}/hook"
        headers = {SECRET_HEADER: telegram.webhook["secret"]}

        async def is_taken(update: Update) -> bool:
            if telegram.latency:
                await asyncio.sleep(telegram.latency)
            async with self.http.post(url, json=update, headers=headers) as response:
                await telegram.take_response(await response.read())
                return response.ok

        async def connection() -> None:
            for update in map(telegram.numbered, waiting):
                while not await is_taken(update):
                    pass

        await asyncio.gather(*(connection() for _ in range(min(len(updates), WEBHOOK_CONNECTIONS))))


@asynccontextmanager
async def running(
    bot: str | Sequence[str],
    *,
    webhook: bool = False,
    folder: Path | None = None,
    **settings: object,
) -> AsyncIterator[Rig]:
    """`bot` is one of BOTS, or a command."""
    telegram, port = await CountingTelegram().start(), free_port() if webhook else None
    if port:
        settings |= {"WEBHOOK_URL": "https://example.com/hook", "PORT": port}
    with tempfile.TemporaryDirectory() as scratch:
        rig = Rig(telegram, folder or Path(scratch), port)
        command = BOTS[bot] if isinstance(bot, str) else bot
        process = await start_process(telegram, rig.folder, command, **settings)
        rig.process = psutil.Process(process.pid)
        try:
            await asyncio.sleep(0.5)  # its start-up is over
            yield rig
        finally:
            await stop_process(process, kill=True)
            await rig.http.close()
            await telegram.stop()
        if " ERROR bot." in (log := (rig.folder / "bot.log").read_text()):
            raise RuntimeError(log)
    if telegram.violations:
        raise RuntimeError(telegram.violations[0])
