"""Replies a second from many chats, with 50 ms of API latency, beside bots that send a constant."""

import uvloop

from benchmarks.queries import Queries
from benchmarks.rig import running
from engine.engine import Engine

UPDATES = 3000
CONCURRENCIES = (16, 32, 256)  # python-telegram-bot gets the best of these


async def rates(engine: Engine, bot: str, webhook: bool, **settings: object) -> tuple[float, ...]:
    """Messages a second, inline answers a second, and megabytes afterwards."""
    queries, count = Queries(engine), UPDATES // 4 if bot == "ptb" else UPDATES
    async with running(bot, webhook=webhook, **settings) as rig:
        rig.telegram.latency = 0.05
        messages = [
            {"message": rig.stranger().message(f"/pair {queries.name()}")} for _ in range(count)
        ]
        keystrokes = []
        while len(keystrokes) < count:
            keystrokes += map(rig.stranger().typing, queries.keystrokes())
        per_second = [
            len(updates) / await rig.seconds_for(updates) for updates in (messages, keystrokes)
        ]
        return (*per_second, rig.megabytes())


async def measure() -> None:
    engine = Engine.load()
    print("Replies a second     foodpair    PTB  aiogram   × PTB  × aiogram")
    for webhook in (False, True):
        ours = await rates(engine, "foodpair", webhook)
        stock = [await rates(engine, "ptb", webhook, CONCURRENCY=n) for n in CONCURRENCIES]
        other = await rates(engine, "aiogram", webhook)
        for at, kind in enumerate(("/pair", "inline")):
            best = max(rate[at] for rate in stock)
            name = f"{kind}, {'webhook' if webhook else 'polling'}"
            print(f"{name:20}{ours[at]:9.0f}{best:7.0f}{other[at]:9.0f}", end="")
            print(f"{ours[at] / best:8.2f}{ours[at] / other[at]:11.2f}")
        print(f"{'  memory after, MB':20}{ours[2]:9.0f}{stock[0][2]:7.0f}{other[2]:9.0f}")


def main() -> None:
    uvloop.run(measure())


if __name__ == "__main__":
    main()
