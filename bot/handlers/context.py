"""What a handler is given, and what it may give back."""

from collections.abc import AsyncIterator
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.core.request import NO_QUERY, PAGE, Place, Request, Step, restricted
from bot.core.saved import Restrictions, Saved, restrictions_of
from bot.views.charts import Chart
from bot.views.locale import Locale
from bot.views.screen import Screen
from engine import NOW, Engine, Ingredient, Query

if TYPE_CHECKING:
    from bot.own_data.reloads import Reloads
    from bot.stats import Stats


class Host(NamedTuple):
    """The running bot, or the terminal."""

    username: str
    stats: "Stats"
    reloads: "Reloads | None"


class Context(Struct):
    request: Request
    saved: Saved  # with the request's own change already made
    place: Place
    engine: Engine
    locale: Locale
    host: Host
    count: int | None = None  # how many answers, if not the usual page
    # Derived: it has the saved settings, which stay out of the request and so of buttons.
    query: Query = NO_QUERY
    pantry: tuple[Ingredient, ...] = ()  # derived too; empty outside a private chat

    def __post_init__(self) -> None:
        query, own = self.request.query, self.saved.own
        lean = None if query.cuisine or self.request.is_worldwide else own.cuisine or query.lean
        season = str(date.today().month) if query.season == NOW else query.season
        region = own.region or query.region
        if (lean, season, region) != (query.lean, query.season, query.region):
            query = replace(query, lean=lean, season=season, region=region)
        self.query = self._with(self.saved.restrictions, query)
        self.pantry = self.foods(own.pantry) if own.pantry else ()

    @property
    def named(self) -> Query:
        """The request's query, with the saved restrictions that all who see the reply may know."""
        if self.place is Place.INLINE:
            return self.request.query
        return self._with(self.shown_restrictions, self.request.query)

    @property
    def shown_restrictions(self) -> Restrictions:
        is_group = self.place is Place.GROUP
        return restrictions_of(self.saved.table.values() if is_group else [self.saved.own])

    @property
    def has_lost_foods(self) -> bool:
        """Whether a saved exclusion names an own ingredient that is no longer there."""
        return not self.engine.lexicon.by_id.keys() >= self.saved.restrictions.excluded

    @property
    def has_buttons(self) -> bool:
        """Whether the usual ones are shown."""
        return self.place is not Place.TERMINAL and self.request.step is Step.LIST

    def foods(self, ids: frozenset[int]) -> tuple[Ingredient, ...]:
        by_id = self.engine.lexicon.by_id
        return tuple([by_id[number] for number in sorted(ids) if number in by_id])

    def page(self, usual: int = PAGE) -> range:
        """The places in a list that are to be shown."""
        count = self.count or usual
        return range(self.request.page * count, (self.request.page + 1) * count)

    def _with(self, saved: Restrictions, query: Query) -> Query:
        if not (saved.diets or saved.excluded):
            return query
        return restricted(query, Query(excluded=self.foods(saved.excluded), diets=saved.diets))


class Picture(NamedTuple):
    chart: Chart
    caption: Screen
    as_text: Screen  # for a chat that takes no photos


class Progress(NamedTuple):
    """One message that is edited as work goes on, while the chat's other requests are answered."""

    first: Screen
    later: AsyncIterator[Screen]


Reply = Screen | Picture | Progress
