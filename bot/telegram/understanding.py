"""From an arrival to a job: what is asked, whether the sender may, and what it changes."""

from contextlib import suppress
from functools import partial
from typing import assert_never

from msgspec.structs import replace

from bot.core.commands import Kind
from bot.core.conversation import remembered
from bot.core.doubts import settled
from bot.core.encoding import Encoding, StaleError, is_key
from bot.core.findings import NOTHING, Findings
from bot.core.reading import Background, Typed, fitted, read
from bot.core.request import GroupEvent, Place, Refusal, Request
from bot.core.saved import (
    BLANK,
    NOBODY,
    Change,
    ClearTable,
    LeaveTable,
    MoveTable,
    Saved,
    as_profile,
    not_held,
)
from bot.dispatch.jobs import Arrival, Job, Origin, Subject, Tapped
from bot.dispatch.readers import Readers
from bot.handlers import routing
from bot.handlers.context import Context, Host, Picture
from bot.storage.recall import Recalled
from bot.telegram.members import Members
from bot.views.locale import Locale
from bot.views.screen import Screen
from engine import Engine


class Understanding:
    def __init__(
        self, operators: frozenset[int], members: Members, host: Host, readers: Readers
    ) -> None:
        self._readers = readers
        self._host = host
        self._operators = operators
        self._members = members

    async def job(self, arrival: Arrival, recalled: Recalled | None, engine: Engine) -> Job | None:
        if (subject := await self._subject(arrival, recalled, engine)) is None:
            return None
        job = Job(arrival.key, arrival.origin, subject, engine, _saved(recalled))
        if isinstance(subject, GroupEvent):
            job.change = _change_after(subject, job.origin)
        elif isinstance(subject, Request):
            job.subject = await self._plan(job, subject)
        return job

    async def _plan(self, job: Job, request: Request) -> Request | Refusal:
        """Note in the job what is to be stored with it, unless it is refused."""
        command, origin = request.action.command, job.origin
        if command.for_operators and origin.user_id not in self._operators:
            return Refusal.OPERATORS_ONLY
        change = routing.planned_change(request, job.saved, origin.place) if job.saved else None
        if isinstance(change, ClearTable) and not await self._members.is_admin(origin):
            return Refusal.GROUP_ADMINS_ONLY
        job.change = change
        lasting = routing.to_save(request, origin.place)
        if lasting.is_restricted or request.lasting.is_restricted:
            added = not_held(lasting, job.saved.here if job.saved else BLANK)
            remarks = replace(request.remarks, newly_saved=added)
            request, job.lasting = (
                replace(request, lasting=lasting, remarks=remarks),
                as_profile(added),
            )
        if command.takes_text and origin.place is Place.PRIVATE and origin.user_id:
            job.last_lookup = Encoding.of(job.engine).to_json(remembered(request))
        return request

    async def _subject(
        self, arrival: Arrival, recalled: Recalled | None, engine: Engine
    ) -> Subject | None:
        match arrival.content:
            case Typed(action=action) if action and not action.command.takes_text:
                return Request(action)
            case Typed() as typed:
                background = self._background(arrival, recalled, engine)
                if _is_instant(typed, background.language, engine):
                    return read(typed, background, engine)
                return await self._readers.run(
                    partial(read, typed, background, engine), arrival.pace
                )
            case Tapped():
                return _tapped(arrival, recalled, engine)
            case Refusal() | GroupEvent() as subject:
                return subject
            case _ as other:
                assert_never(other)

    def _background(
        self, arrival: Arrival, recalled: Recalled | None, engine: Engine
    ) -> Background:
        origin, saved = arrival.origin, _saved(recalled)
        replied = _button(arrival, recalled, engine) if arrival.button else None
        return Background(
            language_of(origin, saved, engine),
            _last(recalled, engine),
            replied and remembered(replied),
            origin.place,
            has_pantry=bool(saved and saved.own.pantry),
            findings_of=partial(self._findings, origin, saved, engine) if saved else None,
        )

    def _findings(self, origin: Origin, saved: Saved, engine: Engine, request: Request) -> Findings:
        if request.action.command.kind is not Kind.LOOKUP:
            return NOTHING
        locale = Locale.of(engine, language_of(origin, saved, engine))
        reply = routing.answer(Context(request, saved, origin.place, engine, locale, self._host))
        screen = reply.as_text if isinstance(reply, Picture) else reply
        return screen.findings if isinstance(screen, Screen) else NOTHING


def language_of(origin: Origin, saved: Saved | None, engine: Engine) -> str:
    return engine.reader.language((saved and saved.own.language) or origin.language_code)


def _is_instant(typed: Typed, language: str, engine: Engine) -> bool:
    text = typed.text
    return not typed.quoted and (not text.strip() or engine.reader.is_instant(text, language))


def _tapped(arrival: Arrival, recalled: Recalled | None, engine: Engine) -> Request | Refusal:
    origin = arrival.origin
    if recalled is None and is_key(arrival.button):
        return Refusal.STORAGE_IS_DOWN
    if (request := _button(arrival, recalled, engine)) is None:
        return Refusal.STALE
    command = request.action.command
    if command.kind is Kind.ORDER or (command.needs_chat and origin.place is Place.INLINE):
        return Refusal.STALE
    if request.is_personal and origin.place is not Place.PRIVATE:
        if recalled is None:
            return Refusal.STORAGE_IS_DOWN
        if origin.asker not in (NOBODY, recalled.saved.alias):
            return Refusal.ASKER_ONLY
    if request.doubt.answer is not None:
        request = settled(request, request.doubt.answer)
    return fitted(request)


def _saved(recalled: Recalled | None) -> Saved | None:
    return recalled.saved if recalled else None


def _last(recalled: Recalled | None, engine: Engine) -> Request | None:
    if recalled and recalled.last_lookup:
        with suppress(StaleError):
            return Encoding.of(engine).from_json(recalled.last_lookup)
    return None


def _button(arrival: Arrival, recalled: Recalled | None, engine: Engine) -> Request | None:
    try:
        return Encoding.of(engine).unpack(arrival.button, recalled.button if recalled else None)
    except StaleError:
        return None


def _change_after(event: GroupEvent, origin: Origin) -> Change | None:
    match event:
        case GroupEvent.BOT_JOINED:
            return None
        case GroupEvent.BOT_REMOVED:
            return ClearTable()
        case GroupEvent.MEMBER_LEFT:
            assert origin.user_id
            return LeaveTable(origin.user_id)
        case GroupEvent.MOVED:
            assert origin.old_chat_id
            return MoveTable(origin.old_chat_id)
        case _:
            assert_never(event)
