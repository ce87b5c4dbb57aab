"""One request at a time through each interface, from its arrival to its reply."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from statistics import median

import uvloop

from benchmarks.queries import Queries
from benchmarks.rig import ROOT, Rig, Update, running
from bot.core.encoding import Encoding
from bot.core.reading import interpret
from bot.core.request import Action
from bot.core.saved import NOBODY
from engine.engine import Engine
from tests.fake_telegram.process import ADMIN, FOODPAIR
from tests.fake_telegram.server import Shown

ROUNDS = 60
FEW = 5  # for what takes a process or a picture
IN_TERMINAL = {"surprise": ["pair", "--surprise"], "chart": ["pair", "--chart", "chart.png"]}


def features(queries: Queries) -> dict[str, tuple[str, Callable[[], str]]]:
    return {
        "pair": ("pair", queries.name),
        "five ingredients": ("pair", partial(queries.several, 5)),
        "twenty ingredients": ("pair", partial(queries.several, 20)),
        "cuisine": ("pair", queries.cuisine),
        "diet and exclusion": ("pair", queries.diet),
        "surprise": ("surprise", queries.name),
        "swap": ("swap", queries.name),
        "why": ("why", partial(queries.several, 2)),
        "chart": ("chart", queries.name),
    }


def process_seconds(command: list[str]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        subprocess.run(
            command,
            cwd=folder,
            env={**os.environ, "DATA_DIR": folder},
            capture_output=True,
            check=False,
        )
        return time.perf_counter() - start


def in_terminal(engine: Engine) -> None:
    """Each run stands beside a run of the baseline, as the machine's speed drifts."""

    def row(name: str, commands: list[list[str]]) -> None:
        numpy = [sys.executable, "-c", "import numpy"]
        ours, base = map(
            median,
            zip(
                *((process_seconds([*FOODPAIR, *c]), process_seconds(numpy)) for c in commands),
                strict=True,
            ),
        )
        print(f"{name:24}{ours * 1000:8.0f}{ours / base:9.1f}")

    for package in ("bot", "engine"):  # as an install does, and did for numpy
        compileall.compile_dir(ROOT / package, quiet=1)
    print("Whole process                 ms  × numpy")
    row("pair broccoli", [["pair", "broccoli"]] * 15)
    queries = Queries(engine)
    for name, (command, make) in {"one typo": ("pair", queries.typo), **features(queries)}.items():
        row(name, [[*IN_TERMINAL.get(command, [command]), make()] for _ in range(FEW)])


def tap(rig: Rig, engine: Engine, command: str, text: str) -> Update:
    person, request = rig.stranger(), interpret(Action(command), engine.reader.read(text))
    shown = rig.telegram.messages[person.id, 1] = Shown(person.id, 1, "An earlier list")
    return person.tapping(shown, f">{Encoding.of(engine).pack(request).data}{NOBODY}")


async def through_telegram(engine: Engine, webhook: bool) -> None:
    async def milliseconds(rig: Rig, updates: list[Update]) -> str:
        return (
            f"{median([await rig.seconds_for([u]) for u in updates]) * 1000:9.1f}"
            if updates
            else f"{'-':>9}"
        )

    queries = Queries(engine, seed=1)
    print(f"{'Webhook' if webhook else 'Polling':7}, median ms        message   button   inline")
    async with running("ptb", webhook=webhook, CONCURRENCY=16) as rig:
        messages = [{"message": rig.stranger().message("/pair leek")} for _ in range(ROUNDS)]
        typed = [rig.stranger().typing("leek") for _ in range(ROUNDS)]
        print(
            f"{'PTB, a constant':24}",
            *[await milliseconds(rig, u) for u in (messages, [], typed)],
            sep="",
        )
    async with running("foodpair", webhook=webhook) as rig:
        for name, (command, make) in features(queries).items():
            rounds = range(FEW if command == "chart" else ROUNDS)
            updates = (
                [{"message": rig.stranger().message(f"/{command} {make()}")} for _ in rounds],
                [tap(rig, engine, command, make()) for _ in rounds],
                [rig.stranger().typing(make()[:256]) for _ in rounds if command == "pair"],
            )
            print(f"{name:24}", *[await milliseconds(rig, some) for some in updates], sep="")
        typed = [rig.stranger().typing(text) for _ in range(10) for text in queries.keystrokes()]
        print(f"{'completion':24}", *[await milliseconds(rig, u) for u in ([], [], typed)], sep="")
        admin, start = rig.stranger(), time.perf_counter()
        admin.id = ADMIN
        await rig.seconds_for([{"message": admin.message("/reload")}], replies=2)
        print(f"{'reload, no own data':24}{(time.perf_counter() - start) * 1000:9.1f}")


def main() -> None:
    engine = Engine.load()
    in_terminal(engine)
    for webhook in (False, True):
        print()
        uvloop.run(through_telegram(engine, webhook))


if __name__ == "__main__":
    main()
