"""How something stands with a restriction, and what decides it."""

from enum import StrEnum, auto

from msgspec import Struct

from engine.contents import Item
from engine.knowledge.diets import Conflict
from engine.knowledge.lexicon import Ingredient
from engine.query import Query


class Standing(StrEnum):
    CONTAINS = auto()
    MAY_CONTAIN = auto()
    UNKNOWN = auto()
    NOT_FOUND = auto()  # every word was accounted for, and none speaks against it


class Share(Struct, frozen=True):
    """How often a tag or a food occurs in the real recipes of a name."""

    of: str | Ingredient
    share: float
    recipes: int


class Objection(Struct, frozen=True):
    """One item that speaks against one restriction."""

    item: Item  # with a share, the dish or style whose recipes were counted
    broken: Query  # that restriction alone
    is_certain: bool = False
    share: Share | None = None


class Verdict(Struct, frozen=True):
    standing: Standing | None = None  # None: no restriction is in force
    conflicts: tuple[Conflict, ...] = ()  # the foods in it that are ruled out
    objections: tuple[Objection, ...] = ()  # all else that speaks against it
    is_fully_read: bool = True
