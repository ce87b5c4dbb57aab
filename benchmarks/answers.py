"""Text in, rendered reply out, through the handlers, each query asked once."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from statistics import median, quantiles
from typing import Any

from benchmarks.features import features
from benchmarks.queries import Queries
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


def row(name: str, times: list[float]) -> None:
    print(f"{name:34}{median(times):8.3f}{quantiles(times, n=100)[-1]:8.3f}", flush=True)


def main(count: int = 300) -> None:
    collect_less()  # as the bot does
    engine = Engine.load().prepared()
    queries = Queries(engine)

    def alone(name: str, work: Callable[[Any], object], make: Callable[[], object]) -> None:
        row(name, milliseconds(work, [make() for _ in range(count)]))

    print(f"{'Processor time, ms':34}{'median':>8}{'99th':>8}")
    alone("read an exact name", engine.reader.read, queries.name)
    alone("read a typo", engine.reader.read, queries.typo)
    alone("read a sentence", engine.reader.read, queries.question)
    for name, feature in features(queries).items():
        alone(name, partial(rendered, engine, feature.command), feature.text)
    for command in ("cook", "menu"):
        work, pantry = partial(rendered, engine, command, ""), partial(full_pantry, engine, queries)
        alone(f"{command}, a pantry of {MAX_AT_HAND}", work, pantry)
    alone("completion, six lists", partial(completed, engine), queries.keystroke)
    pair = partial(rendered, engine, "pair")
    worst = {
        name: median(milliseconds(pair, [text] * 3)) for name, text in queries.longest().items()
    }
    for name in sorted(worst, key=worst.__getitem__, reverse=True)[:3]:
        print(f"{'4,096 characters: ' + name:34}{worst[name]:8.1f}")


if __name__ == "__main__":
    main()
