"""The one place where text becomes a request."""

from dataclasses import replace
from typing import NamedTuple

from bot.core.request import Action, Place, Refusal, Remarks, Request
from engine import Engine, Reading, TooLongError, TooManyIngredientsError

FOODS_USED = {Action.SWAP: 1, Action.WHY: 2}


class Typed(NamedTuple):
    """What a person wrote. It stays in memory: the journal gets only what it was read as."""

    action: Action | None  # of the command, or of the prompt that this answers
    text: str
    quoted: str = ""  # the message that a command or a mention replied to
    only_if_food: bool = False  # in a group, "thanks" in reply to the bot needs no answer


class Background(NamedTuple):
    """What the meaning of a text may depend on."""

    language: str
    last: Request | None = None  # in a private chat, the last lookup of the past half hour
    replied: Request | None = None  # behind the bot's message that the text replies to
    place: Place = Place.PRIVATE


def read(typed: Typed, background: Background, engine: Engine) -> Request | Refusal | None:
    """None if the text needs no answer."""
    if typed.action is Action.LANGUAGE:
        return Request(typed.action, language=engine.reader.find_language(typed.text))
    try:
        reading = _reading(typed, background.language, engine)
    except TooLongError:
        return None if typed.only_if_food else Refusal.TOO_LONG
    except TooManyIngredientsError:
        return None if typed.only_if_food else Refusal.TOO_MANY
    if typed.only_if_food and not reading.query.ingredients:
        return None
    return interpret(typed.action or Action.PAIR, reading)


def interpret(action: Action, reading: Reading) -> Request:
    remarks = Remarks(reading.unknown, reading.suggestions, reading.left_out)
    return fitted(Request(action, reading.query, remarks=remarks))


def fitted(request: Request) -> Request:
    """Typed or tapped, the foods that an action has no use for are noted as left out."""
    foods = request.query.ingredients
    used = FOODS_USED.get(request.action, len(foods))
    if len(foods) <= used:
        return request
    return request._replace(
        query=replace(request.query, ingredients=foods[:used]),
        remarks=request.remarks._replace(left_out=(*foods[used:], *request.remarks.left_out)),
    )


def _reading(typed: Typed, language: str, engine: Engine) -> Reading:
    reading = engine.reader.read(typed.text, language)
    if typed.quoted and not (reading.query.ingredients or reading.unknown):
        return engine.reader.read(f"{typed.quoted}\n{typed.text}".strip(), language)
    return reading
