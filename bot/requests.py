"""What a person can ask for, and the steps that every interface shares before rendering."""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

from engine.engine import Engine
from engine.evidence import Evidence
from engine.knowledge.lexicon import Ingredient
from engine.query import Query, Reading
from engine.ranking.results import Entry

PAGE = 10
LAST_PAGE = 4


class Action(IntEnum):
    """The numbers are inside buttons that were already sent: add new ones, change none."""

    PAIR = 0
    SURPRISE = 1
    SWAP = 2
    CHART = 3
    DIET = 4  # shows the diets, after switching on those in the query
    DIET_OFF = 5
    DIET_TOGGLE = 6
    LANGUAGE = 7
    FORGET = 8
    START = 9
    HELP = 10
    ABOUT = 11
    RELOAD = 12
    STATS = 13
    NOT_TEXT = 14
    TOO_LONG = 15
    TOO_MANY = 16
    SLOW_DOWN = 17
    GROUP_MOVED = 18
    MEMBER_LEFT = 19


LOOKUPS = frozenset({Action.PAIR, Action.SURPRISE, Action.SWAP, Action.CHART})


class Step(IntEnum):
    """Where a person stands within one list."""

    LIST = 0
    CHOOSE_WHY = 1
    CHOOSE_ADD = 2
    WHY = 3


class Request(NamedTuple):
    action: Action
    query: Query = Query()
    page: int = 0
    step: Step = Step.LIST
    partner: Ingredient | None = None  # at the step WHY
    language: str = ""  # the one chosen, for the action LANGUAGE

    def adding(self, ingredient: Ingredient) -> "Request":
        """The request as it would have been, had the ingredient been typed last."""
        if self.step is Step.CHOOSE_WHY and self.query.ingredients:
            return self._replace(step=Step.WHY, partner=ingredient)
        ingredients = (*self.query.ingredients, ingredient)
        return self._replace(query=replace(self.query, ingredients=ingredients))


@dataclass(frozen=True, slots=True)
class Answer:
    request: Request
    entries: list[Entry]
    has_more: bool = False
    leans_on_all_cuisines: bool = False
    evidence: Evidence | None = None


def interpret(request: Request, reading: Reading) -> tuple[Request, Reading]:
    """Fills a request with what was read. What it has no use for is noted as left out."""
    found = reading.query.ingredients
    if request.step is Step.CHOOSE_WHY and len(found) > 1:
        request = request._replace(step=Step.WHY, partner=found[1])
        kept, spare = found[:1], found[2:]
    elif request.action is Action.SWAP:
        kept, spare = found[:1], found[1:]
    else:
        return request._replace(query=reading.query), reading
    request = request._replace(query=replace(reading.query, ingredients=kept))
    return request, replace(reading, left_out=(*spare, *reading.left_out))


def answer(
    engine: Engine,
    request: Request,
    saved_diets: frozenset[str] = frozenset(),
    count: int = PAGE,
    *,
    plain: bool = False,
) -> Answer:
    """Saved diets filter the answer but stay out of its request, which ends up in buttons."""
    query = request.query
    if not query.ingredients:
        return Answer(request, [])
    if saved_diets:
        query = replace(query, diets=query.diets | saved_diets)
    if request.partner:
        return Answer(request, [], evidence=engine.why(query, request.partner))
    start, end = request.page * count, (request.page + 1) * count
    if request.action is Action.SWAP:
        listing = engine.swap(query, end + 1)
    elif request.action is Action.SURPRISE:
        listing = engine.surprise(query, end + 1)
    else:
        listing = engine.pair(query, end + 1, plain=plain)
    has_more = len(listing.entries) > end and request.page < LAST_PAGE
    return Answer(request, listing.entries[start:end], has_more, listing.leans_on_all_cuisines)
