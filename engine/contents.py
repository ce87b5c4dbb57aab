"""What a label, or any other thing that is checked, was read to hold."""

from enum import StrEnum, auto

from msgspec import Struct

from engine.knowledge.lexicon import Ingredient


class Presence(StrEnum):
    CERTAIN = auto()
    POSSIBLE = auto()  # one of several usual sources, as soy is of lecithin
    TRACE = auto()  # the label says "may contain"
    VAGUE = auto()  # a class such as "herbs", which hides no allergen that must be declared


class Item(Struct, frozen=True):
    """One thing that the words name. A harmless additive has nothing but its words."""

    food: Ingredient | None = None
    tag: str | None = None
    dish: int | None = None  # a `Dish.key`
    style: str | None = None  # a kind of dish or a way of cooking; `food` is then its main food
    presence: Presence = Presence.CERTAIN
    words: str = ""  # as typed; a stored copy has none


class Contents(Struct, frozen=True):
    items: tuple[Item, ...] = ()
    unknown: tuple[str, ...] = ()  # the words that nothing accounts for, as typed

    @property
    def foods(self) -> tuple[Ingredient, ...]:
        """The foods that it certainly holds."""
        certain = (item.food for item in self.items if item.presence is Presence.CERTAIN)
        return tuple(dict.fromkeys(filter(None, certain)))
