"""Putting a screen in front of the person: as a new message, an edit or a photo."""

from contextlib import suppress
from typing import Any

from telegram import InputFile
from telegram.error import BadRequest

from bot.chat.jobs import Origin
from bot.chat.packing import pack
from bot.storage.preferences import NOBODY
from bot.transport.api import Api
from bot.views.screen import Screen
from engine.engine import Engine

NO_PREVIEW = {"is_disabled": True}


def markup(screen: Screen, engine: Engine, asker: str) -> dict[str, Any]:
    rows = [
        [{"text": label, "callback_data": pack(request, engine) + asker} for label, request in row]
        for row in screen.buttons
    ]
    return {"inline_keyboard": rows}


class Replies:
    def __init__(self, api: Api) -> None:
        self._api = api

    async def show(
        self, origin: Origin, screen: Screen, engine: Engine, asker: str = NOBODY
    ) -> None:
        """A tap edits its message. If that message is gone, the reply comes as a new one."""
        buttons = markup(screen, engine, asker) if screen.buttons else None
        if origin.callback_id and await self.edit(origin, origin.message_id, screen, buttons):
            return
        if origin.chat_id:
            await self.send(origin, screen, buttons)

    async def send(
        self, origin: Origin, screen: Screen, buttons: dict[str, Any] | None = None
    ) -> int:
        message = await self._api.call(
            "sendMessage", **_address(origin), **_content(screen, buttons)
        )
        return int(message["message_id"])

    async def edit(
        self,
        origin: Origin,
        message_id: int | None,
        screen: Screen,
        buttons: dict[str, Any] | None = None,
    ) -> bool:
        """Whether the message now shows the screen."""
        try:
            await self._api.call(
                "editMessageText",
                chat_id=origin.chat_id,
                message_id=message_id,
                inline_message_id=origin.inline_message_id,
                **_content(screen, buttons),
            )
        except BadRequest as error:
            if says(error, "not modified"):  # a double tap
                return True
            if says(error, "to edit", "can't be edited", "message_id_invalid"):
                return False
            raise
        return True

    async def photo(self, origin: Origin, picture: bytes | str, caption: Screen) -> str:
        """Takes a PNG or a file id, and returns the file id."""
        message = await self._api.call(
            "sendPhoto",
            **_address(origin),
            photo=picture if isinstance(picture, str) else InputFile(picture, "chart.png"),
            caption=caption.html(limit=1024),
            parse_mode="HTML",
        )
        return str(message["photo"][-1]["file_id"])

    async def toast(self, origin: Origin, text: str | None = None) -> None:
        with suppress(BadRequest):  # too old by now
            await self._api.call(
                "answerCallbackQuery", callback_query_id=origin.callback_id, text=text
            )


def says(error: BadRequest, *phrases: str) -> bool:
    return any(phrase in error.message.lower() for phrase in phrases)


def _address(origin: Origin) -> dict[str, Any]:
    # In a group the reply quotes its question, which may have been deleted by now.
    quote = {"message_id": origin.message_id, "allow_sending_without_reply": True}
    return {
        "chat_id": origin.chat_id,
        "message_thread_id": origin.thread_id,
        "direct_messages_topic_id": origin.direct_topic_id,
        "reply_parameters": quote if origin.in_group else None,
    }


def _content(screen: Screen, buttons: dict[str, Any] | None) -> dict[str, Any]:
    return {
        "text": screen.html(),
        "parse_mode": "HTML",
        "link_preview_options": NO_PREVIEW,
        "reply_markup": buttons,
    }
