"""The dispatcher's handler: it routes each job to its command, and sends what comes back."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import assert_never

from cachetools import TTLCache
from msgspec.structs import replace
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from bot.core.commands import Kind
from bot.core.request import GroupEvent, Place, Refusal, Request, Step
from bot.core.saved import NOBODY, Change, LeaveTable, MoveTable, Saved
from bot.dispatch.jobs import Arrival, Job
from bot.dispatch.journal import Journal
from bot.dispatch.readers import Readers
from bot.handlers import routing
from bot.handlers.context import Context, Host, Reply
from bot.own_data.holder import EngineHolder
from bot.storage.database import Database, StorageError
from bot.storage.memos import Memos
from bot.storage.profiles import alias
from bot.storage.recall import Recalled
from bot.telegram.api import Api, says
from bot.telegram.members import Members
from bot.telegram.replies import Replies
from bot.telegram.understanding import Understanding, language_of
from bot.views import notices, pages
from bot.views.locale import Locale
from engine import Engine

log = logging.getLogger(__name__)

CANNOT_WRITE = ("rights", "write access", "chat not found", "thread not found", "topic_")
ALBUM_WAIT = 1  # seconds, for a later photo of an album, which may hold the caption


class Responder:
    def __init__(
        self,
        api: Api,
        holder: EngineHolder,
        database: Database,
        journal: Journal,
        host: Host,
        operators: frozenset[int],
        readers: Readers,
        memos: Memos,
    ) -> None:
        self._holder = holder
        self._database = database
        self._journal = journal
        self._host = host
        self._members = Members(api)
        self._understanding = Understanding(operators, self._members, host, readers)
        self._readers = readers
        self._captioned: TTLCache[str, bool] = TTLCache(10_000, 600)  # albums
        self._replies = Replies(api, memos)

    @property
    def engine(self) -> Engine:
        return self._holder.engine

    async def close(self) -> None:
        await self._replies.close()

    async def understand(self, arrival: Arrival, recalled: Recalled | None) -> Job | None:
        if arrival.origin.album and arrival.content is not Refusal.NOT_TEXT:
            self._captioned[arrival.origin.album] = True
        return await self._understanding.job(arrival, recalled, self.engine)

    async def answer(self, job: Job) -> None:
        origin = job.origin
        if origin.callback_id and isinstance(job.subject, Refusal):  # its toast says it all
            return
        if (
            job.subject is Refusal.NOT_TEXT
            and origin.album
            and await self._has_caption(origin.album)
        ):
            return
        with self._sending():
            try:
                await self._answer(job)
            except ChatMigrated as moved:
                assert origin.chat_id
                old_chat_id, origin.chat_id = origin.chat_id, moved.new_chat_id
                await self._apply(MoveTable(old_chat_id), job)
                if not origin.callback_id:
                    await self._answer(job)

    async def acknowledge(self, job: Job) -> None:
        text = None
        if isinstance(job.subject, Refusal):
            text = notices.refusal(job.subject, _locale(job)).plain()
        with suppress(TelegramError):
            await self._replies.toast(job.origin, text)

    async def slow_down(self, job: Job) -> None:
        screen = notices.refusal(Refusal.SLOW_DOWN, _locale(job))
        with self._sending():
            if job.origin.callback_id:
                await self._replies.toast(job.origin, screen.plain())
            else:
                await self._replies.send(job.origin, screen)

    async def apologise(self, job: Job) -> None:
        if job.origin.chat_id:
            with self._sending():
                await self._replies.send(job.origin, notices.refusal(Refusal.FAULT, _locale(job)))

    async def _has_caption(self, album: str) -> bool:
        if album not in self._captioned:
            await asyncio.sleep(ALBUM_WAIT)
        return album in self._captioned

    async def _answer(self, job: Job) -> None:
        origin = job.origin
        others = job.saved and not job.is_emergency and job.saved.table.keys() - {origin.user_id}
        if others and origin.chat_id:
            for user_id in await self._members.gone(origin.chat_id, others):
                await self._apply(LeaveTable(user_id), job)
        known_as = job.saved.alias if job.saved else alias(origin.user_id, self._database.salt)
        # A list's options hold Share, whose words are read back before they are offered.
        reads_text = isinstance(job.subject, Request) and job.subject.step is Step.OPTIONS
        make = partial(self._reply, job, known_as)
        await self._replies.show(
            job, await self._readers.run(make) if reads_text else make(), known_as
        )

    def _reply(self, job: Job, known_as: str) -> Reply:
        subject, place, locale = job.subject, job.origin.place, _locale(job)
        match subject:
            case Request():
                if job.saved or not routing.needs_settings(subject.action):
                    saved = job.saved or Saved()
                    return routing.answer(
                        Context(subject, saved, place, job.engine, locale, self._host)
                    )
                # Without the asker in it, another member's tap would lose the asker's diet.
                names_asker = place is Place.PRIVATE or {known_as, job.origin.asker} != {NOBODY}
                can_repeat = names_asker and subject.action.command.kind is not Kind.ORDER
                is_personal = subject.is_personal or subject.lasting.is_restricted
                again = replace(subject, is_personal=is_personal)
                return notices.storage_is_down(again if can_repeat else None, locale)
            case Refusal():
                return notices.refusal(subject, locale)
            case GroupEvent():  # of these, only joining is answered
                return pages.greeting(self._host.username, job.engine, locale)
            case _:
                assert_never(subject)

    async def _apply(self, change: Change, job: Job) -> None:
        try:
            job.saved = await self._journal.apply(change, job.origin.party)
        except StorageError:
            if isinstance(change, MoveTable):
                job.saved = None

    @contextmanager
    def _sending(self) -> Iterator[None]:
        try:
            yield
        except Forbidden:  # blocked or removed: there is nobody to tell
            pass
        except TelegramError as error:
            if not (isinstance(error, BadRequest) and says(error, *CANNOT_WRITE)):
                self._host.stats.errors += 1
                log.error("Telegram refused a reply: %s", type(error).__name__)


def _locale(job: Job) -> Locale:
    return Locale.of(job.engine, language_of(job.origin, job.saved, job.engine))
