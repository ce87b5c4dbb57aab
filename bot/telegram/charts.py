"""Drawing charts in a process of their own, which keeps matplotlib out of the bot's."""

import asyncio
from asyncio.subprocess import PIPE, Process
from base64 import b64decode
from contextlib import suppress

from msgspec import json

from bot.processes import ROOT, module_command
from bot.views.charts import Chart

IDLE = 120  # seconds after which the process gives its memory back
LONGEST_LINE = 2**22
ATTEMPTS = 2  # the process may have been killed since its last chart


class ChartProcess:
    def __init__(self) -> None:
        self._process: Process | None = None
        self._in_use = asyncio.Lock()
        self._stopping: asyncio.TimerHandle | None = None

    async def draw(self, chart: Chart) -> bytes:
        async with self._in_use:
            if self._stopping:
                self._stopping.cancel()
            for _ in range(ATTEMPTS):
                with suppress(ConnectionError, asyncio.IncompleteReadError):
                    picture = await self._ask(chart)
                    self._stopping = asyncio.get_running_loop().call_later(IDLE, self._kill)
                    return picture
                await self.close()
        raise OSError("The chart process ended without a chart.")

    async def retire(self) -> None:
        """Gives its memory back now, once the charts under way are drawn."""
        async with self._in_use:
            await self.close()

    async def close(self) -> None:
        if process := self._process:
            self._kill()
            await process.wait()

    async def _ask(self, chart: Chart) -> bytes:
        process = self._process = self._process or await asyncio.create_subprocess_exec(
            *module_command("bot.telegram.chart_worker"),
            stdin=PIPE,
            stdout=PIPE,
            cwd=ROOT,
            limit=LONGEST_LINE,
            start_new_session=True,  # Ctrl-C is for the bot, which may have charts to finish
        )
        assert process.stdin and process.stdout
        if process.returncode is None:
            process.stdin.write(json.encode(chart) + b"\n")
        return b64decode(await process.stdout.readuntil())

    def _kill(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(ProcessLookupError):
                process.kill()
