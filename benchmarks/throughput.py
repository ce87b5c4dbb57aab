"""Replies a second from many chats, with 50 ms of API latency, beside bots that send a constant."""

from collections.abc import Callable
from contextlib import AsyncExitStack
from statistics import median

import uvloop

from benchmarks.queries import Queries
from benchmarks.rig import Rig, Update, running
from engine.engine import Engine

ROUNDS = 5
UPDATES = 2000
CONCURRENCIES = (16, 32, 256)  # python-telegram-bot gets the best of these

Load = Callable[[Rig, Queries, int], list[Update]]


def messages(rig: Rig, queries: Queries, count: int) -> list[Update]:
    return [{"message": rig.stranger().message(f"/pair {queries.name()}")} for _ in range(count)]


def keystrokes(rig: Rig, queries: Queries, count: int) -> list[Update]:
    updates: list[Update] = []
    while len(updates) < count:
        updates += map(rig.stranger().typing, queries.keystrokes())
    return updates


async def rates(engine: Engine, rigs: list[Rig], load: Load) -> list[float]:
    """The bots take turns, as the machine's speed drifts. The slow ones get shorter turns."""
    found: list[list[float]] = [[] for _ in rigs]
    for seed in range(ROUNDS):
        for at, rig in enumerate(rigs):
            updates = load(rig, Queries(engine, seed), UPDATES if at < 2 else UPDATES // 4)
            found[at].append(len(updates) / await rig.seconds_for(updates))
    return [median(rounds) for rounds in found]


async def compare(engine: Engine, webhook: bool) -> None:
    bots = [running(name, webhook=webhook) for name in ("foodpair", "aiogram")]
    bots += [running("ptb", webhook=webhook, CONCURRENCY=n) for n in CONCURRENCIES]
    async with AsyncExitStack() as stack:
        rigs = [await stack.enter_async_context(bot) for bot in bots]
        for rig in rigs:
            rig.telegram.latency = 0.05
        for kind, load in (("/pair", messages), ("inline", keystrokes)):
            ours, other, *stock = await rates(engine, rigs, load)
            name = f"{kind}, {'webhook' if webhook else 'polling'}"
            print(f"{name:20}{ours:9.0f}{max(stock):7.0f}{other:9.0f}", end="")
            print(f"{ours / max(stock):8.2f}{ours / other:11.2f}", flush=True)
        ours, other, first, *_ = (rig.megabytes() for rig in rigs)
        print(f"{'  memory after, MB':20}{ours:9.0f}{first:7.0f}{other:9.0f}")


def main() -> None:
    engine = Engine.load()
    print("Replies a second     foodpair    PTB  aiogram   × PTB  × aiogram")
    for webhook in (False, True):
        uvloop.run(compare(engine, webhook))


if __name__ == "__main__":
    main()
