"""Handing each job to its handler, with the saved settings that it depends on."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from bot.chat.admin import Admin
from bot.chat.inline import InlineMode
from bot.chat.jobs import Job
from bot.chat.lookups import Lookups
from bot.chat.packing import StaleError
from bot.chat.preferences import Choices
from bot.chat.replies import Replies, says
from bot.chat.turn import Turn
from bot.own_data.holder import EngineHolder
from bot.requests import LOOKUPS, Action, Request
from bot.storage.database import StorageError
from bot.storage.preferences import NOBODY, Party, Preferences, Saved
from bot.transport.api import Api
from bot.views import notices, pages
from bot.views.locale import Locale
from bot.views.screen import Screen
from engine.engine import Engine

Handler = Callable[[Turn], Awaitable[Screen | None]]  # None: it has replied by itself

GROUP_EVENTS = frozenset({Action.GROUP_MOVED, Action.MEMBER_LEFT})
DIET_ACTIONS = frozenset({Action.DIET, Action.DIET_OFF, Action.DIET_TOGGLE})
NOTHING_SAVED = Saved(None, frozenset(), frozenset(), frozenset(), frozenset(), NOBODY)


class Conversation:
    def __init__(
        self,
        api: Api,
        library: EngineHolder,
        preferences: Preferences,
        lookups: Lookups,
        choices: Choices,
        admin: Admin,
    ) -> None:
        self._bot = api.bot
        self._replies = Replies(api)
        self._inline = InlineMode(api)
        self._library = library
        self._preferences = preferences
        self._handlers: dict[Action, Handler] = {
            **dict.fromkeys(LOOKUPS, lookups.answer),
            **dict.fromkeys(DIET_ACTIONS, choices.diet),
            Action.LANGUAGE: choices.language,
            Action.FORGET: choices.forget,
            Action.RELOAD: admin.reload,
            Action.STATS: admin.stats,
        }

    @property
    def engine(self) -> Engine:
        return self._library.engine

    def is_essential(self, job: Job) -> bool:
        """Whether even a flood must not drop it."""
        request = self._request(job)
        return request is not None and request.action in GROUP_EVENTS

    async def handle(self, job: Job) -> None:
        try:
            await self._handle(job)
        except ChatMigrated as moved:
            origin = job.origin
            origin.old_chat_id, origin.chat_id = origin.chat_id, moved.new_chat_id
            await self._follow_group(job, Action.GROUP_MOVED)
            if not origin.callback_id:
                await self._handle(job)
        except Forbidden:  # blocked or removed: there is nobody to tell
            pass
        except BadRequest as error:
            if not says(
                error, "rights", "write access", "chat not found", "thread not found", "topic_"
            ):
                raise

    async def acknowledge(self, job: Job) -> None:
        text = None if self._request(job) else notices.stale(await self._locale(job)).plain()
        with suppress(TelegramError):
            await self._replies.toast(job.origin, text)

    async def slow_down(self, job: Job) -> None:
        screen = notices.refusal(Action.SLOW_DOWN, await self._locale(job))
        if job.origin.callback_id:
            await self._replies.toast(job.origin, screen.plain())
        else:
            await self._replies.send(job.origin, screen)

    async def apologise(self, job: Job) -> None:
        if job.origin.chat_id:
            await self._replies.send(job.origin, notices.apology(await self._locale(job)))

    async def _handle(self, job: Job) -> None:
        origin = job.origin
        try:
            saved = await self._preferences.read(
                Party(origin.user_id, origin.group_id, origin.asker)
            )
        except StorageError:
            saved = NOTHING_SAVED
        engine = self.engine
        locale = Locale(engine, engine.reader.language(saved.language or origin.language_code))
        job.read(engine, locale.language)
        if (request := self._request(job)) is None:
            if origin.chat_id and not origin.callback_id:
                await self._replies.send(origin, notices.stale(locale))
            return
        if request.action in GROUP_EVENTS:
            await self._follow_group(job, request.action)
            return
        turn = Turn(job, request, saved, engine, locale)
        try:
            screen = await self._dispatch(turn)
        except StorageError:
            screen = notices.storage_is_down(request, locale)
            if origin.inline_query_id:
                await self._inline.send(origin, [], screen.plain())
                return
        if screen:
            await self._replies.show(origin, screen, engine, turn.asker)

    async def _dispatch(self, turn: Turn) -> Screen | None:
        action, engine, locale = turn.request.action, turn.engine, turn.locale
        if turn.saved is NOTHING_SAVED and (action in LOOKUPS or action in DIET_ACTIONS):
            raise StorageError  # an unfiltered list could do harm
        if turn.origin.inline_query_id:
            await self._inline.answer(turn)
            return None
        if action in self._handlers:
            return await self._handlers[action](turn)
        if action is Action.START:
            return pages.start(engine, locale)
        if action is Action.HELP:
            return pages.help_page(self._bot.username, engine, locale)
        if action is Action.ABOUT:
            return pages.about(engine, locale)
        return notices.refusal(action, locale)

    async def _follow_group(self, job: Job, action: Action) -> None:
        """Nobody will repeat these, so they wait for the database for as long as it takes."""
        origin = job.origin
        while True:
            with suppress(StorageError):
                if action is Action.GROUP_MOVED and origin.old_chat_id and origin.chat_id:
                    await self._preferences.move_group(origin.old_chat_id, origin.chat_id)
                elif origin.user_id and origin.group_id:
                    await self._preferences.remove_diets(origin.user_id, origin.group_id)
                return
            await asyncio.sleep(1)

    def _request(self, job: Job) -> Request | None:
        try:
            return job.request(self.engine)
        except StaleError:
            return None

    async def _locale(self, job: Job) -> Locale:
        language = job.origin.language_code
        with suppress(StorageError):
            language = (
                await self._preferences.read(Party(job.origin.user_id))
            ).language or language
        return Locale(self.engine, self.engine.reader.language(language))
