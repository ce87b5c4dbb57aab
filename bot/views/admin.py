"""What admins see. Reports on files quote the build's own English, as the terminal does."""

from collections.abc import Sequence

from bot.stats import Stats
from bot.views.screen import Bold, Line, Screen, shortened
from bot.views.voice import Voice
from engine.engine import Engine


def reloading(progress: str, voice: Voice) -> Screen:
    return Screen([Bold(voice._("Reloading…")), *([shortened(progress, 200)] if progress else [])])


def reloaded(report: Sequence[str], engine: Engine, voice: Voice) -> Screen:
    lines: list[Line] = [Bold(voice._("Reloaded.")), size(engine, voice), ""]
    return Screen([*lines, *(shortened(line, 300) for line in report)])


def reload_failed(cause: str, voice: Voice) -> Screen:
    return Screen(
        [Bold(voice._("The reload failed. The old data keeps answering.")), shortened(cause, 900)]
    )


def size(engine: Engine, voice: Voice) -> str:
    return voice._("Ingredients: {ingredients}. Recipes: {recipes}.").format(
        ingredients=voice.number(sum(not i.is_group for i in engine.lexicon.ingredients)),
        recipes=voice.number(sum(engine.about["recipes"].values())),
    )


def statistics(stats: Stats, engine: Engine, voice: Voice) -> Screen:
    median, slowest = (voice.number(seconds * 1000, 1) for seconds in stats.latency())
    return Screen([
        voice._("Uptime: {time}").format(time=stats.uptime()),
        voice._("Requests: {count}").format(count=voice.number(stats.requests)),
        voice._("Errors: {count}").format(count=voice.number(stats.errors)),
        voice._("Dropped in floods: {count}").format(count=voice.number(stats.dropped)),
        voice._("Latency: median {median} ms, 99th percentile {slowest} ms").format(
            median=median, slowest=slowest
        ),
        voice._("Data version: {version}").format(version=engine.about["version"]),
    ])  # fmt: skip
