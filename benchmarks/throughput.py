"""Replies a second from many chats, with 50 ms of API latency, beside bots that send a constant."""

from collections.abc import Callable
from contextlib import AsyncExitStack
from statistics import median

import uvloop

from benchmarks.features import features
from benchmarks.queries import Queries
from benchmarks.rig import Rig, Update, running
from engine import Engine

ROUNDS = 3
UPDATES = 1000
LATENCY = 0.05  # seconds
SHORT_LATENCY = 0.02  # at the other, a webhook's 100 connections carry under 2,000 a second
PTB_CONCURRENCY = 16  # its best of 1, 16, 32 and 256 at LATENCY

Load = Callable[[Rig, Queries], list[Update]]


def messages(rig: Rig, queries: Queries) -> list[Update]:
    return [{"message": rig.stranger().message(f"/pair {queries.name()}")} for _ in range(UPDATES)]


def mixture(rig: Rig, queries: Queries) -> list[Update]:
    """Half are sentences, and the others go evenly to the lookups."""
    lookups = [f for f in features(queries).values() if f.command not in (None, "chart")]
    texts = (
        queries.question() if number % 2 else queries.chance.choice(lookups).message()
        for number in range(UPDATES)
    )
    return [{"message": rig.stranger().message(text)} for text in texts]


def keystrokes(rig: Rig, queries: Queries) -> list[Update]:
    updates: list[Update] = []
    while len(updates) < UPDATES:
        updates += map(rig.stranger().typing, queries.keystrokes())
    return updates[:UPDATES]


async def rates(engine: Engine, rigs: list[Rig], load: Load) -> list[float]:
    """The bots take turns with the same updates, as the machine's speed drifts."""
    found: list[list[float]] = [[] for _ in rigs]
    for seed in range(ROUNDS):
        for rig, rounds in zip(rigs, found, strict=True):
            rounds.append(UPDATES / await rig.seconds_for(load(rig, Queries(engine, seed))))
    return [median(rounds) for rounds in found]


def print_row(name: str, figures: list[float], decimals: int = 0) -> None:
    ours, stock, other = figures
    shown = f"{ours:9.{decimals}f}{stock:7.{decimals}f}{other:9.{decimals}f}"
    print(f"{name:24}{shown}{ours / stock:8.2f}{ours / other:11.2f}", flush=True)


async def compare(engine: Engine, webhook: bool) -> None:
    async with AsyncExitStack() as stack:
        rigs = [
            await stack.enter_async_context(
                running(b, webhook=webhook, CONCURRENCY=PTB_CONCURRENCY)
            )
            for b in ("foodpair", "ptb", "aiogram")
        ]
        for rig in rigs:
            rig.telegram.latency, rig.telegram.is_strict = LATENCY, False
        for kind, load in (("/pair", messages), ("inline", keystrokes), ("a mixture", mixture)):
            before = [rig.cpu_seconds() for rig in rigs]
            print_row(
                f"{kind}, {'webhook' if webhook else 'polling'}", await rates(engine, rigs, load)
            )
            used = [rig.cpu_seconds() - start for rig, start in zip(rigs, before, strict=True)]
            print_row("  CPU ms for each", [1000 * each / (ROUNDS * UPDATES) for each in used], 2)
        if webhook:
            for rig in rigs:
                rig.telegram.latency = SHORT_LATENCY
            print_row("inline, webhook, 20 ms", await rates(engine, rigs, keystrokes))
        print_row("  memory after, MB", [rig.megabytes() for rig in rigs])


def main() -> None:
    engine = Engine.load()
    print("Replies a second         foodpair    PTB  aiogram   × PTB  × aiogram")
    for webhook in (False, True):
        uvloop.run(compare(engine, webhook))


if __name__ == "__main__":
    main()
