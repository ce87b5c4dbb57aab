"""The Bot API's methods that show something to a person."""

import io
import re
from itertools import count

from aiohttp import web
from PIL import Image

from tests.fake_telegram.groups import Groups
from tests.fake_telegram.messages import BOT, DIRECT_MESSAGES, Shown
from tests.fake_telegram.rules import Refusal, check_keyboard, check_results, require, shown_text


class Chats:
    def __init__(self):
        self.messages: dict[tuple, Shown] = {}
        self.deleted: set[tuple] = set()
        self.groups = Groups(BOT)
        self.ids = count(1)
        self._file_ids = set()

    def send_message(
        self, chat_id, text, parse_mode=None, reply_markup=None, link_preview_options=None, **place
    ):
        check_keyboard(reply_markup, chat_id == DIRECT_MESSAGES)
        return self._post(chat_id, shown_text(text, parse_mode), reply_markup, None, **place)

    def send_photo(self, chat_id, photo, caption, parse_mode=None, **place):
        if isinstance(photo, web.FileField):
            photo = photo.file.read()
            with Image.open(io.BytesIO(photo), formats=("JPEG", "PNG")) as image:
                require(sum(image.size) <= 10_000, "PHOTO_INVALID")
        elif photo not in self._file_ids:
            raise Refusal("wrong file identifier/HTTP URL specified")
        shown = self._post(chat_id, shown_text(caption, parse_mode, 1024), None, photo, **place)
        self._file_ids.add(f"file{shown.message_id}")
        return shown

    def _post(
        self,
        chat_id,
        text,
        markup,
        photo,
        message_thread_id=None,
        reply_parameters=None,
        direct_messages_topic_id=None,
    ):
        require(bool(direct_messages_topic_id) == (chat_id == DIRECT_MESSAGES), "topic is required")
        self.groups.note_post(chat_id, BOT["id"])
        quote = reply_parameters or {}
        is_gone = (chat_id, quote.get("message_id")) in self.deleted
        require(
            not is_gone or quote.get("allow_sending_without_reply"),
            "message to be replied not found",
        )
        shown = Shown(
            chat_id,
            next(self.ids),
            text,
            markup,
            message_thread_id,
            quote.get("message_id"),
            photo,
            direct_messages_topic_id,
        )
        self.messages[chat_id, shown.message_id] = shown
        return shown

    def edit_message_text(
        self, text, chat_id=None, message_id=None, inline_message_id=None, parse_mode=None,
        reply_markup=None, link_preview_options=None,
    ):  # fmt: skip
        require(
            bool(inline_message_id) != bool(chat_id and message_id),
            "message identifier is not specified",
        )
        require("force_reply" not in (reply_markup or {}), "inline keyboard expected")
        check_keyboard(reply_markup, chat_id == DIRECT_MESSAGES)
        text, shown = (
            shown_text(text, parse_mode),
            self.messages.get((chat_id, message_id or inline_message_id)),
        )
        if shown is None or (chat_id, message_id) in self.deleted:
            raise Refusal("message to edit not found")
        require(shown.photo is None, "there is no text in the message to edit")
        if (text, reply_markup) == (shown.text, shown.markup):
            raise Refusal("message is not modified: specified new message content is the same")
        shown.text, shown.markup = text, reply_markup
        return shown

    def answer_callback_query(self, callback_query_id, text=""):
        require(len(text) <= 200, "MESSAGE_TOO_LONG")
        return True

    def answer_inline_query(
        self,
        inline_query_id,
        results,
        cache_time=300,
        is_personal=False,
        next_offset="",
        button=None,
    ):
        check_results(results, next_offset)
        require(
            not button or re.fullmatch(r"[\w-]{1,64}", button["start_parameter"]),
            "START_PARAM_INVALID",
        )
        return True
