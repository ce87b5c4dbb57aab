"""Putting a request to the engine."""

from dataclasses import dataclass, replace

from bot.core.request import LAST_PAGE, PAGE, Action, Request
from bot.core.saved import UNRESTRICTED, Restrictions
from engine import Engine, Entry, Evidence, Query


@dataclass(frozen=True, slots=True)
class Answer:
    request: Request
    entries: list[Entry]
    has_more: bool = False
    leans_on_all_cuisines: bool = False
    evidence: Evidence | None = None


def answer(
    engine: Engine,
    request: Request,
    saved: Restrictions = UNRESTRICTED,
    count: int = PAGE,
    *,
    plain: bool = False,
) -> Answer:
    """Saved restrictions filter the answer but stay out of its request, which goes into buttons."""
    query, partner = _restricted(request.query, saved, engine), request.partner
    if not query.ingredients:
        return Answer(request, [])
    if request.action is Action.WHY and len(query.ingredients) > 1:
        query, partner = replace(query, ingredients=query.ingredients[:1]), query.ingredients[1]
    if partner:
        return Answer(request, [], evidence=engine.why(query, partner))
    start, end = request.page * count, (request.page + 1) * count
    if request.action is Action.SWAP:
        listing = engine.swap(query, end + 1)
    elif request.action is Action.SURPRISE:
        listing = engine.surprise(query, end + 1)
    else:
        listing = engine.pair(query, end + 1, plain=plain)
    has_more = len(listing.entries) > end and request.page < LAST_PAGE
    return Answer(request, listing.entries[start:end], has_more, listing.leans_on_all_cuisines)


def _restricted(query: Query, saved: Restrictions, engine: Engine) -> Query:
    if saved == UNRESTRICTED:
        return query
    by_id = engine.lexicon.by_id
    excluded = (by_id[number] for number in saved.excluded if number in by_id)
    return replace(query, diets=query.diets | saved.diets, excluded=(*query.excluded, *excluded))
