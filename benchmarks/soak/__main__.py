import asyncio
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil
import uvloop

from benchmarks.soak.broken_bots import FAULTS
from benchmarks.soak.crowd import Crowd
from benchmarks.soak.storm import SLOW, Storm
from benchmarks.soak.verdict import Verdict
from engine import Engine
from tests.fake_telegram.people import Person
from tests.fake_telegram.process import ADMIN, FOODPAIR, start_process, stop_process

UPDATES = 50_000
UPDATES_FOR_A_BROKEN_BOT = 1200
PER_SECOND = 300
FLOODER = 99
FLOOD = 200
RELOADS_AT = (0.1, 0.6, 0.8)  # as shares of the run, like the next two
FLOOD_AT = 0.25
KILL_AT = 0.5
MEMORY_SAMPLES = 10
EXAMPLES = 3  # of each failure
QUIET = SLOW + 2  # seconds without a reply, after which no more will come
RELOAD_PATIENCE = 120


async def soak(updates: int, folder: Path, command: Sequence[str], engine: Engine) -> Verdict:
    storm = await Storm().start()
    crowd = Crowd(storm, engine, size=max(updates // 5, 100))
    process = await start_process(storm, folder, command)
    (folder / "recipes").mkdir()
    megabytes, flood, killed_at, start = [], [], 0.0, time.monotonic()
    calls_at_kill = 0  # until there are more, the new process is still starting

    def note_memory() -> None:
        megabytes.append(psutil.Process(process.pid).memory_info().rss // 10**6)

    def reloads() -> int:
        return sum(shown.text.startswith("Reloaded") for shown in storm.messages.values())

    try:
        for number in range(1, updates + 1):
            crowd.ask_something()
            if number in (int(updates * share) for share in RELOADS_AT):
                (folder / "recipes" / "own.csv").write_text(
                    "ingredients\n" + "leek; fig\n" * number
                )
                crowd.say(Person(storm, ADMIN), "/reload")
            if number == int(updates * FLOOD_AT):
                flood = [crowd.say(Person(storm, FLOODER), "leek") for _ in range(FLOOD)]
                crowd.save_diet(Person(storm, FLOODER))
            if number % (updates // MEMORY_SAMPLES) == 0 and len(storm.calls) > calls_at_kill:
                note_memory()
            if number == int(updates * KILL_AT):
                await asyncio.sleep(0.01)  # so that it has these in hand
                killed_at = time.monotonic()
                await stop_process(process, kill=True)
                process = await start_process(storm, folder, command, wait=False)
                calls_at_kill = len(storm.calls)
            if number % 10 == 0:
                await asyncio.sleep(max(start + number / PER_SECOND - time.monotonic(), 0))
        with suppress(TimeoutError):
            async with asyncio.timeout(RELOAD_PATIENCE):
                while not reloads() or time.monotonic() - storm.replied_at < QUIET:  # noqa: ASYNC110
                    await asyncio.sleep(0.5)
        note_memory()
    finally:
        await stop_process(process)
        await storm.stop()
    if storm.violations:
        raise RuntimeError(storm.violations[0])
    verdict = Verdict(storm, engine, killed_at)
    verdict.judge_replies(crowd.questions)
    verdict.judge_settings(crowd, folder / "foodpair.sqlite3")
    verdict.judge_rest((folder / "bot.log").read_text(), reloads())
    verdict.counts[f"dropped from a flood of {FLOOD}"] = len(set(flood) - storm.replies.keys())
    print(
        f"updates: {updates}", f"faults: {dict(storm.faults)}", f"megabytes: {megabytes}", sep="\n"
    )
    return verdict


def run(updates: int, command: Sequence[str], engine: Engine) -> list[str]:
    """The checks that the bot fails."""
    with tempfile.TemporaryDirectory() as folder:
        verdict = uvloop.run(soak(updates, Path(folder), command, engine))
    for name, count in verdict.counts.items():
        examples = (f"  {example[:500]}" for example in verdict.examples[name][:EXAMPLES])
        print(f"{name}: {count}", *examples, sep="\n", flush=True)
    return verdict.failures


def catches_broken_bots(engine: Engine) -> bool:
    caught = []
    for fault, check in FAULTS.items():
        print(f"\nA bot that {fault}")
        command = (sys.executable, "-m", "benchmarks.soak.broken_bots", fault)
        caught.append(check in run(UPDATES_FOR_A_BROKEN_BOT, command, engine))
        print("It was caught." if caught[-1] else f"It should have failed: {check}.")
    return all(caught)


def main(argument: str = str(UPDATES)) -> bool:
    if argument == "--broken":
        return catches_broken_bots(Engine.load())
    return not run(int(argument), (*FOODPAIR, "run"), Engine.load())


if __name__ == "__main__":
    sys.exit(0 if main(*sys.argv[1:]) else 1)
