"""An update, reduced to who asked for what and where the reply goes."""

from dataclasses import dataclass, field

import orjson

from bot.chat.packing import pack, unpack
from bot.requests import Action, Request, interpret
from bot.storage.preferences import NOBODY
from engine.engine import Engine
from engine.errors import TooLongError, TooManyIngredientsError
from engine.query import Query, Reading

INLINE_PAGE = 6


@dataclass(slots=True)
class Origin:
    user_id: int | None = None  # None for an anonymous sender
    language_code: str | None = None
    chat_id: int | None = None
    in_group: bool = False
    message_id: int | None = None
    thread_id: int | None = None
    direct_topic_id: int | None = None
    callback_id: str | None = None
    inline_message_id: str | None = None
    inline_query_id: str | None = None
    offset: int = 0  # into the inline results
    asker: str = NOBODY  # from a tapped button
    old_chat_id: int | None = None  # of a group that became a supergroup

    @property
    def group_id(self) -> int | None:
        return self.chat_id if self.in_group else None


@dataclass(slots=True)
class Typed:
    """What a person wrote. It stays in memory: the journal gets only what it was read as."""

    request: Request  # still without a query
    text: str
    quoted: str = ""  # the message that a command replied to
    only_if_food: bool = False  # "thanks" in reply to the bot needs no answer
    read_in: str = ""  # language


@dataclass(slots=True)
class Job:
    """It holds ids, not ingredients, so that it outlives a reload and a restart."""

    key: int
    origin: Origin
    packed: str = ""
    suggestions: list[int] = field(default_factory=list)
    left_out: list[int] = field(default_factory=list)
    completions: list[str] = field(default_factory=list)  # a page of packed requests, and one more
    unknown: tuple[str, ...] = ()
    typed: Typed | None = None

    def dump(self) -> str:
        kept = [self.origin, self.packed, self.suggestions, self.left_out, self.completions]
        return orjson.dumps([*kept, bool(self.unknown)]).decode()

    @classmethod
    def load(cls, key: int, dumped: str) -> "Job":
        origin, packed, suggestions, left_out, completions, had_unknown = orjson.loads(dumped)
        unknown = ("…",) if had_unknown else ()
        return cls(key, Origin(**origin), packed, suggestions, left_out, completions, unknown)

    def request(self, engine: Engine) -> Request:
        return unpack(self.packed, engine)

    def read(self, engine: Engine, language: str) -> None:
        """Reads the text, unless that was already done in this language."""
        typed = self.typed
        if typed is None or typed.read_in == language:
            return
        typed.read_in, request = language, typed.request
        try:
            if self.origin.inline_query_id:
                self._complete(typed.text, engine, language)
            else:
                request, reading = interpret(request, _reading(typed, engine, language))
                self.unknown = reading.unknown
                self.suggestions = [ingredient.id for ingredient in reading.suggestions]
                self.left_out = [ingredient.id for ingredient in reading.left_out]
        except TooLongError:
            request = Request(Action.TOO_LONG)
        except TooManyIngredientsError:
            request = Request(Action.TOO_MANY)
        self.packed = pack(request, engine)

    def _complete(self, text: str, engine: Engine, language: str) -> None:
        if text.strip():
            queries = engine.completer.complete(text, language)
        else:
            queries = [Query((ingredient,)) for ingredient in engine.examples]
        page = queries[self.origin.offset :][: INLINE_PAGE + 1]
        self.completions = [pack(Request(Action.PAIR, query), engine) for query in page]


def _reading(typed: Typed, engine: Engine, language: str) -> Reading:
    reading = engine.reader.read(typed.text, language)
    if typed.quoted and not (reading.query.ingredients or reading.unknown):
        return engine.reader.read(f"{typed.quoted}\n{typed.text}".strip(), language)
    return reading
