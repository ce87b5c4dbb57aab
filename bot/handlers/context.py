"""What a handler is given, and what it may give back."""

from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from bot.core.request import Place, Request
from bot.core.saved import UNRESTRICTED, Restrictions, Saved, restrictions_of
from bot.views.charts import Chart
from bot.views.locale import Locale
from bot.views.screen import Screen
from engine import Engine

if TYPE_CHECKING:
    from bot.own_data.reloads import Reloads
    from bot.stats import Stats


class Host(NamedTuple):
    """The running bot."""

    username: str
    menu: Mapping[str, str]  # each listed command with its English description
    stats: "Stats"
    reloads: "Reloads"


@dataclass(slots=True)
class Context:
    request: Request
    saved: Saved  # with the request's own change already made
    place: Place
    engine: Engine
    locale: Locale
    host: Host

    @property
    def named(self) -> Restrictions:
        """The saved restrictions that all who see the reply may know of."""
        if self.place is Place.INLINE:
            return UNRESTRICTED
        is_group = self.place is Place.GROUP
        return restrictions_of(self.saved.table.values() if is_group else [self.saved.own])


class Picture(NamedTuple):
    chart: Chart
    caption: Screen
    as_text: Screen  # for a chat that takes no photos


class Progress(NamedTuple):
    """One message that is edited as work goes on, while the chat's other requests are answered."""

    first: Screen
    later: AsyncIterator[Screen]


Reply = Screen | Picture | Progress
