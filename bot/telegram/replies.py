"""Putting a reply in front of the person: as a new message, an edit or a photo."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from typing import Any, assert_never

from cachetools import LRUCache
from telegram.error import BadRequest, TelegramError

from bot.core.request import Request
from bot.core.saved import NOBODY
from bot.dispatch.jobs import Job, Origin
from bot.handlers.context import Picture, Progress, Reply
from bot.settings import SettingsError
from bot.storage.memos import Memos
from bot.telegram import buttons
from bot.telegram.api import Api, says, without_none
from bot.telegram.charts import ChartProcess
from bot.telegram.refused_buttons import call_sparing_buttons
from bot.views.charts import Chart
from bot.views.screen import Screen

NO_PREVIEW = {"is_disabled": True}
LONGEST_CAPTION = 1024
CHARTS_REMEMBERED = 500

Markup = dict[str, Any] | None


class Replies:
    def __init__(self, api: Api, memos: Memos) -> None:
        self._api = api
        self._memos = memos
        self._charts = ChartProcess()
        self._file_ids: LRUCache[Chart, str] = LRUCache(CHARTS_REMEMBERED)
        self._following: set[asyncio.Task[None]] = set()

    async def close(self) -> None:
        await self._charts.close()
        for task in self._following:
            task.cancel()

    async def show(self, job: Job, reply: Reply, alias: str = NOBODY) -> None:
        """`alias` stands for the job's sender, and goes into buttons that have no asker yet."""
        match reply:
            case Screen():
                await self._show_screen(job, reply, alias)
            case Picture():
                await self._send_picture(job.origin, reply)
            case Progress():
                await self._charts.retire()  # long work needs the room on a small host
                message_id = await self.send(job.origin, reply.first)
                task = asyncio.create_task(self._follow(job.origin, message_id, reply.later))
                self._following.add(task)
                task.add_done_callback(self._following.discard)
            case _:
                assert_never(reply)

    async def send(self, origin: Origin, screen: Screen, markup: Markup = None) -> int:
        parameters = _address(origin) | _content(screen, markup)
        message = await call_sparing_buttons(self._api, "sendMessage", parameters)
        return int(message["message_id"])

    async def toast(self, origin: Origin, text: str | None = None) -> None:
        with suppress(BadRequest):  # too old by now
            await self._api.call(
                "answerCallbackQuery", callback_query_id=origin.callback_id, text=text
            )

    async def _show_screen(self, job: Job, screen: Screen, alias: str) -> None:
        """A tap edits its message. If that message is gone, the reply comes as a new one."""
        origin, markup = job.origin, None
        if screen.prompt and origin.chat_id:  # an edit cannot ask for a reply
            await self.send(origin, screen, buttons.force_reply(screen.prompt.placeholder))
            return
        if screen.buttons:
            shown = job.subject if isinstance(job.subject, Request) else None
            keyboard = buttons.keyboard(
                screen, shown, job.engine, may_share=not origin.direct_topic_id
            )
            await buttons.store(keyboard.to_store, origin.user_id or origin.chat_id, self._memos)
            markup = keyboard.for_asker(alias if origin.asker == NOBODY else origin.asker)
        if origin.callback_id and await self._edit(origin, origin.message_id, screen, markup):
            return
        if origin.chat_id:
            await self.send(origin, screen, markup)

    async def _edit(
        self, origin: Origin, message_id: int | None, screen: Screen, markup: Markup = None
    ) -> bool:
        """Whether the message now shows the screen."""
        place = {
            "chat_id": origin.chat_id,
            "message_id": message_id,
            "inline_message_id": origin.inline_message_id,
        }
        try:
            await call_sparing_buttons(
                self._api, "editMessageText", place | _content(screen, markup)
            )
        except BadRequest as error:
            if says(error, "not modified"):  # a double tap
                return True
            if says(error, "to edit", "can't be edited", "message_id_invalid"):
                return False
            raise
        return True

    async def _follow(self, origin: Origin, message_id: int, later: AsyncIterator[Screen]) -> None:
        async for screen in later:
            with suppress(TelegramError, SettingsError):
                if not await self._edit(origin, message_id, screen):
                    message_id = await self.send(origin, screen)

    async def _send_picture(self, origin: Origin, picture: Picture) -> None:
        assert origin.chat_id
        photo = self._file_ids.get(picture.chart) or await self._charts.draw(picture.chart)
        attempt = partial(
            self._api.bot.send_photo,
            origin.chat_id,
            photo,
            picture.caption.html(LONGEST_CAPTION),
            parse_mode="HTML",
            filename="chart.jpg",
            api_kwargs=without_none(_address(origin)),
        )
        try:
            message = await self._api.paced(origin.chat_id, attempt)
            self._file_ids[picture.chart] = message.photo[-1].file_id
        except BadRequest as error:
            if isinstance(photo, str) and says(error, "file"):  # Telegram has forgotten it
                self._file_ids.pop(picture.chart, None)
                await self._send_picture(origin, picture)
            elif says(error, "rights", "photos_forbidden", "media_forbidden"):
                await self.send(origin, picture.as_text)
            else:
                raise


def _address(origin: Origin) -> dict[str, Any]:
    # In a group the reply quotes its question, which may have been deleted by now.
    quote = {"message_id": origin.message_id, "allow_sending_without_reply": True}
    return {
        "chat_id": origin.chat_id,
        "message_thread_id": origin.thread_id,
        "direct_messages_topic_id": origin.direct_topic_id,
        "reply_parameters": quote if origin.in_group and origin.message_id else None,
    }


def _content(screen: Screen, markup: Markup) -> dict[str, Any]:
    command = f"/{screen.prompt.action}{buttons.PROMPT_SEPARATOR}" if screen.prompt else ""
    return {
        "text": command + screen.html(),
        "parse_mode": "HTML",
        "link_preview_options": NO_PREVIEW,
        "reply_markup": markup,
    }
