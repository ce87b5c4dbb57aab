"""What `Engine.cook` and `Engine.dish` answer with."""

from typing import NamedTuple

from msgspec import Struct

from engine.knowledge.diets import Conflict
from engine.knowledge.dishes import Dish
from engine.knowledge.lexicon import Ingredient
from engine.ranking.results import Entry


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


class Menu(Struct, frozen=True):
    ideas: tuple[str, ...]  # kinds of dish
    proposals: list[Proposal]
    purchase: Purchase | None = None
    has_more: bool = False


class DishReport(Struct, frozen=True):
    """A dish, and how it stands with the restrictions."""

    dish: Dish  # a pasted recipe has an empty title
    usual: tuple[Ingredient, ...]  # what goes in beside `dish.defining`
    uses: tuple[Ingredient, ...]  # these three are as in a `Proposal`
    missing: tuple[Ingredient, ...]
    changes: tuple[Change, ...]
    additions: list[Entry]  # what would go well in it
    conflicts: tuple[Conflict, ...]
    mends: dict[Ingredient, Ingredient]  # a conflict's food -> an allowed stand-in, if it has one
    is_suitable: bool  # fully understood, and without conflicts
