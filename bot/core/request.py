"""What a person can ask for. A new field here also needs its line in `fields`."""

from dataclasses import replace
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from engine import Ingredient, Query, Region

PAGE = 10
LAST_PAGE = 4


class Action(StrEnum):
    """Each has one row in the table of commands, and is typed as /value."""

    PAIR = auto()
    WHY = auto()
    SURPRISE = auto()
    SWAP = auto()
    CHART = auto()
    DIET = auto()
    LANGUAGE = auto()
    FORGET = auto()
    START = auto()
    HELP = auto()
    ABOUT = auto()
    RELOAD = auto()
    STATS = auto()


class Step(StrEnum):
    """Where a person stands within one list."""

    LIST = auto()
    CHOOSE_WHY = auto()
    CHOOSE_ADD = auto()
    WHY = auto()


class Operation(StrEnum):
    """What a request about settings does with the things in its query."""

    ADD = auto()
    REMOVE = auto()
    TOGGLE = auto()
    CLEAR = auto()


class Remarks(NamedTuple):
    """What a reply says about the text that it answers. No button carries them."""

    unknown: tuple[str, ...] = ()
    suggestions: tuple[Ingredient, ...] = ()
    left_out: tuple[Ingredient, ...] = ()


NO_REMARKS = Remarks()


class Request(NamedTuple):
    action: Action
    query: Query = Query()
    page: int = 0
    step: Step = Step.LIST
    partner: Ingredient | None = None  # at the step WHY
    operation: Operation = Operation.ADD
    language: str | None = None  # to be saved
    region: Region | None = None  # to be saved
    remarks: Remarks = NO_REMARKS

    def adding(self, ingredient: Ingredient) -> "Request":
        """The request as it would have been, had the ingredient been typed last."""
        ingredients = (*self.query.ingredients, ingredient)
        return self._replace(query=replace(self.query, ingredients=ingredients))


class Refusal(Enum):
    """Why there is no request to answer. The names are stored in the journal."""

    NOT_TEXT = auto()
    TOO_LONG = auto()
    TOO_MANY = auto()
    SLOW_DOWN = auto()
    STALE = auto()
    FAULT = auto()  # the bot's own
    STORAGE_IS_DOWN = auto()
    OPERATORS_ONLY = auto()
    GROUP_ADMINS_ONLY = auto()
    ANONYMOUS = auto()
    PRIVATE_ONLY = auto()
    PANTRY_IS_FULL = auto()
    TOO_MANY_EXCLUSIONS = auto()


class GroupEvent(Enum):
    """The names are stored in the journal."""

    BOT_JOINED = auto()
    BOT_REMOVED = auto()
    MEMBER_LEFT = auto()
    MOVED = auto()  # it became a supergroup, with a new id


class Place(Enum):
    """Who sees the reply."""

    PRIVATE = auto()
    GROUP = auto()
    INLINE = auto()  # a chat that the bot knows nothing of
