"""A reload that runs on by itself, for whoever wants to watch it."""

import asyncio
from dataclasses import dataclass

from bot.own_data.holder import EngineHolder
from engine import DataError, Engine


@dataclass
class Reload:
    outcome: asyncio.Task[tuple[list[str], Engine] | DataError]  # the report and the new engine
    progress: list[str]


class Reloads:
    def __init__(self, holder: EngineHolder) -> None:
        self._holder = holder
        self._latest: Reload | None = None

    def start(self) -> Reload | None:
        """None if one is running."""
        if self._latest and not self._latest.outcome.done():
            return None
        progress = [""]
        self._latest = Reload(asyncio.create_task(self._run(progress)), progress)
        return self._latest

    async def stop(self) -> None:
        if self._latest:
            self._latest.outcome.cancel()
            await asyncio.wait([self._latest.outcome])

    async def _run(self, progress: list[str]) -> tuple[list[str], Engine] | DataError:
        try:
            return await self._holder.reload(progress.append), self._holder.engine
        except DataError as error:
            return error
        finally:
            self._latest = None
