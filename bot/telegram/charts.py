"""Drawing charts in a process of their own, which keeps matplotlib out of the bot's."""

import asyncio
import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from bot.views.charts import Chart

IDLE = 120  # seconds after which the process gives its memory back


class ChartProcess:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._closing: asyncio.TimerHandle | None = None

    async def draw(self, chart: Chart, *, may_retry: bool = True) -> bytes:
        loop = asyncio.get_running_loop()
        if self._closing:
            self._closing.cancel()
        self._closing = loop.call_later(IDLE, self.close)
        context = multiprocessing.get_context("spawn")
        pool = self._pool = self._pool or ProcessPoolExecutor(1, context, _follow_parent)
        try:
            return await loop.run_in_executor(pool, _draw, chart)
        except BrokenProcessPool:
            if self._pool is pool:
                self.close()
            if not may_retry:
                raise
            return await self.draw(chart, may_retry=False)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False)
            self._pool = None


def _draw(chart: Chart) -> bytes:
    from bot.views.chart_drawing import draw

    return draw(chart)


def _follow_parent() -> None:
    """Leaves stopping to the bot, and ends with it even after `kill -9`."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=wait, daemon=True).start()
