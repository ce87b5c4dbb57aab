"""A screen's buttons as Telegram takes them, and back.

A button's data is a mark, a packed request and the alias of whoever asked.
"""

from contextlib import suppress
from typing import Any, NamedTuple, assert_never

from msgspec import Struct
from telegram import Bot

from bot.core.encoding import Encoding
from bot.core.request import Request
from bot.core.saved import ALIAS_LENGTH
from bot.storage.database import StorageError
from bot.storage.memos import Memos
from bot.telegram.payloads import Message
from bot.telegram.refused_buttons import is_good_address
from bot.views.screen import (
    LONGEST_COPY,
    AnyButton,
    Button,
    CopyButton,
    LinkButton,
    Screen,
    ShareButton,
)
from engine import Engine

SAME = "="  # its action and query are those of the message that it stands under
OTHER = ">"
PROMPT_SEPARATOR = " · "
LONGEST_PLACEHOLDER = 64


class _Callback(Struct):
    text: str
    callback_data: str


_Drawn = _Callback | dict[str, Any]


class Keyboard(NamedTuple):
    """The same for anyone who asks."""

    rows: list[list[_Drawn]]
    to_store: dict[str, str]  # the requests that were too big to pack, by their keys

    def for_asker(self, alias: str) -> dict[str, Any]:
        rows = [
            [
                _Callback(button.text, button.callback_data + alias)
                if isinstance(button, _Callback)
                else button
                for button in row
            ]
            for row in self.rows
        ]
        return {"inline_keyboard": rows}


def keyboard(
    screen: Screen, shown: Request | None, engine: Engine, *, may_share: bool = True
) -> Keyboard:
    """Draw the buttons, but for those that Telegram is known to refuse."""
    encoding, to_store = Encoding.of(engine), {}

    def data(request: Request) -> str:
        packed = encoding.pack(request)
        if packed.to_store:
            to_store[packed.data] = packed.to_store
        is_same = shown and (request.action, request.query) == (shown.action, shown.query)
        return (SAME if is_same else OTHER) + packed.data

    def drawn(button: AnyButton) -> _Drawn:
        match button:
            case Button():
                return _Callback(button.label, data(button.request))
            case LinkButton():
                return {"text": button.label, "url": button.url}
            case ShareButton():
                return {"text": button.label, "switch_inline_query": button.query}
            case CopyButton():
                return {"text": button.label, "copy_text": {"text": button.text[:LONGEST_COPY]}}
            case _:
                assert_never(button)

    def is_taken(button: AnyButton) -> bool:
        if isinstance(button, LinkButton):
            return is_good_address(button.url)
        return may_share or not isinstance(button, ShareButton)

    rows = ([drawn(button) for button in row if is_taken(button)] for row in screen.buttons)
    return Keyboard([row for row in rows if row], to_store)


async def store(requests: dict[str, str], sender: int | None, memos: Memos) -> None:
    """With the database away, the reply still goes, and these buttons say "please ask again"."""
    if requests:
        with suppress(StorageError):
            await memos.keep_buttons(requests, sender)


def force_reply(placeholder: str) -> dict[str, Any]:
    shortened = placeholder[:LONGEST_PLACEHOLDER]
    return {"force_reply": True, "selective": True, "input_field_placeholder": shortened}


def split_data(data: str) -> tuple[str, str] | None:
    """The packed request and the alias, or None if this release cannot have made the button."""
    packed, alias = data[1:-ALIAS_LENGTH], data[-ALIAS_LENGTH:]
    is_ours = data.startswith((SAME, OTHER)) and packed and data.isascii() and data.isprintable()
    return (packed, alias) if is_ours else None


def behind(message: Message | None, bot: Bot) -> str:
    """A packed request with the action and the query that one of the bot's messages shows."""
    if not message or not message.reply_markup:
        return ""
    if not any(user and user.id == bot.id for user in (message.sender, message.via_bot)):
        return ""
    for row in message.reply_markup.inline_keyboard:
        for button in row:
            if button.callback_data.startswith(SAME) and (
                parts := split_data(button.callback_data)
            ):
                return parts[0]
    return ""
