"""What the engine answers with."""

from dataclasses import dataclass
from enum import StrEnum

from engine.knowledge.lexicon import Ingredient


class Reason(StrEnum):
    """What ranked an entry."""

    RECIPES = "recipes"
    CUISINE = "cuisine"  # recipes of the cuisine that was asked for
    HOUSE = "house"  # the operator's own recipes
    FORWARD = "forward"  # it tastes like `via`, a partner
    REVERSE = "reverse"  # it goes with `via`, a relative
    POPULAR = "popular"  # nothing more particular was left
    STAND_IN = "stand-in"  # the lexicon lists it
    CHAIN = "chain"  # it stands in for `via`, or is akin to another stand-in
    FAMILY = "family"  # both are kinds of `via`


class Kinship(StrEnum):
    """How the reverse pass's `via` is related to what was asked about."""

    FAMILY = "family"
    FLAVOUR = "flavour"
    USE = "use"


@dataclass(slots=True)
class Entry:
    ingredient: Ingredient
    score: float
    reason: Reason
    subject: Ingredient  # the ingredient in the query that the evidence is about
    via: Ingredient | None = None  # None too when a filter hides it
    kinship: Kinship | None = None
    together: int = 0  # recipes with both
    lift: float = 0.0  # times as often as chance
    parts: tuple[float, float, float] = (0.0, 0.0, 0.0)  # recipes, forward, reverse


@dataclass(frozen=True, slots=True)
class Listing:
    entries: list[Entry]
    leans_on_all_cuisines: bool = False
