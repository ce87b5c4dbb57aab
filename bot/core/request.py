"""What a person can ask for. A new field here also needs its line in `fields`."""

from enum import Enum, StrEnum, auto
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.core.commands import Action
from engine import Ingredient, Query, Region
from engine.contents import Contents

PAGE = 10
LAST_PAGE = 4
NO_QUERY = Query()


class Step(StrEnum):
    """Where a person stands within one list."""

    LIST = auto()
    CHOOSE_WHY = auto()
    CHOOSE_ADD = auto()
    WHY = auto()
    OPTIONS = auto()
    CHOOSE_DIET = auto()
    OVERVIEW = auto()
    PROMPT = auto()
    ADDITIONS = auto()  # what cooks add to a dish
    SHOPPING = auto()


class Method(StrEnum):
    """Which ranking a pairing list shows."""

    DEFAULT = auto()
    FORWARD = auto()
    REVERSE = auto()
    PLAIN = auto()


class Operation(StrEnum):
    """What a request about settings does with the things in its query."""

    ADD = auto()
    REMOVE = auto()
    TOGGLE = auto()
    CLEAR = auto()
    OFFER = auto()  # nothing yet: the reply asks


class SmallTalk(StrEnum):
    THANKS = auto()
    LINK = auto()
    OTHER = auto()
    EMERGENCY = auto()
    STORAGE = auto()
    NUTRITION = auto()
    TECHNIQUE = auto()
    SHOPPING = auto()
    PET = auto()


class Doubt(Struct, frozen=True):
    """What must be asked back before there can be an answer."""

    foods: tuple[Ingredient, ...] = ()  # wanted, or ruled out?
    is_loose: bool = False  # there is a restriction, but of what?
    actions: tuple[Action, ...] = ()  # which of these was meant?
    answer: Query | None = None  # in a button under the question: what a tap rules out


NO_DOUBT = Doubt()


class Remarks(Struct, frozen=True):
    """What is known of a request beyond what it asks. No button carries them."""

    unknown: tuple[str, ...] = ()
    suggestions: tuple[Ingredient, ...] = ()
    left_out: tuple[Ingredient, ...] = ()
    suggested_at: int | None = None
    newly_saved: Query = NO_QUERY  # those of `Request.lasting` that the person did not have yet
    has_unread_restriction: bool = False  # the answer to our question was not understood either


NO_REMARKS = Remarks()


class Request(Struct, frozen=True):
    action: Action
    query: Query = NO_QUERY
    page: int = 0
    step: Step = Step.LIST
    partner: Ingredient | None = None  # at the step WHY
    operation: Operation = Operation.ADD
    language: str | None = None  # to be saved
    region: Region | None = None  # to be saved
    remarks: Remarks = NO_REMARKS
    doubt: Doubt = NO_DOUBT
    lifted: Query = NO_QUERY  # restrictions that are to end
    small_talk: SmallTalk | None = None
    is_at_hand: bool = False  # only what the pantry holds
    is_worldwide: bool = False  # with no lean to a home cuisine
    method: Method = Method.DEFAULT
    is_in_cups: bool = False  # a recipe's amounts
    table: tuple[int, ...] = ()  # the keys of the dishes on a table
    changing: int | None = None  # the place in `table` of the dish that is to give way
    contents: Contents | None = None  # of the thing that a check asks about
    lasting: Query = NO_QUERY  # those of the query's restrictions that are to be saved
    undone: Query = NO_QUERY  # saved restrictions that a tap on Undo takes back
    is_personal: bool = False  # only the person who asked may tap its button
    lost_foods: tuple[int, ...] = ()  # saved exclusions to drop, whose ids name no food now

    @property
    def is_emergency(self) -> bool:
        return self.small_talk is SmallTalk.EMERGENCY

    def repeatable(self) -> "Request":
        """Return the request without what is done only once, for buttons and later texts."""
        return replace(self, lasting=NO_QUERY, undone=NO_QUERY, is_personal=False)

    def adding(self, ingredient: Ingredient, at: int | None = None) -> "Request":
        """The request as it would have been, had the ingredient been typed there, or last."""
        foods = list(self.query.ingredients)
        if ingredient not in foods:
            foods.insert(len(foods) if at is None else at, ingredient)
        return self.asking(ingredients=tuple(foods))

    def asking(self, **changes: Any) -> "Request":
        """From the top of the list, with these fields of the query changed."""
        return replace(self, query=replace(self.query, **changes), page=0, step=Step.LIST)

    def turned_to(self, action: Action) -> "Request":
        """Another question about the same things."""
        return Request(action, self.query, is_worldwide=self.is_worldwide)


def restricted(query: Query, by: Query) -> Query:
    if not by.is_restricted:
        return query
    excluded = tuple(dict.fromkeys((*query.excluded, *by.excluded)))
    return replace(
        query, excluded=excluded, diets=query.diets | by.diets, eaters=query.eaters | by.eaters
    )


def unrestricted(query: Query, by: Query) -> Query:
    if not by.is_restricted:
        return query
    excluded = tuple(food for food in query.excluded if food not in by.excluded)
    return replace(query, excluded=excluded, diets=query.diets - by.diets)


class Refusal(Enum):
    """Why there is no request to answer. The names are stored in the journal."""

    NOT_TEXT = auto()
    TOO_LONG = auto()
    TOO_MANY = auto()
    TOO_MANY_TO_COOK = auto()
    SLOW_DOWN = auto()
    STALE = auto()
    FAULT = auto()  # the bot's own
    STORAGE_IS_DOWN = auto()
    OPERATORS_ONLY = auto()
    GROUP_ADMINS_ONLY = auto()
    ANONYMOUS = auto()
    PRIVATE_ONLY = auto()
    CHAT_ONLY = auto()
    PANTRY_IS_FULL = auto()
    TOO_MANY_EXCLUSIONS = auto()
    ASKER_ONLY = auto()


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
    TERMINAL = auto()  # where nothing is saved
