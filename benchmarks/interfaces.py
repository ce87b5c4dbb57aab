"""A lone message, tap or inline query, from its arrival to its reply.

Bots that send a constant take turns with ours, as the machine's speed drifts.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial
from statistics import median

import uvloop

from benchmarks.features import Feature, features
from benchmarks.queries import Queries
from benchmarks.rig import Rig, Update, running
from engine import Engine
from tests.fake_telegram.messages import Shown

ROUNDS = 100
ROUNDS_PER_FEATURE = 15
ROUNDS_PER_CHART = 7
PAUSE = 0.01  # seconds before each, so that it is alone

Maker = Callable[[Rig, Feature], Awaitable[Update]]


async def message(rig: Rig, feature: Feature) -> Update:
    return {"message": rig.stranger().message(feature.message())}


async def tap(rig: Rig, feature: Feature) -> Update:
    """On More, under the feature's reply."""
    while True:
        person = rig.stranger()
        shown: Shown = await rig.ask(feature.message(), person)
        if "More" in shown.buttons:
            return person.tapping(shown, shown.buttons["More"])


async def inline(rig: Rig, feature: Feature) -> Update:
    return rig.stranger().typing(feature.text()[:256])


async def milliseconds(rigs: list[Rig], make: Maker, feature: Feature, rounds: int) -> list[float]:
    times: list[list[float]] = [[] for _ in rigs]
    for _ in range(rounds):
        for rig, taken in zip(rigs, times, strict=True):
            update = await make(rig, feature)
            await asyncio.sleep(PAUSE)
            taken.append(await rig.seconds_for([update]) * 1000)
    return [median(taken) for taken in times]


async def measure(engine: Engine, webhook: bool) -> None:
    queries = Queries(engine, seed=1)
    listed = features(queries)
    keystroke = Feature(None, queries.keystroke)
    async with AsyncExitStack() as stack:
        start = partial(running, webhook=webhook, CONCURRENCY=16)
        rigs = [await stack.enter_async_context(start(b)) for b in ("foodpair", "ptb", "aiogram")]

        async def row(name: str, make: Maker, feature: Feature, rounds: int) -> None:
            ours, stock, other = await milliseconds(rigs, make, feature, rounds)
            ratios = f"{ours / stock:8.2f}{ours / other:11.2f}"
            print(f"{name:28}{ours:9.2f}{stock:7.2f}{other:9.2f}{ratios}", flush=True)

        heading = f"{'Webhook' if webhook else 'Polling'}, median ms"
        print(f"{heading:28} foodpair    PTB  aiogram   × PTB  × aiogram")
        await row("message", message, listed["one food"], ROUNDS)
        await row("tap", tap, listed["one food"], ROUNDS)
        await row("inline, a keystroke", inline, keystroke, ROUNDS)
        for name, feature in listed.items():
            if feature.is_inline:
                await row(f"inline, {name}", inline, feature, ROUNDS_PER_FEATURE)
        for name, feature in list(listed.items())[1:]:
            rounds = ROUNDS_PER_CHART if name == "chart" else ROUNDS_PER_FEATURE
            await row(f"message, {name}", message, feature, rounds)


def main() -> None:
    engine = Engine.load()
    for webhook in (False, True):
        uvloop.run(measure(engine, webhook))


if __name__ == "__main__":
    main()
