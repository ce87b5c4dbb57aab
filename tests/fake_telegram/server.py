import asyncio
import inspect
import json
import re
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, islice
from urllib.parse import urlsplit

from aiohttp import ClientSession, web

from tests.fake_telegram.chats import Chats
from tests.fake_telegram.messages import BOT, Shown, as_message
from tests.fake_telegram.rules import (
    Refusal,
    Violation,
    require,
)

TOKEN = "4242:not-a-real-token-0123456789"
SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
_JSON = {"reply_markup", "reply_parameters", "link_preview_options", "results", "button", "scope",
         "commands", "allowed_updates", "chat_id", "message_id", "message_thread_id", "offset",
         "timeout", "cache_time", "is_personal", "max_connections", "user_id",
         "direct_messages_topic_id"}  # fmt: skip


@dataclass
class Call:
    method: str
    parameters: dict
    at: float = field(default_factory=time.monotonic)
    shown: Shown | None = None


class FakeTelegram(Chats):
    def __init__(self):
        super().__init__()
        self.calls: list[Call] = []  # those that succeeded
        self.violations: list[str] = []
        self.updates = deque()
        self.webhook = {"url": ""}
        self.latency = 0
        self.token = TOKEN
        self.interfere = None  # async (request, method, parameters); may raise a Refusal
        self._update_ids = count(1)
        self._faults = []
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
