"""Text in, rendered reply out, through the handlers, each query asked once.

`python -m benchmarks.answers CHECKOUT PYTHON` adds ratios to a checkout of c7865b6.
"""

import sys
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import click

from benchmarks.features import Feature, features
from benchmarks.queries import Queries
from benchmarks.release import COMMANDS_OF_RELEASE, Release
from bot.core.commands import Action
from bot.core.reading import Background, Typed, read
from bot.core.request import Place, Request
from bot.core.saved import Profile, Saved
from bot.handlers import inline, routing
from bot.handlers.context import Context, Host
from bot.runtime_tuning import collect_less
from bot.stats import Stats
from bot.telegram.inline import PAGE
from bot.views.locale import Locale
from bot.views.screen import Screen
from engine import MAX_AT_HAND, Engine, LimitError

HOST = Host("foodpair", Stats(), reloads=None)
NOTHING_SAVED = Saved()
TURN = 25  # texts that one checkout answers before the other does, as the machine's speed drifts


def rendered(engine: Engine, command: str | None, text: str, saved: Saved = NOTHING_SAVED) -> None:
    """A setting is not stored, and a chart is not drawn."""
    request = read(Typed(Action(command) if command else None, text), Background("en"), engine)
    if isinstance(request, Request):
        context = Context(request, saved, Place.PRIVATE, engine, Locale.of(engine, "en"), HOST)
        if isinstance(reply := routing.answer(context), Screen):
            reply.html()


def completed(engine: Engine, text: str) -> None:
    """A page of inline results, none of them from the bot's cache."""
    locale, offers = Locale.of(engine, "en"), inline.offers(text, "en", engine)
    for request in offers[:PAGE] if isinstance(offers, list) else []:
        inline.result(
            Context(request, NOTHING_SAVED, Place.INLINE, engine, locale, HOST)
        ).screen.html()


def cooked(engine: Engine, pantry: Saved) -> None:
    rendered(engine, "cook", "", pantry)


def full_pantry(engine: Engine, queries: Queries) -> Saved:
    foods = (engine.lexicon.by_name[name] for name in queries.common_foods(MAX_AT_HAND))
    return Saved(Profile(pantry=frozenset(food.id for food in foods)))


def milliseconds(work: Callable[[Any], object], inputs: Iterable[object]) -> list[float]:
    times = []
    for each in inputs:
        start = time.process_time()
        with suppress(LimitError):
            work(each)
        times.append((time.process_time() - start) * 1000)
    return times


def row(name: str, times: list[float], released: Sequence[float] = ()) -> None:
    ratio = f"{median(released):9.3f}{median(released) / median(times):9.2f}" if released else ""
    print(f"{name:34}{median(times):8.3f}{quantiles(times, n=100)[-1]:8.3f}{ratio}", flush=True)


def compared(
    engine: Engine, feature: Feature, release: Release, count: int
) -> tuple[list[float], list[float]]:
    """Ours and the release's, in turns, on the same texts."""
    ours, released = [], []
    for _ in range(count // TURN):
        texts = [feature.text() for _ in range(TURN)]
        ours += milliseconds(partial(rendered, engine, feature.command), texts)
        released += release.milliseconds(feature.command, texts)
    return ours, released


def main(count: int = 500, release: Release | None = None) -> None:
    collect_less()  # as the bot does
    engine = Engine.load().prepared()
    queries = Queries(engine)

    def alone(name: str, work: Callable[[Any], object], make: Callable[[], object]) -> None:
        row(name, milliseconds(work, [make() for _ in range(count)]))

    against = f"{'release':>9}{'× faster':>9}" if release else ""
    print(f"{'Processor time, ms':34}{'median':>8}{'99th':>8}{against}")
    alone("read an exact name", engine.reader.read, queries.name)
    alone("read a typo", engine.reader.read, queries.typo)
    alone("read a sentence", engine.reader.read, queries.question)
    # A food that the release lacks would have it search for a typo, and show no list.
    known_to_both = features(Queries(engine, among=release.names)) if release else {}
    for name, feature in features(queries).items():
        if release and feature.command in COMMANDS_OF_RELEASE:
            row(name, *compared(engine, known_to_both[name], release, count))
        else:
            alone(name, partial(rendered, engine, feature.command), feature.text)
    pantry = partial(full_pantry, engine, queries)
    alone(f"cook, a pantry of {MAX_AT_HAND}", partial(cooked, engine), pantry)
    alone("completion, six lists", partial(completed, engine), queries.keystroke)
    pair = partial(rendered, engine, "pair")
    worst = {
        name: median(milliseconds(pair, [text] * 3)) for name, text in queries.longest().items()
    }
    for name in sorted(worst, key=worst.__getitem__, reverse=True)[:3]:
        print(f"{'4,096 characters: ' + name:34}{worst[name]:8.1f}")


@click.command()
@click.argument("checkout", required=False, type=click.Path(exists=True, path_type=Path))
@click.argument("python", default=sys.executable)
def command_line(checkout: Path | None, python: str) -> None:
    """CHECKOUT is a worktree of c7865b6, and PYTHON an interpreter with its requirements."""
    with Release(checkout, python) if checkout else nullcontext() as release:
        main(release=release)


if __name__ == "__main__":
    command_line()
