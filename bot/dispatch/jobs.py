"""An update on its way: as it arrived, and as a job that is ready to be answered."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from msgspec import Struct, json

from bot.core.encoding import Encoding, StaleError
from bot.core.reading import Typed
from bot.core.request import GroupEvent, Place, Refusal, Request
from bot.core.saved import BLANK, NOBODY, Change, Profile, Saved
from bot.storage.profiles import Party
from bot.storage.recall import Recalled
from engine import Engine

Subject = Request | Refusal | GroupEvent


class Origin(Struct, omit_defaults=True):
    """Who asked, and where the reply goes."""

    user_id: int | None = None  # None for an anonymous sender
    language_code: str | None = None
    chat_id: int | None = None
    in_group: bool = False
    message_id: int | None = None
    thread_id: int | None = None
    direct_topic_id: int | None = None
    callback_id: str | None = None
    inline_message_id: str | None = None
    asker: str = NOBODY  # from a tapped button
    old_chat_id: int | None = None  # of a group that became a supergroup
    sent: float = 0  # by Telegram's clock, or for a tap by ours
    is_anonymous_admin: bool = False
    album: str | None = None  # the media group that the message is part of

    @property
    def chat(self) -> Hashable:
        """What keeps its order. An inline query has none: each is answered on its own."""
        if self.direct_topic_id:
            return "topic", self.chat_id, self.direct_topic_id
        return self.chat_id or self.inline_message_id

    @property
    def place(self) -> Place:
        if self.chat_id is None:
            return Place.INLINE
        return Place.GROUP if self.in_group else Place.PRIVATE

    @property
    def party(self) -> Party:
        group_id = self.chat_id if self.in_group else None
        return Party(self.user_id, group_id, self.asker, self.place is Place.PRIVATE)


class Tapped:
    """The request is in `Arrival.button`."""


class Pace(Enum):
    """How much reading an arrival is, judged by its length and by what else its chat sent."""

    QUICK = auto()
    LONG = auto()
    FLOOD = auto()


@dataclass(slots=True)
class Arrival:
    origin: Origin
    content: Typed | Tapped | Refusal | GroupEvent
    button: str = ""  # the packed request that was tapped, or behind the message replied to
    key: int = 0  # the same for each delivery of one update
    pace: Pace = Pace.QUICK


@dataclass(slots=True)
class Job:
    """The journal keeps its origin and its subject."""

    key: int
    origin: Origin
    subject: Subject
    engine: Engine  # the same throughout, even if a reload ends meanwhile
    saved: Saved | None = None  # after its change; None if the database is away
    change: Change | None = None  # is applied as the job is stored, and so never again
    lasting: Profile = BLANK  # restrictions to add in that transaction, whatever `change` does
    last_lookup: str | None = None  # as JSON, if the job is to be remembered as that
    dumped: str = ""  # for the journal
    had_change: bool = False  # before it was stored and loaded again

    @property
    def changes_settings(self) -> bool:
        return self.had_change or self.change is not None or self.lasting != BLANK

    @property
    def is_emergency(self) -> bool:
        return isinstance(self.subject, Request) and self.subject.is_emergency

    def dump(self) -> str:
        subject, stored = self.subject, _Stored(self.origin, had_change=self.changes_settings)
        if isinstance(subject, Request) and self.saved is None and not self.is_emergency:
            stored.refusal = Refusal.STORAGE_IS_DOWN.name
        elif isinstance(subject, Request):
            stored.request = Encoding.of(self.engine).to_json(subject)
        elif isinstance(subject, Refusal):
            stored.refusal = subject.name
        else:
            stored.event = subject.name
        return json.encode(stored).decode()

    @classmethod
    def load(cls, key: int, dumped: str, engine: Engine) -> "Job":
        stored = json.decode(dumped, type=_Stored)
        subject: Subject
        try:
            if stored.request:
                subject = Encoding.of(engine).from_json(stored.request)
            else:
                subject = GroupEvent[stored.event] if stored.event else Refusal[stored.refusal]
        except (StaleError, KeyError):
            subject = Refusal.STALE
        return cls(key, stored.origin, subject, engine, had_change=stored.had_change)


class _Stored(Struct, omit_defaults=True):
    origin: Origin
    request: str = ""
    refusal: str = ""
    event: str = ""
    had_change: bool = False


class Handler(Protocol):
    """What the dispatcher is handed. A `SettingsError` from it stops the bot and keeps the job."""

    @property
    def engine(self) -> Engine: ...

    async def understand(self, arrival: Arrival, recalled: Recalled | None) -> Job | None:
        """The chat's later updates wait for this. `recalled` is None if the database is away."""

    async def answer(self, job: Job) -> None: ...

    async def acknowledge(self, job: Job) -> None:
        """Stops the spinner on a tapped button."""

    async def slow_down(self, job: Job) -> None: ...

    async def apologise(self, job: Job) -> None: ...
