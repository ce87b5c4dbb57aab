"""What an inline query offers. Each result is the reply to one request."""

from bot.core.answering import answer
from bot.core.request import Action, Refusal, Request
from bot.handlers.context import Context
from bot.views.inline import Article, article
from engine import Engine, Query, TooLongError, TooManyIngredientsError


def offers(text: str, language: str, engine: Engine) -> list[Request] | Refusal:
    if not text.strip():
        return [Request(Action.PAIR, Query((ingredient,))) for ingredient in engine.examples]
    try:
        return [Request(Action.PAIR, query) for query in engine.completer.complete(text, language)]
    except TooLongError:
        return Refusal.TOO_LONG
    except TooManyIngredientsError:
        return Refusal.TOO_MANY


def result(context: Context) -> Article:
    """It is cached for some minutes, by the request, the language and the person's profile."""
    found = answer(context.engine, context.request, context.saved.restrictions)
    return article(found, context.locale)
