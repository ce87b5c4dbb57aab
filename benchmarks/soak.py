"""Mixed updates from many chats, through 429s, 5xx, time-outs, cut connections, reloads and a kill.

`python -m benchmarks.soak [UPDATES]` exits 1 if an update went unanswered or a setting was lost.
"""

import asyncio
import random
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
from aiohttp import web

from benchmarks.queries import Queries
from benchmarks.rig import REPLIES
from bot.telegram.http import READ_TIMEOUT as TIMEOUT
from engine.engine import Engine
from tests.fake_telegram.people import Person
from tests.fake_telegram.process import ADMIN, start_process, stop_process
from tests.fake_telegram.rules import Refusal
from tests.fake_telegram.server import Call, FakeTelegram, Shown

PER_SECOND = 400
FLOODER = 99


@dataclass
class Outcome:
    unanswered: int
    answered_twice: int
    flood_drops: int
    settings_confirmed: int
    settings_lost: int
    reloads: int
    faults: dict[str, int]
    megabytes: list[int]


class Storm(FakeTelegram):
    """Makes the updates and the faults, and notes which update each reply belongs to."""

    def __init__(self, engine: Engine, chats: int) -> None:
        super().__init__()
        self.chance, self.queries = random.Random(0), Queries(engine)
        self.people = [
            Person(self, 10_000 + n, self.chance.choice(list(engine.reader.books)))
            for n in range(chats)
        ]
        self.diets = engine.diets.names
        self.asked: set[object] = set()
        self.answers: Counter[object] = Counter()
        self.settings: dict[object, tuple[int, int, str]] = {}
        self.latest: dict[int, Shown | None] = {}  # by chat
        self.faults: Counter[str] = Counter()
        self.interfere = self.misbehave

    async def misbehave(self, request: web.Request, method: str, _: dict[str, Any]) -> None:
        if method not in REPLIES | {"getUpdates", "answerCallbackQuery"}:
            return
        kinds = (None, "429", "5xx", "cut", "time-out")
        [fault] = self.chance.choices(kinds, (1000, 5, 10, 5, 0 if method == "getUpdates" else 1))
        if fault is None:
            return
        self.faults[fault] += 1
        if fault == "429":
            raise Refusal("Too Many Requests: retry after 1", 429, retry_after=1)
        if fault == "time-out":
            await asyncio.sleep(TIMEOUT + 1)
        if fault == "cut" and request.transport:
            request.transport.abort()
        raise Refusal("Bad Gateway", 502)

    async def record(self, call: Call) -> None:
        """Each message has a topic of its own, which its reply must name."""
        given = call.parameters
        if call.method in ("sendMessage", "sendPhoto"):
            self.answers[given.get("message_thread_id")] += 1
            self.latest[given["chat_id"]] = call.shown
        elif query := given.get("inline_query_id") or given.get("callback_query_id"):
            self.answers[query] += 1
        elif call.method != "editMessageText":
            await super().record(call)

    def is_over(self) -> bool:
        return self.asked <= self.answers.keys() and self.reloads() > 0

    def reloads(self) -> int:
        return sum(shown.text.startswith("Reloaded") for shown in self.messages.values())

    def say(self, person: Person, text: str) -> int:
        topic = next(self.ids)
        self.push({"message": person.message(text, message_thread_id=topic, is_topic_message=True)})
        return topic

    def ask_something(self) -> None:
        chance, queries = self.chance, self.queries
        person = chance.choice(self.people)
        if chance.random() < 0.2:
            person = person.in_group(-(person.id // 2))
        [kind] = chance.choices(("text", "inline", "tap", "diet", "chart"), (55, 25, 12, 8, 0.05))
        # Only in their own chat: taps piled onto one message would be a flood, and be dropped.
        shown = self.latest.get(person.group or person.id)
        if kind == "inline":
            update = person.typing(chance.choice(queries.keystrokes()))
            self.push(update)
            self.asked.add(update["inline_query"]["id"])
        elif kind == "tap" and shown and shown.names and shown.buttons:
            update = person.tapping(shown, next(iter(shown.buttons.values())))
            self.push(update)
            self.asked.add(update["callback_query"]["id"])
        elif kind == "diet":
            diet = chance.choice(self.diets)
            topic = self.say(person, f"/diet {diet}")
            self.asked.add(topic)
            self.settings[topic] = person.group or 0, person.id, diet
        else:
            command = (
                "chart"
                if kind == "chart"
                else chance.choice(("pair", "pair", "swap", "why", "surprise"))
            )
            text = chance.choice((queries.name, queries.typo, queries.diet, queries.cuisine))()
            self.asked.add(self.say(person, f"/{command} {text}"))


async def soak(updates: int, folder: Path) -> Outcome:
    storm = await Storm(Engine.load(), chats=max(updates // 5, 100)).start()
    process = await start_process(storm, folder)
    (folder / "recipes").mkdir()
    megabytes, flood, restarted, start = [], [], 0, time.monotonic()

    def note_memory() -> None:
        megabytes.append(psutil.Process(process.pid).memory_info().rss // 10**6)

    try:
        for number in range(1, updates + 1):
            storm.ask_something()
            if number in (updates // 10, updates * 6 // 10, updates * 8 // 10):
                (folder / "recipes" / "own.csv").write_text(
                    "ingredients\n" + "leek; fig\n" * number
                )
                storm.asked.add(storm.say(Person(storm, ADMIN), "/reload"))
            if number == updates // 4:
                flood = [storm.say(Person(storm, FLOODER), "leek") for _ in range(200)]
            if number == updates // 2:
                await stop_process(process, kill=True)
                process = await start_process(storm, folder, wait=False)
                restarted = len(storm.calls)
            elif number % (updates // 20) == 0 and len(storm.calls) > restarted:
                note_memory()
            if number % 20 == 0:
                await asyncio.sleep(max(start + number / PER_SECOND - time.monotonic(), 0))
        deadline = time.monotonic() + 90
        while not storm.is_over() and time.monotonic() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(0.5)
        await asyncio.sleep(2)  # the old engine is given back
        note_memory()
    finally:
        await stop_process(process)
        await storm.stop()
    with closing(sqlite3.connect(folder / "foodpair.sqlite3")) as database:
        stored = set(database.execute("SELECT chat_id, user_id, diet FROM diets"))
    confirmed = {row for topic, row in storm.settings.items() if topic in storm.answers}
    if storm.violations:
        raise RuntimeError(storm.violations[0])
    return Outcome(
        unanswered=len(storm.asked - storm.answers.keys()),
        answered_twice=sum(storm.answers[key] > 1 for key in storm.asked),
        flood_drops=sum(topic not in storm.answers for topic in flood),
        settings_confirmed=len(confirmed),
        settings_lost=len(confirmed - stored),
        reloads=storm.reloads(),
        faults=dict(storm.faults),
        megabytes=megabytes,
    )


def main(updates: int) -> int:
    with tempfile.TemporaryDirectory() as folder:
        outcome = asyncio.run(soak(updates, Path(folder)))
        crashes = Path(folder, "bot.log").read_text().count("Could not answer")
    print(
        f"updates: {updates}",
        *(f"{k.replace('_', ' ')}: {v}" for k, v in vars(outcome).items()),
        sep="\n",
    )
    print(f"faults in the bot: {crashes}")
    return int(bool(outcome.unanswered or outcome.settings_lost or crashes or not outcome.reloads))


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 50_000))
