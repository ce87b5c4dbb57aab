"""Settling a doubt. One answer settles all of it, so that no question follows another."""

from msgspec.structs import replace

from bot.core.commands import Action, Kind
from bot.core.request import NO_DOUBT, Operation, Request, restricted
from engine import Query


def settled(request: Request, ruled_out: Query) -> Request:
    """Return the request with these restrictions, which are to be saved.

    The other foods in doubt are wanted, and of several possible questions the likeliest is meant.
    """
    doubt, action = request.doubt, request.action
    wanted = [food for food in doubt.foods if food not in ruled_out.excluded]
    if doubt.actions or (wanted and action is Action.DIET):
        lookups = (each for each in doubt.actions if each.command.kind is Kind.LOOKUP)
        request = replace(request, action=next(lookups, Action.PAIR), operation=Operation.ADD)
    request = replace(
        request, query=restricted(request.query, ruled_out), doubt=NO_DOUBT, lasting=ruled_out
    )
    return request.asking(ingredients=(*request.query.ingredients, *wanted))
