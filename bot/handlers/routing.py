"""From a request to the file of its command."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import NamedTuple

from msgspec.structs import replace

from bot.core.commands import Action
from bot.core.request import NO_DOUBT, NO_QUERY, Operation, Place, Request, restricted
from bot.core.saved import BLANK, Change, Edit, Saved, as_profile, not_held
from bot.handlers import lasting, questions
from bot.handlers.context import Context, Reply
from engine import Query


class Functions(NamedTuple):
    """What a file in `commands` defines, under these names."""

    reply: Callable[[Context], Reply]
    # Optional. It is applied once, in the order sent, before `reply` is called.
    change: Callable[[Request, Saved, Place], Change | None] | None


@cache
def functions_of(action: Action) -> Functions:
    module = import_module(f"bot.handlers.commands.{action}")
    return Functions(module.reply, getattr(module, "change", None))


def answer(context: Context) -> Reply:
    """The command's own file never sees what is done only once, so no button of its repeats it."""
    request = context.request.repeatable()
    plain = context if request == context.request else replace(context, request=request)
    reply = questions.objection(plain) or functions_of(request.action).reply(plain)
    return lasting.with_notes(reply, context)


def planned_change(request: Request, saved: Saved, place: Place) -> Change | None:
    """A request in doubt changes nothing until it is settled."""
    if request.undone.is_restricted:
        return Edit(remove=as_profile(request.undone))
    change = functions_of(request.action).change
    return change(request, saved, place) if change and request.doubt == NO_DOUBT else None


def to_save(request: Request, place: Place) -> Query:
    """Return the restrictions that the request adds to the speaker's, even if it is in doubt."""
    if request.is_emergency or place not in (Place.PRIVATE, Place.GROUP):
        return NO_QUERY
    is_ordered = request.action is Action.DIET and request.operation is Operation.ADD
    said = restricted(request.lasting, request.query) if is_ordered else request.lasting
    return not_held(said, BLANK)


def needs_settings(action: Action) -> bool:
    return action.command.takes_text or functions_of(action).change is not None
