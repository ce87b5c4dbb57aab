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

from tests.fake_telegram.people import Person
from tests.fake_telegram.process import FOODPAIR, free_port, start_process, stop_process
from tests.fake_telegram.server import Call, FakeTelegram

ROOT = Path(__file__).parents[1]
BOTS = {
    "foodpair": (*FOODPAIR, "run"),
    "ptb": (sys.executable, "-m", "benchmarks.baselines", "ptb"),
    "aiogram": (sys.executable, "-m", "benchmarks.baselines", "aiogram"),
}
REPLIES = {"sendMessage", "sendPhoto", "editMessageText", "answerInlineQuery"}

Update = dict[str, Any]


class CountingTelegram(FakeTelegram):
    """Counts replies and keeps only the last, so that it stays quick over a long run."""

    def __init__(self) -> None:
        super().__init__()
        self.replies = 0
        self.last: Call | None = None
        self.replied = asyncio.Event()

    async def record(self, call: Call) -> None:
        if call.method in REPLIES:
            self.replies, self.last = self.replies + 1, call
            self.replied.set()
        else:
            await super().record(call)


class Rig:
    def __init__(self, telegram: CountingTelegram, folder: Path, port: int | None) -> None:
        self.telegram, self.folder, self._port = telegram, folder, port
        self._ids = count(10_000)
        self.http = aiohttp.ClientSession()
        self.pid = 0

    def stranger(self) -> Person:
        """Someone new each time, so that no chat's own sending rate comes into it."""
        return Person(self.telegram, next(self._ids))

    def megabytes(self) -> float:
        return psutil.Process(self.pid).memory_info().rss / 10**6

    async def seconds_for(self, updates: Sequence[Update], replies: int = 0) -> float:
        """From the first update's arrival to the last one's reply."""
        telegram = self.telegram
        wanted, start = telegram.replies + (replies or len(updates)), time.perf_counter()
        async with asyncio.timeout(300):
            await self._deliver(updates)
            while telegram.replies < wanted:
                telegram.replied.clear()
                await telegram.replied.wait()
        return time.perf_counter() - start

    async def _deliver(self, updates: Sequence[Update]) -> None:
        telegram, waiting = self.telegram, iter(updates)
        if self._port is None:
            for update in waiting:
                telegram.push(update)
            return
        url = f"http://127.0.0.1:{self._port}/hook"
        headers = {"X-Telegram-Bot-Api-Secret-Token": telegram.webhook["secret"]}

        async def connection() -> None:
            for update in map(telegram.numbered, waiting):
                while True:
                    if telegram.latency:
                        await asyncio.sleep(telegram.latency)
                    async with self.http.post(url, json=update, headers=headers) as response:
                        if response.ok:
                            break

        await asyncio.gather(*(connection() for _ in range(min(len(updates), 100))))


@asynccontextmanager
async def running(
    bot: str, *, webhook: bool = False, folder: Path | None = None, **settings: object
) -> AsyncIterator[Rig]:
    telegram, port = await CountingTelegram().start(), free_port() if webhook else None
    if port:
        settings |= {"WEBHOOK_URL": "https://example.com/hook", "PORT": port}
    with tempfile.TemporaryDirectory() as scratch:
        rig = Rig(telegram, folder or Path(scratch), port)
        process = await start_process(telegram, rig.folder, BOTS[bot], PYTHONPATH=ROOT, **settings)
        rig.pid = process.pid
        try:
            await asyncio.sleep(1)  # its start-up is over
            yield rig
        finally:
            await stop_process(process, kill=True)
            await rig.http.close()
            await telegram.stop()
    if telegram.violations:
        raise RuntimeError(telegram.violations[0])
