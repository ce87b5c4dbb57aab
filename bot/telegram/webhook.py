"""The HTTP server: Telegram's webhook and the health route."""

import asyncio
import hmac
import json
import random
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from urllib.parse import unquote, urlsplit

import msgspec
from aiohttp import web
from telegram import Bot
from telegram.error import BadRequest, Conflict

from bot.settings import DEFAULT_PORT, Settings, SettingsError
from bot.telegram.api import retry
from bot.telegram.intake import Intake
from bot.telegram.payloads import KINDS

MAX_BODY = 1024 * 1024
# Telegram sends a chat's next update once this one is acknowledged. Holding on a little keeps
# another replica from overtaking.
REPLICA_LINGER = 2.0  # seconds, like the next two
AFTER_CONFLICT = 1
BODY_PATIENCE = 10
CONNECTIONS = 100  # the most that Telegram allows


class Server:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._secret = settings.secret.encode()
        self._intake: Intake | None = None
        self._linger = REPLICA_LINGER if settings.may_have_replicas else 0
        application = web.Application(client_max_size=MAX_BODY)
        application.router.add_get("/health", self._health)
        if settings.webhook_url:
            path = unquote(urlsplit(settings.webhook_url).path) or "/"
            application.router.add_post(path, self._receive)
        self._runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.5)

    async def start(self) -> None:
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, "0.0.0.0", self._settings.port or DEFAULT_PORT).start()
        except OSError as error:
            raise SettingsError(f"PORT: cannot listen on it ({error.strerror}).") from None

    async def stop(self) -> None:
        await self._runner.cleanup()

    @contextmanager
    def handing_to(self, intake: Intake) -> Iterator[None]:
        """Before and after, Telegram is told to send its updates again."""
        self._intake = intake
        try:
            yield
        finally:
            self._intake = None

    async def register(self, bot: Bot) -> None:
        attempt = partial(
            bot.set_webhook,
            self._settings.webhook_url or "",
            max_connections=CONNECTIONS,
            allowed_updates=KINDS,
            secret_token=self._settings.secret,
        )
        while True:
            try:
                await retry(attempt)
                return
            except Conflict:  # another replica is starting too
                await asyncio.sleep(AFTER_CONFLICT * random.uniform(1, 2))
            except BadRequest as error:
                raise SettingsError(f"WEBHOOK_URL: Telegram refused it: {error.message}") from None

    async def _health(self, _: web.Request) -> web.Response:
        return web.Response(text="ok")

    async def _receive(self, request: web.Request) -> web.Response:
        secret = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not hmac.compare_digest(secret.encode(errors="replace"), self._secret):
            return web.Response(status=403)
        if (request.content_length or 0) > MAX_BODY:
            return web.Response(status=413)
        try:
            update = json.loads(await _body(request))
        except (ValueError, RecursionError, TimeoutError):
            return web.Response(status=400)
        if not isinstance(update, dict) or not isinstance(update.get("update_id"), int):
            return web.Response(status=400)
        if not (intake := self._intake) or intake.dispatcher.is_full:
            return web.Response(status=503)  # Telegram sends it again
        try:
            call = await intake.accept_one(update, self._linger)
        except SettingsError as fault:
            intake.dispatcher.stop_for(fault)
            return web.Response(status=503)
        return web.json_response(body=msgspec.json.encode(call)) if call else web.Response()


async def _body(request: web.Request) -> bytes:
    if request.content.is_eof():  # it came with its headers
        return await request.read()
    async with asyncio.timeout(BODY_PATIENCE):
        return await request.read()
