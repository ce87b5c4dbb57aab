"""What ten times the recipes, ingredients or stored users cost, through a running bot."""

import asyncio
import csv
import random
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from statistics import median

import psutil
import uvloop

from benchmarks.interfaces import PAUSE
from benchmarks.queries import Queries
from benchmarks.rig import Rig, running
from engine.engine import Engine

ROUNDS = 50
USERS = 1_000_000
USERS_AT_ONCE = 50_000
UNITS = ("cup", "cups", "tbsp", "tsp", "g", "oz", "lb", "")
STATES = ("", "", ", chopped", ", finely sliced", ", to taste")
TITLES = (
    "{0} {kind}", "{style} {0} {kind}", "{0} and {1} {kind}", "{style} {0} and {1} {kind}",
    "{0} {kind} with {1}", "{style} {0} with {1} and {2}", "{0}, {1} and {2} {kind}",
)  # fmt: skip
STYLES = (
    "easy", "quick", "classic", "spicy", "creamy", "roasted", "grilled", "baked", "slow-cooked",
    "one-pot", "Grandma's", "weeknight", "summer", "Italian", "Moroccan", "the best",
)  # fmt: skip


def write_recipes(folder: Path, engine: Engine, count: int) -> None:
    """Ten lines each, with amounts and remarks, and foods as common as in real recipes.

    A title names one to three of its recipe's foods, so few titles come twice.
    """
    chance, foods = random.Random(0), [i for i in engine.lexicon.ingredients if not i.is_group]
    weights = [engine.corpus.recipes[food.index] + 20.0 for food in foods]
    lines = [
        (name, f"{chance.randrange(1, 500)} {chance.choice(UNITS)} {name}{chance.choice(STATES)}")
        for name in chance.choices([food.name for food in foods], weights, k=500_000)
    ]
    kinds = list(engine.catalogue.dish_kinds)
    (folder / "recipes").mkdir()
    with (folder / "recipes" / "many.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["name", "ingredients", "cuisine"])
        for number in range(count):
            names, texts = zip(*chance.choices(lines, k=10), strict=True)
            title = chance.choice(TITLES).format(
                *names, kind=chance.choice(kinds), style=chance.choice(STYLES)
            )
            writer.writerow([title.capitalize(), "; ".join(texts), "Thai" * (number % 3 == 0)])


def write_ingredients(folder: Path, engine: Engine, count: int) -> None:
    chance = random.Random(0)
    lenders = [i for i in engine.lexicon.ingredients if i.profile and i.family]
    with (folder / "ingredients.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["name", "family", "contains", "profile"])
        for lender in chance.choices(lenders, k=count):
            name = "house " + "".join(chance.choices("bdfgklmnptvz", k=9))
            writer.writerow([name, lender.family.name, "none", lender.name])


def list_request(queries: Queries) -> str:
    return f"/pair {queries.name()}"


async def reply_seconds(rig: Rig, text: str) -> float:
    return await rig.seconds_for([{"message": rig.stranger().message(text)}])


async def lone_seconds(rig: Rig, text: Callable[[], str]) -> float:
    times = []
    for _ in range(ROUNDS):
        await asyncio.sleep(PAUSE)
        times.append(await reply_seconds(rig, text()))
    return median(times)


async def reload(engine: Engine, write: Callable[[Path, Engine, int], None], count: int) -> str:
    """Asks for lists all through the reload, to see whether any reply stalls."""
    async with running("foodpair") as rig:
        write(rig.folder, engine, count)
        queries, bot = Queries(engine), rig.process
        start, peak, waits = time.perf_counter(), 0, []
        report = await rig.start_reload()
        while report.text.startswith("Reloading"):
            waits.append(await reply_seconds(rig, list_request(queries)))
            with suppress(psutil.Error):
                peak = max(peak, sum(child.memory_info().rss for child in bot.children()))
            await asyncio.sleep(0.01)
        seconds = time.perf_counter() - start
        if not report.text.startswith("Reloaded"):
            raise RuntimeError(report.text)
        await asyncio.sleep(2)  # the old engine is given back
        after = await lone_seconds(rig, partial(list_request, queries))
        cooking = await lone_seconds(rig, lambda: f"/cook {queries.fridge(5)}")
        during = f"{seconds:9.1f}{peak / 1e6:10.0f}{max(waits) * 1000:12.0f}"
        return f"{during}{after * 1000:10.2f}{cooking * 1000:10.2f}{rig.megabytes():8.0f}"


async def stored_users(engine: Engine, count: int) -> str:
    async with running("foodpair") as rig:
        with closing(sqlite3.connect(rig.folder / "foodpair.sqlite3")) as database:
            for start in range(0, count, USERS_AT_ONCE):
                users = range(start, start + USERS_AT_ONCE)
                rows = ((user, f"{user:07}", '{"diets":["vegan"]}') for user in users)
                with database:
                    database.executemany("INSERT INTO profiles VALUES (0, ?, ?, ?)", rows)
                await asyncio.sleep(0.1)  # the bot's own writes get their turn
        queries = Queries(engine)
        after = await lone_seconds(rig, partial(list_request, queries))
        return f"{after * 1000:41.2f}{rig.megabytes():18.0f}"


async def measure() -> None:
    engine = Engine.load()
    print("                        reload s  build MB  longest ms  reply ms  /cook ms  bot MB")
    for label, write, counts in (
        ("recipes", write_recipes, (100_000, 1_000_000)),
        ("ingredients", write_ingredients, (2000, 20_000)),
    ):
        for count in counts:
            print(f"{count:9,} {label:13}{await reload(engine, write, count)}", flush=True)
    print(f"{USERS:9,} {'stored users':13}{await stored_users(engine, USERS)}")


def main() -> None:
    uvloop.run(measure())


if __name__ == "__main__":
    main()
