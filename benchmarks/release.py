"""Commit c7865b6 as a baseline: its own benchmark's code, in a process of its own."""

import json
import os
import subprocess
from pathlib import Path
from typing import Self

COMMANDS_OF_RELEASE = ("pair", "surprise", "swap", "why")

# Written against that commit, so it is no module of this one.
PROGRAM = """
import json, sys, time
from benchmarks.answers import *

time.perf_counter = time.process_time  # the clock that we go by
collect_less()
engine = Engine.load().prepared()
print(json.dumps(Queries(engine).names), flush=True)
for command, texts in map(json.loads, sys.stdin):
    request = WHY if command == "why" else Request(Action[command.upper()])
    print(json.dumps(milliseconds(partial(rendered, engine, request), texts)), flush=True)
"""


class Release:
    def __init__(self, checkout: Path, python: str) -> None:
        self._process = subprocess.Popen(
            [python, "-B", "-c", PROGRAM],
            env={**os.environ, "PYTHONPATH": str(checkout.resolve()), "PYTHONSAFEPATH": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.names = frozenset(json.loads(self._line()))  # of the foods that it knows

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.communicate()

    def milliseconds(self, command: str | None, texts: list[str]) -> list[float]:
        print(json.dumps([command, texts]), file=self._process.stdin, flush=True)
        times: list[float] = json.loads(self._line())
        return times

    def _line(self) -> str:
        assert self._process.stdout
        line: str = self._process.stdout.readline()
        if not line:
            raise RuntimeError("The release has stopped. Is the checkout one of c7865b6?")
        return line
