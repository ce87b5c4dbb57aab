"""A list as horizontal bars. It is drawn in another process, so a chart is plain data."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.views.locale import Locale
from bot.views.screen import shortened
from engine import Entry

LONGEST_TITLE, LONGEST_NAME = 96, 44


class Chart(NamedTuple):
    title: str
    legend_title: str
    legend: tuple[str, str, str]
    names: tuple[str, ...]
    parts: tuple[tuple[float, float, float], ...]
    values: tuple[str, ...]  # the sum of each bar's parts


def chart(title: str, entries: Sequence[Entry], locale: Locale) -> Chart:
    legend = (
        locale._("Cooked together"),
        locale._("Tastes like one of its partners"),
        locale._("Goes with similar foods"),
    )
    # The font has no emoji.
    start = next((at for at, character in enumerate(title) if character.isalnum()), 0)
    return Chart(
        shortened(title[start:], LONGEST_TITLE),
        # Translators: under a chart. The three parts of each bar are listed below it.
        locale._("How well it goes, as a sum of:"),
        legend,
        tuple(shortened(locale.title(entry.ingredient), LONGEST_NAME) for entry in entries),
        tuple(entry.parts for entry in entries),
        tuple(locale.number(sum(entry.parts), 1) for entry in entries),
    )
