"""What `Cooking.cook` and `Cooking.dish` answer with."""

from typing import NamedTuple

from msgspec import Struct

from engine.knowledge.dishes import Dish
from engine.knowledge.lexicon import Ingredient


class Change(NamedTuple):
    """A stand-in in a dish: "yogurt for the sour cream"."""

    stand_in: Ingredient
    replaced: Ingredient


class Proposal(Struct, frozen=True):
    dish: Dish
    uses: tuple[Ingredient, ...]  # as the cook named them: the query's first, then the pantry's
    missing: tuple[Ingredient, ...]  # staples aside; the defining ones first
    changes: tuple[Change, ...] = ()  # stand-ins at hand, which are among `uses`
    mend: Change | None = None  # the dish suits the restrictions only with this change


class Purchase(NamedTuple):
    food: Ingredient
    opens: int  # dishes that lack nothing else


class Proposals(Struct, frozen=True):
    """A page of what to cook."""

    ideas: tuple[str, ...]  # kinds of dish
    proposals: list[Proposal]
    purchase: Purchase | None = None
    has_more: bool = False


class Version(Struct, frozen=True):
    """The dish that comes nearest to a name."""

    dish: Dish  # a pasted recipe has an empty title
    change: Change | None = None  # of its main food, for the one that was asked for
    lacks: tuple[Ingredient, ...] = ()  # foods that were asked for, and have no place in it


Menu, DishReport = Proposals, Version
