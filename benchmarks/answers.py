"""Text in, rendered reply out, in this process, each query asked once."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from statistics import median, quantiles

from benchmarks.queries import Queries
from bot.core.answering import answer
from bot.core.reading import Background, Typed, read
from bot.core.request import Action, Request
from bot.runtime_tuning import collect_less
from bot.views.inline import article
from bot.views.locale import Locale
from bot.views.lookups import lookup
from engine.engine import Engine
from engine.errors import LimitError


def rendered(engine: Engine, action: Action | None, text: str) -> str:
    request = read(Typed(action, text), Background("en"), engine)
    if not isinstance(request, Request):
        return ""
    return lookup(answer(engine, request), Locale(engine, "en")).html()


def completed(engine: Engine, text: str) -> None:
    """A page of six inline results, none of them from the bot's cache."""
    locale = Locale(engine, "en")
    for query in engine.completer.complete(text, "en")[:6]:
        article(answer(engine, Request(Action.PAIR, query)), locale).screen.html()


def milliseconds(work: Callable[[str], object], texts: Iterable[str]) -> list[float]:
    times = []
    for text in texts:
        start = time.perf_counter()
        with suppress(LimitError):
            work(text)
        times.append((time.perf_counter() - start) * 1000)
    return times


def main(count: int = 1000) -> None:
    collect_less()  # as the bot does
    engine = Engine.load().prepared()
    queries = Queries(engine)
    pair = partial(rendered, engine, Action.PAIR)
    print(f"{'In process, ms':34}{'median':>8}{'99th':>8}")
    for name, work, make in (
        ("read an exact name", engine.reader.read, queries.name),
        ("read a typo", engine.reader.read, queries.typo),
        ("pair", pair, queries.name),
        ("pair, one typo", pair, queries.typo),
        ("five ingredients", pair, partial(queries.several, 5)),
        ("twenty ingredients", pair, partial(queries.several, 20)),
        ("cuisine", pair, queries.cuisine),
        ("diet and exclusion", pair, queries.diet),
        ("surprise", partial(rendered, engine, Action.SURPRISE), queries.name),
        ("swap", partial(rendered, engine, Action.SWAP), queries.name),
        ("why", partial(rendered, engine, Action.WHY), partial(queries.several, 2)),
        (
            "completion, six lists",
            partial(completed, engine),
            lambda: queries.chance.choice(queries.keystrokes()),
        ),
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
