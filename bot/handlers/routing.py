"""From a request to the file of its command."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import NamedTuple

from bot.core.commands import Action
from bot.core.request import NO_DOUBT, Place, Request
from bot.core.saved import Change, Saved
from bot.handlers import questions
from bot.handlers.context import Context, Reply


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
    return questions.objection(context) or functions_of(context.request.action).reply(context)


def planned_change(request: Request, saved: Saved, place: Place) -> Change | None:
    """A request in doubt changes nothing until it is settled."""
    change = functions_of(request.action).change
    return change(request, saved, place) if change and request.doubt == NO_DOUBT else None


def needs_settings(action: Action) -> bool:
    return action.command.takes_text or functions_of(action).change is not None
