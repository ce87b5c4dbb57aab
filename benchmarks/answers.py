"""Text in, rendered reply out, in this process, each query asked once."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from statistics import median, quantiles
from typing import Any

from benchmarks.features import features
from benchmarks.queries import Queries
from bot.core.reading import Background, Typed, read
from bot.core.request import Action, Place, Request
from bot.core.saved import Profile, Saved
from bot.handlers import inline
from bot.handlers.commands import COMMANDS, MENU
from bot.handlers.context import Context, Host
from bot.runtime_tuning import collect_less
from bot.stats import Stats
from bot.telegram.inline import PAGE
from bot.views.locale import Locale
from bot.views.screen import Screen
from engine import MAX_AT_HAND, Engine, LimitError

HOST = Host("foodpair", MENU, Stats(), reloads=None)
NOTHING_SAVED = Saved()
NOT_ANSWERS = ("chart", "pantry", "cuisine")  # their work is drawing or saving


def rendered(engine: Engine, command: str | None, text: str, saved: Saved = NOTHING_SAVED) -> None:
    request = read(Typed(Action(command) if command else None, text), Background("en"), engine)
    if isinstance(request, Request):
        context = Context(request, saved, Place.PRIVATE, engine, Locale(engine, "en"), HOST)
        if isinstance(reply := COMMANDS[request.action].answer(context), Screen):
            reply.html()


def completed(engine: Engine, text: str) -> None:
    """A page of inline results, none of them from the bot's cache."""
    locale, offers = Locale(engine, "en"), inline.offers(text, "en", engine)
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
        start = time.perf_counter()
        with suppress(LimitError):
            work(each)
        times.append((time.perf_counter() - start) * 1000)
    return times


def main(count: int = 500) -> None:
    collect_less()  # as the bot does
    engine = Engine.load().prepared()
    queries = Queries(engine)
    pair = partial(rendered, engine, "pair")
    print(f"{'In process, ms':34}{'median':>8}{'99th':>8}")
    for name, work, make in (
        ("read an exact name", engine.reader.read, queries.name),
        ("read a typo", engine.reader.read, queries.typo),
        *(
            (name, partial(rendered, engine, feature.command), feature.text)
            for name, feature in features(queries).items()
            if name not in NOT_ANSWERS
        ),
        (
            f"cook, a pantry of {MAX_AT_HAND}",
            partial(cooked, engine),
            partial(full_pantry, engine, queries),
        ),
        ("completion, six lists", partial(completed, engine), queries.keystroke),
    ):
        times = milliseconds(work, [make() for _ in range(count)])
        print(f"{name:34}{median(times):8.3f}{quantiles(times, n=100)[-1]:8.3f}")
    worst = {
        name: median(milliseconds(pair, [text] * 3)) for name, text in queries.longest().items()
    }
    for name in sorted(worst, key=worst.__getitem__, reverse=True)[:3]:
        print(f"{'4,096 characters: ' + name:34}{worst[name]:8.1f}")


if __name__ == "__main__":
    main()
