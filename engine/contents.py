"""What a label, or any other thing that is checked, was read to hold."""

from msgspec import Struct

from engine.knowledge.lexicon import Ingredient


class Contents(Struct, frozen=True):
    foods: tuple[Ingredient, ...] = ()
    unknown: tuple[str, ...] = ()  # the words that nothing accounts for, as typed
