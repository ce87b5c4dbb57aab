"""/forget: deleting all that is stored about a person."""

from bot.core.request import Place, Request
from bot.core.saved import Change, Forget, Saved
from bot.handlers.context import Context
from bot.views import notices
from bot.views.screen import Screen


def change(request: Request, saved: Saved, place: Place) -> Change:
    return Forget()


def reply(context: Context) -> Screen:
    return notices.forgotten(context.locale)
