"""The HTTP server: Telegram's webhook and the health route."""

import asyncio
import hmac
from urllib.parse import unquote, urlsplit

from aiohttp import web
from telegram import Bot
from telegram.error import BadRequest

from bot.chat.updates import KINDS
from bot.settings import Settings, SettingsError
from bot.transport.api import persist
from bot.transport.intake import Intake

MAX_BODY = 1024 * 1024
# Telegram sends a chat's next update once this one is acknowledged. Holding on a little keeps
# another replica from overtaking.
REPLICA_LINGER = 2.0


class Server:
    def __init__(self, settings: Settings, intake: Intake) -> None:
        self._settings = settings
        self._secret = settings.secret.encode()
        self._intake = intake
        self._linger = REPLICA_LINGER if settings.may_have_replicas else 0
        self.is_open = False
        application = web.Application(client_max_size=MAX_BODY)
        application.router.add_get("/health", self._health)
        if settings.webhook_url:
            path = unquote(urlsplit(settings.webhook_url).path) or "/"
            application.router.add_post(path, self._receive)
        self._runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.5)

    async def start(self) -> None:
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, "0.0.0.0", self._settings.port).start()
        except OSError as error:
            raise SettingsError(f"PORT: cannot listen on it ({error.strerror}).") from None

    async def stop(self) -> None:
        await self._runner.cleanup()

    async def register(self, bot: Bot) -> None:
        url, secret = self._settings.webhook_url or "", self._settings.secret
        try:
            await persist(
                lambda: bot.set_webhook(
                    url, max_connections=100, allowed_updates=KINDS, secret_token=secret
                )
            )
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
            async with asyncio.timeout(10):
                update = await request.json()
        except (ValueError, LookupError, RecursionError, TimeoutError):
            return web.Response(status=400)
        if not isinstance(update, dict) or not isinstance(update.get("update_id"), int):
            return web.Response(status=400)
        if not self.is_open or self._intake.is_full:
            return web.Response(status=503)  # Telegram sends it again
        await self._intake.accept([update], self._linger)
        return web.Response()
