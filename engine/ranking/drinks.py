"""What to drink with a food, and what to eat with a drink."""

from dataclasses import dataclass

from engine.knowledge.drinks import Style
from engine.knowledge.lexicon import Ingredient


@dataclass(frozen=True, slots=True)
class Match:
    style: Style
    food: Ingredient | None  # None where the dish, its kind or the cuisine decided
    reason: str  # a key of the word tables' kind "match"
    score: float
