"""Styles of drink, and what each suits."""

from dataclasses import dataclass

from engine.knowledge.lexicon import Ingredient


@dataclass(frozen=True, slots=True, eq=False)
class Style:
    key: str  # its name is in the word tables, under the kind "drink"
    ingredient: Ingredient  # whose tags it carries

    @property
    def is_alcohol_free(self) -> bool:
        return "alcohol" not in (self.ingredient.contains or ())
