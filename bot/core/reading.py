"""The one place where text becomes a request."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from bot.core.commands import Action
from bot.core.conversation import awaited, continued, names_subject, picked, place_meant
from bot.core.findings import Findings
from bot.core.request import (
    NO_DOUBT,
    NO_QUERY,
    Doubt,
    Operation,
    Place,
    Refusal,
    Remarks,
    Request,
    SmallTalk,
    Step,
    restricted,
)
from engine import (
    MAX_INGREDIENTS,
    Engine,
    Intent,
    Query,
    Reading,
    TooLongError,
    TooManyIngredientsError,
)

INTENTS: dict[str | None, Intent] = {intent.value: intent for intent in Intent}
_SMALL_TALK = {Intent(topic): topic for topic in SmallTalk}
_CHAT = frozenset({Action.START, Action.HELP})
_ACTIONS = {
    Intent.ADD: Action.PAIR,
    Intent.UNCLEAR: Action.PAIR,
    Intent.STOCK: Action.PANTRY,
    Intent.UNSTOCK: Action.PANTRY,
    Intent.HELLO: Action.START,
    Intent.MORE: Action.START,
    Intent.PICK: Action.START,
}


class Typed(Struct, frozen=True):
    """What a person wrote. It stays in memory: the journal gets only what it was read as."""

    action: Action | None  # of the command, or of the prompt that this answers
    text: str
    quoted: str = ""  # the message that a command or a mention replied to
    only_if_food: bool = False  # in a group, "thanks" in reply to the bot needs no answer


class Background(Struct, frozen=True):
    """What the meaning of a text may depend on."""

    language: str
    last: Request | None = None  # in a private chat, the last request of the past half hour
    replied: Request | None = None  # of the first button that stays with the message replied to
    place: Place = Place.PRIVATE
    has_pantry: bool = False
    # It answers an earlier request again, with this person's settings.
    findings_of: Callable[[Request], Findings] | None = None


def read(typed: Typed, background: Background, engine: Engine) -> Request | Refusal | None:
    """None if the text needs no answer."""
    try:
        request = _request(typed, background, engine)
    except TooLongError:
        return None if typed.only_if_food else Refusal.TOO_LONG
    except TooManyIngredientsError as error:
        return None if typed.only_if_food else _past_limit(error.limit)
    if typed.only_if_food and _is_idle(request):
        return None
    return fitted(request)


def fitted(request: Request) -> Request | Refusal:
    """Typed or tapped, the foods that an action has no use for are noted as left out."""
    foods, command = request.query.ingredients, request.action.command
    if len(foods) > command.most_foods:
        return _past_limit(command.most_foods)
    if len(foods) <= (used := command.foods_used):
        return request
    return replace(
        request,
        query=replace(request.query, ingredients=foods[:used]),
        remarks=replace(request.remarks, left_out=(*foods[used:], *request.remarks.left_out)),
    )


def _past_limit(limit: int) -> Refusal:
    return Refusal.TOO_MANY if limit == MAX_INGREDIENTS else Refusal.TOO_MANY_TO_COOK


def _request(typed: Typed, background: Background, engine: Engine) -> Request:
    if typed.action is Action.LANGUAGE:
        return Request(typed.action, language=engine.reader.find_language(typed.text))
    if typed.action and not (typed.text.strip() or typed.quoted):
        return Request(typed.action)
    earlier = background.replied or background.last
    after = INTENTS.get(earlier.action) if earlier else None
    reading = _reading(typed, background.language, after, engine)
    request = _interpret(reading, typed.action)
    if typed.action or not earlier or reading.intent is Intent.EMERGENCY:
        return request
    says_more = names_subject(reading) or reading.is_in_doubt or reading.query.is_restricted
    is_cooking = earlier.action in (Action.DISH, Action.MENU) and earlier.doubt == NO_DOUBT
    if is_cooking and not says_more and engine.reader.asks_what_to_buy(typed.text):
        return replace(earlier, step=Step.SHOPPING)
    if request.small_talk:
        return request
    names_something = reading.query.ingredients or reading.query.dish or reading.suggestions
    if reading.is_plain and names_something and (action := awaited(earlier, background.has_pantry)):
        answer = _request(replace(typed, action=action), background, engine)
        return replace(answer, query=restricted(answer.query, earlier.query))
    is_about_pantry = background.has_pantry and not background.replied
    if is_about_pantry and request.action is Action.COOK and earlier.action is not Action.COOK:
        return request
    if for_the_dish := _swap_in_open_dish(earlier, request, engine):
        return for_the_dish
    if background.findings_of and (place := place_meant(earlier, request, reading)):
        return picked(earlier, request, background.findings_of(earlier), place)
    return continued(earlier, request, reading, is_reply=background.replied is not None) or request


def _swap_in_open_dish(earlier: Request, new: Request, engine: Engine) -> Request | None:
    """Ask for a stand-in that suits the dish on the screen, if the food is one of its own."""
    query, key = new.query, earlier.query.dish
    has_own_purpose = query.dish or query.dish_kind or query.purpose
    if (earlier.action, new.action) != (Action.DISH, Action.SWAP) or has_own_purpose or not key:
        return None
    dish = engine.dishes.find(key)
    lines = engine.cooking.serving(dish, Query(serves=earlier.query.serves)).items if dish else ()
    for portion in (line.portion for line in lines):
        # One who has no egg has no yolk, and one who has no rice has no basmati.
        if query.ingredients in ((portion.food,), (portion.food.base,), (portion.food.source,)):
            amount = query.amount or portion.measure
            query = replace(query, ingredients=(portion.food,), dish=key, amount=amount)
            return replace(new, query=restricted(query, earlier.query))
    return None


def _reading(typed: Typed, language: str, after: Intent | None, engine: Engine) -> Reading:
    expected = INTENTS.get(typed.action)
    reading = engine.read(typed.text, language, expected, after)
    if typed.quoted and not (names_subject(reading) or reading.intent is Intent.EMERGENCY):
        reading = engine.read(f"{typed.quoted}\n{typed.text}".strip(), language, expected)
        if expected is Intent.PAIR and reading.intent is not Intent.EMERGENCY:
            # the words are another's, and the question is the command's
            return replace(reading, intent=expected, likely=())
    return reading


def _interpret(reading: Reading, command: Action | None) -> Request:
    """Plain words reach every feature after /pair too. Any other command says what is asked."""
    is_told = command not in (None, Action.PAIR) and reading.intent not in _SMALL_TALK
    likely = tuple(dict.fromkeys(_asked(intent).action for intent in reading.likely))
    request = Request(command) if command and is_told else _asked(reading.intent)
    lifted = NO_QUERY
    if reading.lifted_diets or reading.lifted_foods:
        lifted = Query(excluded=reading.lifted_foods, diets=reading.lifted_diets)
    if reading.intent is Intent.UNSTOCK:
        is_all = not (reading.query.ingredients or reading.unknown or reading.suggestions)
        # "Take out" with no food may be a misreading, so only a command empties anything.
        operation = Operation.CLEAR if is_all and is_told else Operation.REMOVE
        request = replace(request, operation=operation)
    elif command is Action.DIET and reading.intent is Intent.HELP:  # a question about diets
        request = replace(request, operation=Operation.OFFER)
    elif request.action in _CHAT and reading.suggestions:
        request = Request(Action.PAIR)
    return replace(
        request,
        query=reading.query,
        remarks=Remarks(
            reading.unknown, reading.suggestions, reading.left_out, reading.suggested_at
        ),
        doubt=Doubt(reading.doubtful, reading.has_loose_restriction, () if is_told else likely),
        lifted=lifted,
        contents=reading.contents,
        lasting=reading.lasting,
    )


def _asked(intent: Intent) -> Request:
    """Most intents are answered by the action of the same name."""
    if intent in _SMALL_TALK:
        return Request(Action.START, small_talk=_SMALL_TALK[intent])
    if intent in (Intent.DIET, Intent.PANTRY):  # plain words only show a setting, or offer it
        return Request(Action(intent), operation=Operation.OFFER)
    return Request(_ACTIONS.get(intent) or Action(intent))


def _is_idle(request: Request) -> bool:
    query = request.query
    if request.is_emergency or request.lasting.is_restricted or request.doubt.is_loose:
        return False
    if request.small_talk and query.ingredients:  # it was asked, though it is not ours
        return False
    return request.action in _CHAT or not (query != NO_QUERY or request.doubt.foods)
