"""A list as horizontal bars. It is drawn in another process, so a chart is plain data."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.views.locale import Locale, capitalised
from bot.views.screen import shortened
from engine import Entry
from engine.knowledge.tastes import STRONGEST, TASTES, Profile

LONGEST_TITLE, LONGEST_NAME = 96, 44


class Chart(NamedTuple):
    title: str
    legend_title: str
    legend: tuple[str, ...]
    names: tuple[str, ...]
    parts: tuple[tuple[float, ...], ...]
    values: tuple[str, ...]  # the sum of each bar's parts
    full: float = 0  # the value of a bar that fills the width; 0 takes the longest


def chart(title: str, entries: Sequence[Entry], locale: Locale) -> Chart:
    legend = (
        locale._("Cooked together"),
        locale._("Tastes like one of its partners"),
        locale._("Goes with similar foods"),
    )
    return Chart(
        _drawable(title),
        # Translators: under a chart. The three parts of each bar are listed below it.
        locale._("How well it goes, as a sum of:"),
        legend,
        tuple(shortened(locale.title(entry.ingredient), LONGEST_NAME) for entry in entries),
        tuple(entry.parts for entry in entries),
        tuple(locale.number(sum(entry.parts), 2) for entry in entries),
    )


def profile_chart(title: str, profile: Profile, locale: Locale) -> Chart:
    return Chart(
        _drawable(title),
        "",
        (locale._("From 0, none, to 3, what it is used for"),),
        tuple(capitalised(locale.label("quality", taste)) for taste in TASTES),
        tuple((level,) for level in profile.levels),
        tuple(map(str, profile.levels)),
        STRONGEST,
    )


def _drawable(title: str) -> str:
    """Drop the title's emoji, which the font lacks."""
    start = next((at for at, character in enumerate(title) if character.isalnum()), 0)
    return shortened(title[start:], LONGEST_TITLE)
