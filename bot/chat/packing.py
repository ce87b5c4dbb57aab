"""A request in 57 characters at most, which leaves a button 7 for the asker's alias.

From the lowest bit up: action, step, page, cuisine, diets, how many ingredients and how many
exclusions, then their ids, then the partner's. Cuisines and diets go by their place in the data.
"""

from base64 import b85decode, b85encode

from bot.requests import LAST_PAGE, LOOKUPS, Action, Request, Step
from engine.engine import Engine
from engine.errors import MAX_INGREDIENTS
from engine.knowledge.lexicon import ID_BITS
from engine.query import Query

WIDTHS = (5, 2, 4, 6, 18, 5, 5)
LANGUAGE = " "  # no packed request starts with a space


class StaleError(Exception):
    """The data is forged, or names an ingredient that is no more."""


def pack(request: Request, engine: Engine) -> str:
    if request.language:
        return LANGUAGE + request.language
    query = request.query
    cuisine = list(engine.cuisines).index(query.cuisine) + 1 if query.cuisine else 0
    diets = sum(1 << engine.diets.names.index(diet) for diet in query.diets)
    head = (request.action, request.step, request.page, cuisine, diets,
            len(query.ingredients), len(query.excluded))  # fmt: skip
    number = request.partner.id if request.partner else 0
    for ingredient in reversed(query.ingredients + query.excluded):
        number = number << ID_BITS | ingredient.id
    for value, width in zip(reversed(head), reversed(WIDTHS), strict=True):
        number = number << width | value
    return b85encode(number.to_bytes((number.bit_length() + 7) // 8 or 1, "little")).decode()


def unpack(packed: str, engine: Engine) -> Request:
    if packed.startswith(LANGUAGE) and packed[1:] in engine.reader.books:
        return Request(Action.LANGUAGE, language=packed[1:])
    try:
        return _unpack(int.from_bytes(b85decode(packed), "little"), engine)
    except (ValueError, LookupError) as error:
        raise StaleError from error


def _unpack(number: int, engine: Engine) -> Request:
    def take(width: int) -> int:
        nonlocal number
        number, value = divmod(number, 1 << width)
        return value

    action, step, page, cuisine, diets, wanted, excluded = map(take, WIDTHS)
    by_id, names = engine.lexicon.by_id, engine.diets.names
    ingredients = tuple(by_id[take(ID_BITS)] for _ in range(wanted + excluded))
    partner = by_id[take(ID_BITS)] if step == Step.WHY else None
    if number or diets >> len(names) or page > LAST_PAGE or len(ingredients) > MAX_INGREDIENTS:
        raise ValueError("not a request that `pack` would make")
    if ((step or page) and action not in LOOKUPS) or (partner and not wanted):
        raise ValueError("not a request that `pack` would make")
    query = Query(
        ingredients[:wanted],
        ingredients[wanted:],
        frozenset(name for at, name in enumerate(names) if diets >> at & 1)
        if diets
        else frozenset(),
        list(engine.cuisines)[cuisine - 1] if cuisine else None,
    )
    return Request(Action(action), query, page, Step(step), partner)
