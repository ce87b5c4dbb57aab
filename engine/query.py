"""What was asked, once the text has been read."""

from dataclasses import dataclass

from engine.errors import MAX_INGREDIENTS
from engine.lexicon import Ingredient


@dataclass(frozen=True, slots=True)
class Query:
    ingredients: tuple[Ingredient, ...] = ()
    excluded: tuple[Ingredient, ...] = ()
    diets: frozenset[str] = frozenset()
    cuisine: str | None = None

    @property
    def size(self) -> int:
        return len(self.ingredients) + len(self.excluded)

    @property
    def is_full(self) -> bool:
        return self.size >= MAX_INGREDIENTS


@dataclass(frozen=True, slots=True)
class Reading:
    query: Query
    unknown: tuple[str, ...] = ()  # text that was not understood, as typed
    suggestions: tuple[Ingredient, ...] = ()  # for text too uncertain to accept
    left_out: tuple[Ingredient, ...] = ()  # understood, but only an alternative or a remark
