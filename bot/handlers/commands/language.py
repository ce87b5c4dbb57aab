"""/language: the language of replies."""

from bot.core.commands import Action
from bot.core.findings import IN_WORDS
from bot.core.request import Place, Request
from bot.core.saved import Change, Edit, Profile, Saved
from bot.handlers.context import Context
from bot.views import wording
from bot.views.screen import Button, Screen, rows


def change(request: Request, saved: Saved, place: Place) -> Change | None:
    return Edit(add=Profile(language=request.language)) if request.language else None


def reply(context: Context) -> Screen:
    locale = context.locale
    buttons = [
        Button(
            wording.ticked(book.own_name, code == locale.language),
            Request(Action.LANGUAGE, language=code),
        )
        for code, book in context.engine.reader.books.items()
    ]
    # Translators: name your own language in place of English.
    lines = [locale._("I answer in English, and understand all of these:")]
    return Screen(lines, rows(buttons, 2), findings=IN_WORDS)
