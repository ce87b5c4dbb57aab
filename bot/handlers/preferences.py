"""/diet, /language and /forget. Each describes its change, and shows the settings after it."""

from typing import assert_never

from bot.core.request import Operation, Place, Request
from bot.core.saved import Change, ClearTable, Edit, Forget, Profile, Saved
from bot.handlers.context import Context
from bot.views import notices, pages
from bot.views.screen import Screen


def change_diet(request: Request, saved: Saved) -> Change | None:
    named = Profile(diets=request.query.diets)
    match request.operation:
        case Operation.CLEAR:
            return ClearTable()
        case _ if not named.diets:
            return None
        case Operation.ADD:
            return Edit(add=named)
        case Operation.REMOVE:
            return Edit(remove=named)
        case Operation.TOGGLE:
            return Edit(remove=named) if named.diets <= saved.here.diets else Edit(add=named)
        case _:
            assert_never(request.operation)


def diet(context: Context) -> Screen:
    request, locale = context.request, context.locale
    page = pages.diets(context.named.diets, context.place is Place.GROUP, context.engine, locale)
    # Only diets are saved, and nobody may think that "no tomato" was.
    foods = map(locale.name, request.query.ingredients + request.query.excluded)
    if unsaved := [*request.remarks.unknown, *foods]:
        return Screen([notices.unrecognised(unsaved, locale), "", *page.lines], page.buttons)
    return page


def change_language(request: Request, saved: Saved) -> Change | None:
    return Edit(add=Profile(language=request.language)) if request.language else None


def language(context: Context) -> Screen:
    return pages.languages(context.engine, context.locale)


def change_to_nothing(request: Request, saved: Saved) -> Change:
    return Forget()


def forgotten(context: Context) -> Screen:
    return notices.forgotten(context.locale)
