"""The Procfile's command on a host with 512 MB: own recipes, a chart, load and ten reloads.

As such a host does, this adds up the resident memory of all the bot's processes, and kills it past
the cap. It looks every 25 ms.
"""

import asyncio
import os
import shlex
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil
import uvloop

from benchmarks.queries import Queries
from benchmarks.rig import Rig, running
from benchmarks.throughput import keystrokes, messages
from engine import Engine
from tests.fake_telegram.process import ROOT

CAP = 512  # MB
RELOADS = 10
LOOK_EVERY = 0.025  # seconds
SETTLING = 1.5  # until an old engine is given back


class Cap:
    def __init__(self, bot: psutil.Process) -> None:
        self._bot, self._peak = bot, 0.0

    async def enforce(self) -> None:
        while self._peak <= CAP:
            with suppress(psutil.Error):
                everyone = (self._bot, *self._bot.children(recursive=True))
                self._peak = max(self._peak, sum(p.memory_info().rss for p in everyone) / 10**6)
            await asyncio.sleep(LOOK_EVERY)
        self._bot.kill()
        raise MemoryError(f"{self._peak:.0f} MB is past the cap")

    def report(self, name: str) -> None:
        own, peak, self._peak = self._bot.memory_info().rss / 10**6, self._peak, 0
        print(f"{name:44}{own:7.0f}{max(peak, own):14.0f}", flush=True)


def write_recipes(folder: Path, count: int) -> None:
    (folder / "recipes").mkdir(exist_ok=True)
    (folder / "recipes" / "house.csv").write_text(
        "name,ingredients\n" + "".join(f"Stew {n},lamb; lychee; onion\n" for n in range(count))
    )


async def reload_seconds(rig: Rig) -> float:
    start, report = time.perf_counter(), await rig.start_reload()
    while report.text.startswith("Reloading"):  # noqa: ASYNC110
        await asyncio.sleep(LOOK_EVERY)
    if not report.text.startswith("Reloaded"):
        raise RuntimeError(report.text)
    return time.perf_counter() - start


async def use(rig: Rig, cap: Cap, engine: Engine) -> None:
    start = time.perf_counter()
    while "lychee" not in (await rig.ask("lamb")).names:  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    seconds = time.perf_counter() - start
    await asyncio.sleep(SETTLING)
    cap.report(f"started, own recipes built {seconds:.1f} s later")
    for load in (messages, keystrokes):
        await rig.seconds_for(load(rig, Queries(engine)))
    cap.report("after 1,000 lists and 1,000 inline queries")
    times = []
    for number in range(1, RELOADS + 1):
        write_recipes(rig.folder, 30 + number)
        times.append(await reload_seconds(rig))
        await asyncio.sleep(SETTLING)
        if number in (1, RELOADS):
            cap.report(f"reloads: {number}, median {median(times):.1f} s")
    if not (await rig.ask("/chart lamb")).photo:
        raise RuntimeError("no chart came")
    cap.report("a chart")
    write_recipes(rig.folder, 30)
    await reload_seconds(rig)
    await asyncio.sleep(SETTLING)
    cap.report("a reload, with the chart's process alive")


async def measure() -> None:
    engine = Engine.load()
    command = shlex.split((ROOT / "Procfile").read_text().partition(":")[2])
    path = os.pathsep.join([str(Path(sys.executable).parent), os.defpath])
    print(f"{f'Under a cap of {CAP} MB':44} bot MB  all, at peak")
    with tempfile.TemporaryDirectory() as folder:
        write_recipes(Path(folder), 30)
        async with (
            running(command, webhook=True, folder=Path(folder), PATH=path) as rig,
            asyncio.TaskGroup() as tasks,
        ):
            cap = Cap(rig.process)
            enforcing = tasks.create_task(cap.enforce())
            await use(rig, cap, engine)
            enforcing.cancel()


def main() -> None:
    uvloop.run(measure())


if __name__ == "__main__":
    main()
