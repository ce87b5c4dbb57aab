"""What an inline query offers. Each result is the reply to one request."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.core.commands import Action, Kind, split_command
from bot.core.reading import Background, Typed, read
from bot.core.request import NO_DOUBT, NO_REMARKS, Place, Refusal, Request
from bot.handlers import questions, routing
from bot.handlers.context import Context
from bot.views import wording
from bot.views.locale import capitalised
from bot.views.screen import Bold, Screen, shortened
from engine import Engine, Entry, Query, TooLongError, TooManyIngredientsError

NAMES_PREVIEWED = 6
LONGEST_TITLE = 120
LONGEST_PREVIEW = 160
_WITHOUT_SUBJECT = frozenset({Action.SEASON, Action.MENU, Action.COOK})


class Article(NamedTuple):
    title: str
    preview: str
    screen: Screen


def offers(text: str, language: str, engine: Engine) -> list[Request] | Refusal:
    """Completions of a name; or, first or alone, the answer to a question."""
    if not text.strip():
        return [Request(Action.PAIR, Query((ingredient,))) for ingredient in engine.examples]
    action, text = split_command(text.strip())
    try:
        queries = [] if action else engine.completer.complete(text, language)
    except TooLongError:
        return Refusal.TOO_LONG
    except TooManyIngredientsError:
        queries = []
    completions = [Request(Action.DISH if query.dish else Action.PAIR, query) for query in queries]
    if completions and (text.isalpha() or engine.completer.is_only_a_name(text, language)):
        return completions
    asked = read(Typed(action, text), Background(language, place=Place.INLINE), engine)
    if not isinstance(asked, Request):
        return asked or []
    if asked.is_emergency or (asked.small_talk and asked.query.ingredients):
        return [asked]
    if asked.doubt != NO_DOUBT:
        return _readings(replace(asked, remarks=NO_REMARKS))
    has_subject = asked.query.ingredients or asked.query.dish
    if asked.action is Action.PAIR and (completions or not has_subject):
        is_whole = asked.query.ingredients and not (
            asked.remarks.unknown or asked.remarks.suggestions
        )
        first = [replace(asked, remarks=NO_REMARKS)] if is_whole else []
        return list(dict.fromkeys([*first, *completions]))
    if _can_be_posted(asked):
        return [asked]
    return [] if asked.action.command.takes_text else completions


def result(context: Context) -> Article:
    """It is cached for the day, by the request, the language and the person's profile."""
    request, locale = context.request, context.locale
    screen = routing.answer(context)
    assert isinstance(screen, Screen)
    query, results = request.query, screen.findings.results
    if request.action is Action.PAIR and results and query.ingredients:
        title = wording.header("{name}", query.ingredients, locale)
        names = (each.ingredient for each in results[:NAMES_PREVIEWED] if isinstance(each, Entry))
        preview = locale.names(names)
    else:
        at = next((at for at, line in enumerate(screen.lines) if isinstance(line, Bold)), 0)
        title, _, preview = Screen(screen.lines[at:]).plain().partition("\n")
    said = (wording.contexts(query, locale), wording.restrictions(query, locale))
    if request.action is not Action.CHECK:
        title = " · ".join(filter(None, (title, *said)))
    title = capitalised(title).removeprefix("⚠️ ")
    if screen.findings.conflicts:
        title = "⚠️ " + title
    return Article(shortened(title, LONGEST_TITLE), shortened(preview, LONGEST_PREVIEW), screen)


def _readings(asked: Request) -> list[Request]:
    """A menu is a question already: each way to read the text is a result, the safe one first."""
    doubt = asked.doubt
    if doubt.is_loose:
        return [asked]
    if doubt.foods:
        count = len(doubt.foods)
        ways = [questions.settled(asked, is_wanted=way, count=count) for way in (False, True)]
        ways = [way for each in ways for way in (_readings(each) if doubt.actions else [each])]
    else:
        ways = [replace(asked, action=action, doubt=NO_DOUBT) for action in doubt.actions]
    return [way for way in ways if _can_be_posted(way)]


def _can_be_posted(request: Request) -> bool:
    command, query = request.action.command, request.query
    has_subject = query.ingredients or query.dish or query.cuisine or query.dish_kind
    is_whole = has_subject or query.amount or request.contents or request.action in _WITHOUT_SUBJECT
    return command.kind is Kind.LOOKUP and not command.needs_chat and bool(is_whole)
