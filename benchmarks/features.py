"""Each feature, with a maker of texts that ask for it. Every part of the benchmark goes by this."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from benchmarks.queries import Queries


class Feature(NamedTuple):
    command: str | None  # None for plain text
    text: Callable[[], str]
    is_inline: bool = False  # too

    def message(self) -> str:
        return f"/{self.command} {self.text()}" if self.command else self.text()


def features(queries: Queries) -> dict[str, Feature]:
    several = queries.several
    return {
        "one food": Feature("pair", queries.name, is_inline=True),
        "with a typo": Feature("pair", queries.typo),
        "five foods": Feature("pair", partial(several, 5), is_inline=True),
        "twenty foods": Feature("pair", partial(several, 20)),
        "in a cuisine": Feature("pair", queries.cuisine),
        "diet and exclusion": Feature("pair", queries.diet),
        "a plain question": Feature(None, queries.question),
        "surprise": Feature("surprise", queries.name),
        "swap": Feature("swap", queries.name),
        "why": Feature("why", partial(several, 2)),
        "cook": Feature("cook", partial(queries.fridge, 5)),
        "dish": Feature("dish", queries.dish),
        "taste": Feature("taste", queries.name),
        "balance": Feature("balance", partial(queries.fridge, 3)),
        "bridge": Feature("bridge", partial(several, 2)),
        "side": Feature("side", queries.dish),
        "menu": Feature("menu", partial(queries.fridge, 1)),
        "convert": Feature("convert", queries.measure),
        "a label": Feature(None, queries.label),
        "drink": Feature("drink", queries.name),
        "season": Feature("season", str),
        "pantry": Feature("pantry", partial(queries.fridge, 10)),
        "cuisine": Feature("cuisine", queries.cuisine_name),
        "chart": Feature("chart", queries.name),
    }
