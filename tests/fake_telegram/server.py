import asyncio
import inspect
import json
import re
import struct
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, islice
from urllib.parse import urlsplit

from aiohttp import ClientSession, web

from tests.fake_telegram.groups import Groups
from tests.fake_telegram.rules import (
    Refusal,
    Violation,
    check_keyboard,
    check_results,
    require,
    shown_text,
)

TOKEN = "4242:not-a-real-token-0123456789"
BOT = {"id": 4242, "is_bot": True, "first_name": "foodpair", "username": "FoodpairTestBot"}
SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
DIRECT_MESSAGES = -2_002_147_483_700  # the chat of a channel's direct messages
_JSON = {"reply_markup", "reply_parameters", "link_preview_options", "results", "button", "scope",
         "commands", "allowed_updates", "chat_id", "message_id", "message_thread_id", "offset",
         "timeout", "cache_time", "is_personal", "max_connections", "user_id",
         "direct_messages_topic_id"}  # fmt: skip


@dataclass
class Shown:
    """A message from the bot, as it now stands in its chat."""

    chat_id: int | None
    message_id: int | str
    text: str
    markup: dict | None = None
    thread_id: int | None = None
    reply_to: int | None = None
    photo: bytes | str | None = None
    direct_topic_id: int | None = None

    @property
    def buttons(self):
        """Each label with its callback data, or with the whole button if it is of another kind."""
        rows = (self.markup or {}).get("inline_keyboard", [])
        return {
            button["text"]: button.get("callback_data", button) for row in rows for button in row
        }

    @property
    def names(self):
        """The entries of a list, in lower case."""
        return [name.lower() for name in re.findall(r"(?m)^\d+\. (.+?)(?:: | [–—] )", self.text)]


@dataclass
class Call:
    method: str
    parameters: dict
    at: float = field(default_factory=time.monotonic)
    shown: Shown | None = None


class FakeTelegram:
    def __init__(self):
        self.calls: list[Call] = []  # those that succeeded
        self.violations: list[str] = []
        self.messages: dict[tuple, Shown] = {}
        self.deleted: set[tuple] = set()
        self.updates = deque()
        self.webhook = {"url": ""}
        self.latency = 0
        self.token = TOKEN
        self.groups = Groups(BOT)
        self.interfere = None  # async (request, method, parameters); may raise a Refusal
        self.ids = count(1)
        self._update_ids = count(1)
        self._faults = []
        self._file_ids = set()
        self._changed = asyncio.Condition()
        self._has_updates = asyncio.Event()

    async def start(self, port=0):
        application = web.Application(client_max_size=11 * 2**20)
        application.router.add_post("/bot{token}/{method}", self.serve)
        self._runner = web.AppRunner(
            application, access_log=None, shutdown_timeout=0.05, handler_cancellation=True
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", port, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    async def stop(self):
        await self._runner.cleanup()

    def numbered(self, update):
        return {"update_id": next(self._update_ids), **update}

    def push(self, update):
        if self.groups.delivers(update):
            self.updates.append(self.numbered(update))
            self._has_updates.set()

    async def post(self, port, secret=None, **body):
        """To the webhook of the bot that listens on this port. Returns the response's status."""
        url = f"http://127.0.0.1:{port}{urlsplit(self.webhook['url']).path}"
        headers = {SECRET_HEADER: self.webhook["secret"] if secret is None else secret}
        async with ClientSession() as http, http.post(url, headers=headers, **body) as response:
            if response.ok:
                await self.take_response(await response.read())
            return response.status

    def hold(self, chat_id, seconds=100):
        """Answers the next message for this chat with a 429. The event tells when it has."""
        held, earlier = asyncio.Event(), self.interfere

        async def limit_once(request, method, parameters):
            if method == "sendMessage" and parameters["chat_id"] == chat_id and not held.is_set():
                held.set()
                raise Refusal("Too Many Requests", 429, retry_after=seconds)
            if earlier:
                await earlier(request, method, parameters)

        self.interfere = limit_once
        return held

    def sent_to(self, person):
        return [c.shown for c in self.made("sendMessage") if c.shown.chat_id == person.chat_id]

    async def take_response(self, body):
        """Carries out the call in a webhook's response, whose result the bot never learns."""
        if body:
            parameters = json.loads(body)
            try:
                await self._carry_out(parameters.pop("method"), parameters)
            except Violation as violation:
                self.violations.append(f"in a response: {violation}")

    def refuse(self, method, refusal, times=1):
        self._faults += [(method, refusal)] * times

    def made(self, method):
        return [call for call in self.calls if call.method == method]

    async def until(self, wanted, since=0, patience=30):
        """The first successful call from number `since` on for which `wanted` holds."""
        async with asyncio.timeout(patience), self._changed:
            return await self._changed.wait_for(
                lambda: next(filter(wanted, self.calls[since:]), None)
            )

    async def record(self, call):
        self.calls.append(call)
        async with self._changed:
            self._changed.notify_all()

    async def serve(self, request):
        method = request.match_info["method"]
        if request.content_type == "application/json":
            parameters = await request.json()
        else:
            form = await request.post()
            parameters = {name: json.loads(v) if name in _JSON else v for name, v in form.items()}
        try:
            if request.match_info["token"] != self.token:
                raise Refusal("Unauthorized", 401)
            if self.interfere:
                await self.interfere(request, method, parameters)
            if fault := next((fault for fault in self._faults if fault[0] == method), None):
                self._faults.remove(fault)
                raise fault[1]
            result = await self._carry_out(method, parameters)
        except Refusal as refusal:
            if isinstance(refusal, Violation):
                self.violations.append(f"{method}: {refusal}")
            return web.json_response(refusal.body, status=refusal.body["error_code"])
        if self.latency:
            await asyncio.sleep(self.latency)
        return web.json_response({"ok": True, "result": result})

    async def _carry_out(self, method, parameters):
        handler = getattr(self, re.sub("([A-Z])", r"_\1", method).lower(), None)
        require(handler, "method not found")
        try:
            result = handler(**parameters)
        except TypeError as error:  # a parameter that is missing, or that Telegram has not
            raise Violation(str(error)) from error
        if inspect.isawaitable(result):
            return await result
        shown = result if isinstance(result, Shown) else None
        await self.record(Call(method, parameters, shown=shown))
        return as_message(shown) if shown and shown.chat_id else bool(shown) or result

    def get_me(self):
        return BOT

    async def get_updates(self, offset=0, timeout=0, allowed_updates=None):  # noqa: ASYNC109
        if self.webhook["url"]:
            raise Refusal("can't use getUpdates method while webhook is active", 409)
        await self.record(
            Call("getUpdates", {"offset": offset, "allowed_updates": allowed_updates})
        )
        while self.updates and self.updates[0]["update_id"] < offset:
            self.updates.popleft()
        if not self.updates:
            self._has_updates.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._has_updates.wait(), timeout)
        return list(islice(self.updates, 100))

    def get_webhook_info(self):
        return {
            "url": self.webhook["url"],
            "has_custom_certificate": False,
            "pending_update_count": 0,
        }

    def set_webhook(self, url, secret_token="", max_connections=40, allowed_updates=None):
        require(
            re.fullmatch(r"[\w-]{0,256}", secret_token, re.ASCII), "secret token is not allowed"
        )
        self.webhook = {"url": url, "secret": secret_token, "connections": max_connections}
        return True

    def delete_webhook(self, drop_pending_updates=None):
        self.webhook = {"url": ""}
        return True

    def set_my_commands(self, commands, scope=None, language_code=None):
        for command in commands:
            require(re.fullmatch("[a-z0-9_]{1,32}", command["command"]), "BOT_COMMAND_INVALID")
            require(1 <= len(command["description"]) <= 256, "BOT_COMMAND_DESCRIPTION_INVALID")
        return True

    def set_my_description(self, description, language_code=None):
        require(len(description) <= 512, "BOT_DESCRIPTION_INVALID")
        return True

    def set_my_short_description(self, short_description, language_code=None):
        require(len(short_description) <= 120, "BOT_SHARETEXT_INVALID")
        return True

    def get_chat_member(self, chat_id, user_id):
        user = {"id": user_id, "is_bot": False, "first_name": "Cook"}
        return {"status": self.groups.status(chat_id, user_id), "user": user}

    def send_message(
        self, chat_id, text, parse_mode=None, reply_markup=None, link_preview_options=None, **place
    ):
        check_keyboard(reply_markup)
        return self._post(chat_id, shown_text(text, parse_mode), reply_markup, None, **place)

    def send_photo(self, chat_id, photo, caption, parse_mode=None, **place):
        if isinstance(photo, web.FileField):
            photo = photo.file.read()
            width, height = struct.unpack(">II", photo[16:24])
            require(photo.startswith(b"\x89PNG") and width + height <= 10_000, "PHOTO_INVALID")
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
        check_keyboard(reply_markup)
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


def as_chat(chat_id):
    chat = {"id": chat_id, "type": "private" if chat_id > 0 else "supergroup"}
    return chat | {"is_direct_messages": True} if chat_id == DIRECT_MESSAGES else chat


def as_message(shown):
    message = {
        "message_id": shown.message_id,
        "date": 1,
        "chat": as_chat(shown.chat_id),
        "from": BOT,
    }
    if shown.thread_id:
        message |= {"message_thread_id": shown.thread_id, "is_topic_message": True}
    if shown.direct_topic_id:
        message["direct_messages_topic"] = {"topic_id": shown.direct_topic_id}
    if shown.buttons:  # a ForceReply is not handed back
        message["reply_markup"] = shown.markup
    if shown.photo is None:
        return message | {"text": shown.text}
    size = {"file_id": f"file{shown.message_id}", "file_unique_id": "u", "width": 1, "height": 1}
    return message | {"photo": [size], "caption": shown.text}
