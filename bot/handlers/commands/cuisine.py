"""/cuisine: the home cuisine, to which lists and dishes lean."""

from msgspec.structs import replace

from bot.core.commands import Action
from bot.core.findings import IN_WORDS
from bot.core.request import Operation, Place, Request
from bot.core.saved import Change, Edit, Profile, Saved
from bot.handlers.context import Context
from bot.views import notices, wording
from bot.views.locale import capitalised
from bot.views.screen import Bold, Button, Line, Screen, rows
from engine import Query


def change(request: Request, saved: Saved, place: Place) -> Change | None:
    if request.operation is Operation.OFFER:
        return None
    if request.operation is not Operation.ADD:
        return Edit(remove=Profile(cuisine=saved.own.cuisine))
    return Edit(add=Profile(cuisine=request.query.cuisine)) if request.query.cuisine else None


def reply(context: Context) -> Screen:
    locale, chosen = context.locale, context.saved.own.cuisine

    def button(key: str) -> Button:
        operation = Operation.REMOVE if key == chosen else Operation.ADD
        label = wording.ticked(capitalised(locale.label("cuisine", key)), key == chosen)
        return Button(label, Request(Action.CUISINE, Query(cuisine=key), operation=operation))

    # Translators: no home cuisine is chosen.
    name = locale.label("cuisine", chosen) if chosen else locale._("none")
    lines: list[Line] = [
        *notices.remarks(replace(context.request.remarks, suggestions=()), locale),
        Bold(locale._("Your home cuisine: {name}").format(name=name)),
        locale._("Lists and dishes lean a little towards it. Tap to choose, and again to drop it."),
    ]
    keys = sorted(context.engine.cuisines, key=lambda key: locale.label("cuisine", key))
    return Screen(lines, rows([button(key) for key in keys], 3), findings=IN_WORDS)
