"""The whole process of a terminal command, beside `python -c "import numpy"`."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from statistics import median

from benchmarks.features import Feature, features
from benchmarks.queries import Queries
from engine import Engine
from tests.fake_telegram.process import FOODPAIR, ROOT

ROUNDS = 9
ROUNDS_PER_FEATURE = 3
NUMPY = [sys.executable, "-c", "import numpy"]
ARGUMENTS = {
    None: ["ask"],
    "surprise": ["pair", "--surprise"],
    "chart": ["pair", "--chart", "chart.png"],
}
CHAT_ONLY = ("pantry", "cuisine")


def seconds(command: list[str]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        environment = {**os.environ, "DATA_DIR": folder, "PYTHONPATH": str(ROOT)}
        start = time.perf_counter()
        done = subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, check=False
        )
        taken = time.perf_counter() - start
    if done.stderr:
        raise RuntimeError(done.stderr.decode())
    return taken


def row(name: str, feature: Feature, rounds: int) -> None:
    """Each run stands beside a run of the baseline, as the machine's speed drifts."""
    command = [*FOODPAIR, *ARGUMENTS.get(feature.command, [feature.command])]
    times = [
        (seconds([*command, *filter(None, [feature.text()])]), seconds(NUMPY))
        for _ in range(rounds)
    ]
    ours, base = map(median, zip(*times, strict=True))
    print(f"{name:24}{ours * 1000:8.0f}{ours / base:9.1f}", flush=True)


def main() -> None:
    for package in ("bot", "engine"):  # as an install does, and did for numpy
        compileall.compile_dir(ROOT / package, quiet=1)
    print("Whole process                 ms  × numpy")
    row("pair broccoli", Feature("pair", lambda: "broccoli"), ROUNDS)
    row("pair brocolli", Feature("pair", lambda: "brocolli"), ROUNDS)
    for name, feature in features(Queries(Engine.load())).items():
        if feature.command not in CHAT_ONLY:
            row(name, feature, ROUNDS_PER_FEATURE)


if __name__ == "__main__":
    main()
