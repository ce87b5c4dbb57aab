"""Sharing a list: the inline query that gives it again in another chat."""

from msgspec.structs import replace

from bot.core.commands import Action
from bot.core.reading import Background, Typed, read
from bot.core.request import Doubt, Place, Request, unrestricted
from bot.core.saved import held
from bot.handlers.context import Context
from bot.views import wording
from bot.views.locale import Locale
from bot.views.screen import ShareButton
from engine import Query

LONGEST_INLINE_QUERY = 256


def share(context: Context) -> list[ShareButton]:
    """Only words that read back as this very request will do. A pantry is never among them.

    Nor is a saved restriction, even if it was typed: the inline list follows it unnamed.
    """
    request, engine, locale = context.request, context.engine, context.locale
    private = held(request.query, context.saved.own)
    request = replace(request, query=unrestricted(request.query, private))
    if not (request.query.ingredients or request.action is Action.SEASON):
        return []
    command = "" if request.action is Action.PAIR else f"/{request.action} "
    background = Background(locale.language, place=Place.INLINE)
    # The language of the words decides the lean, so another one may be needed to keep it.
    for language in dict.fromkeys((locale.language, "en", *engine.reader.books)):
        words = _in_words(request.query, Locale.of(engine, language))
        if len(command + words) > LONGEST_INLINE_QUERY:
            continue
        again = read(Typed(request.action, words), background, engine)
        if isinstance(again, Request) and _gist(again) == _gist(request):
            return [ShareButton(locale._("Share"), command + words)]
    return []


def _in_words(query: Query, locale: Locale) -> str:
    foods = locale.names(query.ingredients)
    if query.kind:
        # Translators: "herb for lamb". The bot must be able to read it; no name is inflected.
        foods = locale._("{kind} for {names}").format(kind=locale.name(query.kind), names=foods)
    said = (
        wording.amount(query.amount, locale) + " " + foods if query.amount else foods,
        wording.contexts(replace(query, kind=None, season=None), locale),
        query.season and locale.label("season", query.season),
        wording.restrictions(query, locale),
    )
    return ", ".join(filter(None, said)).replace(" · ", ", ")


def _gist(request: Request) -> tuple[Action, Query, Doubt]:
    return request.action, request.query, request.doubt
