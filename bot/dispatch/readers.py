"""The threads in which text is read, so that the event loop goes on meanwhile."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot.dispatch.jobs import Pace

Result = TypeVar("Result")


class Readers:
    """Each pace has a thread, so a sentence waits behind neither a long text nor a flood."""

    def __init__(self) -> None:
        self._threads = {pace: ThreadPoolExecutor(1, f"reader-{pace.name}") for pace in Pace}

    async def run(self, work: Callable[[], Result], pace: Pace = Pace.QUICK) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._threads[pace], work)

    def close(self) -> None:
        for thread in self._threads.values():
            thread.shutdown(wait=False, cancel_futures=True)
