"""What admins see. Reports on files quote the build's own English, as the terminal does."""

from collections.abc import Sequence

from bot.stats import Stats
from bot.views.locale import Locale
from bot.views.screen import Bold, Line, Screen, shortened
from engine import Engine

LONGEST_PROGRESS, LONGEST_REPORT_LINE, LONGEST_CAUSE = 200, 300, 900


def reloading(progress: str, locale: Locale) -> Screen:
    heading = Bold(locale._("Reloading…"))
    return Screen([heading, shortened(progress, LONGEST_PROGRESS)] if progress else [heading])


def reloaded(report: Sequence[str], engine: Engine, locale: Locale) -> Screen:
    lines: list[Line] = [Bold(locale._("Reloaded.")), size(engine, locale), ""]
    return Screen([*lines, *(shortened(line, LONGEST_REPORT_LINE) for line in report)])


def reload_failed(cause: str, locale: Locale) -> Screen:
    heading = Bold(locale._("The reload failed. The old data keeps answering."))
    return Screen([heading, shortened(cause, LONGEST_CAUSE)])


def size(engine: Engine, locale: Locale) -> str:
    return locale._("Ingredients: {ingredients}. Recipes: {recipes}.").format(
        ingredients=locale.number(sum(not i.is_group for i in engine.lexicon.ingredients)),
        recipes=locale.number(sum(engine.about["recipes"].values())),
    )


def statistics(stats: Stats, engine: Engine, locale: Locale) -> Screen:
    median, slowest = (locale.number(seconds * 1000, 1) for seconds in stats.latency())
    return Screen([
        locale._("Uptime: {time}").format(time=stats.uptime()),
        locale._("Requests: {count}").format(count=locale.number(stats.requests)),
        locale._("Errors: {count}").format(count=locale.number(stats.errors)),
        locale._("Dropped in floods: {count}").format(count=locale.number(stats.dropped)),
        locale._("Latency: median {median} ms, 99th percentile {slowest} ms").format(
            median=median, slowest=slowest
        ),
        locale._("Data version: {version}").format(version=engine.about["version"]),
    ])  # fmt: skip
