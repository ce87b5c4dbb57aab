"""Gathering the calls that arrive during one piece of work into the next."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

LARGEST_BATCH = 500


class Batcher(Generic[Item, Result]):
    """Batches run one at a time, in the order of their calls."""

    def __init__(self, work: Callable[[list[Item]], Awaitable[list[Result]]]) -> None:
        self._delay = 0.0  # the least that a waiting call allows
        self._work = work
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
        self._task: asyncio.Task[None] | None = None

    def __call__(self, item: Item, delay: float = 0) -> asyncio.Future[Result]:
        """Its batch may first wait `delay` seconds for more calls."""
        self._delay = min(self._delay, delay) if self._waiting else delay
        future = asyncio.get_running_loop().create_future()
        self._waiting.append((item, future))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return future

    async def until_idle(self) -> None:
        if self._task:
            await asyncio.wait([self._task])

    async def _drain(self) -> None:
        while self._waiting:
            if self._delay:
                await asyncio.sleep(self._delay)
            batch, self._waiting = self._waiting[:LARGEST_BATCH], self._waiting[LARGEST_BATCH:]
            await self._serve([item for item, _ in batch], [future for _, future in batch])

    async def _serve(self, items: list[Item], futures: list[asyncio.Future[Result]]) -> None:
        try:
            results = await self._work(items)
        except Exception as error:
            for future in futures:
                if not future.done():
                    future.set_exception(error)
            return
        for future, result in zip(futures, results, strict=True):
            if not future.done():
                future.set_result(result)
