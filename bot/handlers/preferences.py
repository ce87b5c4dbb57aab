"""/cuisine, /language and /forget. Each describes its change, and shows the settings after it."""

from msgspec.structs import replace

from bot.core.findings import IN_WORDS
from bot.core.request import Action, Operation, Place, Request
from bot.core.saved import Change, Edit, Forget, Profile, Saved
from bot.handlers.context import Context
from bot.views import notices
from bot.views.locale import capitalised
from bot.views.screen import Bold, Button, Line, Screen, rows
from engine import Query


def change_cuisine(request: Request, saved: Saved, place: Place) -> Change | None:
    if request.operation is Operation.OFFER:
        return None
    if request.operation is not Operation.ADD:
        return Edit(remove=Profile(cuisine=saved.own.cuisine))
    return Edit(add=Profile(cuisine=request.query.cuisine)) if request.query.cuisine else None


def cuisine(context: Context) -> Screen:
    locale, chosen = context.locale, context.saved.own.cuisine

    def button(key: str) -> Button:
        operation = Operation.REMOVE if key == chosen else Operation.ADD
        label = "✓ " * (key == chosen) + capitalised(locale.label("cuisine", key))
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


def change_language(request: Request, saved: Saved, place: Place) -> Change | None:
    return Edit(add=Profile(language=request.language)) if request.language else None


def language(context: Context) -> Screen:
    locale = context.locale
    buttons = [
        Button(
            "✓ " * (code == locale.language) + book.own_name,
            Request(Action.LANGUAGE, language=code),
        )
        for code, book in context.engine.reader.books.items()
    ]
    # Translators: name your own language in place of English.
    lines = [locale._("I answer in English, and understand all of these:")]
    return Screen(lines, rows(buttons, 2), findings=IN_WORDS)


def change_to_nothing(request: Request, saved: Saved, place: Place) -> Change:
    return Forget()


def forgotten(context: Context) -> Screen:
    return notices.forgotten(context.locale)
