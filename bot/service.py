"""Putting the bot together, running it, and stopping it in time."""

import asyncio
import logging
import os
import signal
import sys
import threading
from contextlib import AsyncExitStack, suppress

from sqlalchemy import URL
from telegram import Bot
from telegram.error import EndPointNotFound, InvalidToken

from bot.chat.admin import Admin
from bot.chat.conversation import Conversation
from bot.chat.easel import Easel
from bot.chat.lookups import Lookups
from bot.chat.menus import publish_menus
from bot.chat.preferences import Choices
from bot.chat.replies import Replies
from bot.logs import start_logging
from bot.own_data.folder import DataFolder
from bot.own_data.holder import EngineHolder
from bot.runtime_tuning import collect_less
from bot.settings import Settings, SettingsError
from bot.stats import Stats
from bot.storage.database import Database
from bot.storage.journal import Journal
from bot.storage.preferences import Preferences
from bot.storage.wanted_version import WantedVersion
from bot.transport.api import Api, persist
from bot.transport.http import AiohttpRequest
from bot.transport.intake import Intake
from bot.transport.pacing import ChatRates, Pacer
from bot.transport.polling import poll, take_over
from bot.transport.webhook import Server

log = logging.getLogger(__name__)

TIME_TO_FINISH = 4  # seconds, for replies under way
TIME_TO_STOP = 8  # hosts kill a process 10 s after SIGTERM


def run_bot(settings: Settings) -> None:
    start_logging(settings.token)
    collect_less()
    if sys.platform == "win32":
        asyncio.run(_until_signal(settings))
    else:
        import uvloop

        uvloop.run(_until_signal(settings))


async def _until_signal(settings: Settings) -> None:
    service = asyncio.create_task(serve(settings, DataFolder.from_environment()))

    def stop() -> None:
        if not service.cancelling():
            log.info("Stopping.")
            deadline = threading.Timer(TIME_TO_STOP, os._exit, [0])
            deadline.daemon = True
            deadline.start()
            service.cancel()

    with suppress(NotImplementedError):  # on Windows, Ctrl-C cancels the task by itself
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop)
    with suppress(asyncio.CancelledError):
        await service


async def serve(settings: Settings, folder: DataFolder, rates: ChatRates = ChatRates()) -> None:  # noqa: B008
    """Runs until it is cancelled."""
    sqlite = URL.create("sqlite", database=str(folder.database))
    database = Database(
        settings.database_url.get_secret_value() if settings.database_url else sqlite
    )
    journal = Journal(database, settings.bot_id, is_alone=not settings.may_have_replicas)
    library = EngineHolder(folder, WantedVersion(database) if settings.may_have_replicas else None)
    http = AiohttpRequest()
    root = settings.telegram_api_url.rstrip("/")
    bot = Bot(settings.token, f"{root}/bot", request=http, get_updates_request=http)
    api = Api(bot, Pacer(settings.messages_per_second, rates))
    preferences, replies, easel, stats = Preferences(database), Replies(api), Easel(), Stats()
    conversation = Conversation(
        api,
        library,
        preferences,
        Lookups(replies, easel),
        Choices(preferences, journal),
        Admin(settings.admin_ids, library, replies, stats),
    )
    intake = Intake(bot, conversation, journal, stats)
    server = Server(settings, intake)

    async with AsyncExitStack() as stack:
        stack.push_async_callback(database.close)
        stack.push_async_callback(http.shutdown)
        stack.callback(easel.close)
        # A host that hands out a port expects an answer there, even from a polling bot.
        if settings.webhook_url or "port" in settings.model_fields_set:
            stack.push_async_callback(server.stop)
            await server.start()
        stack.push_async_callback(intake.drain, TIME_TO_FINISH)
        try:
            await _work(settings, bot, intake, server, library)
        except (InvalidToken, EndPointNotFound):
            raise SettingsError("TELEGRAM_BOT_TOKEN: Telegram does not accept it.") from None
        finally:
            server.is_open = False


async def _work(
    settings: Settings, bot: Bot, intake: Intake, server: Server, library: EngineHolder
) -> None:
    await persist(bot.initialize)
    if not settings.webhook_url:
        await take_over(bot, settings.replace_webhook)
    await intake.resume()
    server.is_open = True
    log.info(
        "@%s is answering, from data version %s.", bot.username, library.engine.about["version"]
    )
    try:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(server.register(bot) if settings.webhook_url else poll(bot, intake))
            tasks.create_task(intake.keep_renewing())
            tasks.create_task(intake.keep_finishing())
            tasks.create_task(library.keep_current())
            tasks.create_task(publish_menus(bot, library.engine))
    except ExceptionGroup as faults:
        raise faults.exceptions[0] from None
