"""/reload and /stats."""

import asyncio
from contextlib import suppress

from telegram.error import TelegramError

from bot.chat.replies import Replies
from bot.chat.turn import Turn
from bot.own_data.holder import EngineHolder
from bot.stats import Stats
from bot.views import admin, notices
from bot.views.screen import Screen
from engine.errors import DataError

PROGRESS_EVERY = 3  # seconds; edits count towards a chat's sending rate


class Admin:
    def __init__(
        self, ids: frozenset[int], library: EngineHolder, replies: Replies, stats: Stats
    ) -> None:
        self._ids = ids
        self._library = library
        self._replies = replies
        self._stats = stats
        self._reload: asyncio.Task[None] | None = None

    async def stats(self, turn: Turn) -> Screen:
        if turn.origin.user_id not in self._ids:
            return notices.refusal(turn.request.action, turn.locale)
        return admin.statistics(self._stats, turn.engine, turn.locale)

    async def reload(self, turn: Turn) -> Screen | None:
        """Runs beside the chat's queue, so that the admin's other requests are answered too."""
        if turn.origin.user_id not in self._ids:
            return notices.refusal(turn.request.action, turn.locale)
        if self._reload and not self._reload.done():
            return notices.already_reloading(turn.locale)
        announced = asyncio.create_task(
            self._replies.send(turn.origin, admin.reloading("", turn.locale))
        )
        self._reload = asyncio.create_task(self._report_reload(turn, announced))
        await announced
        return None

    async def _report_reload(self, turn: Turn, announced: asyncio.Task[int]) -> None:
        with suppress(TelegramError):
            message_id, progress, shown = await announced, [""], ""
            work = asyncio.create_task(self._outcome(turn, progress))
            while not (await asyncio.wait([work], timeout=PROGRESS_EVERY))[0]:
                if progress[-1] != shown:
                    shown = progress[-1]
                    with suppress(TelegramError):
                        await self._replies.edit(
                            turn.origin, message_id, admin.reloading(shown, turn.locale)
                        )
            self._reload = None
            if not await self._replies.edit(turn.origin, message_id, work.result()):
                await self._replies.send(turn.origin, work.result())

    async def _outcome(self, turn: Turn, progress: list[str]) -> Screen:
        try:
            report = await self._library.reload(progress.append)
        except DataError as error:
            return admin.reload_failed(str(error), turn.locale)
        return admin.reloaded(report, self._library.engine, turn.locale)
