"""Putting the bot together, running it, and stopping it in time."""

import asyncio
import logging
import os
import signal
import sys
import threading
from collections.abc import Coroutine
from contextlib import AsyncExitStack, suppress
from typing import Any

from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.journal import Journal
from bot.dispatch.readers import Readers
from bot.handlers.context import Host
from bot.logs import start_logging
from bot.own_data.folder import DataFolder
from bot.own_data.holder import EngineHolder
from bot.own_data.reloads import Reloads
from bot.runtime_tuning import collect_less, switch_threads_often
from bot.settings import Settings
from bot.stats import Stats
from bot.storage.database import Database
from bot.storage.location import database_url
from bot.storage.memos import Memos
from bot.storage.wanted_version import WantedVersion
from bot.telegram.api import Api, retry
from bot.telegram.inline import InlineMode
from bot.telegram.intake import Intake
from bot.telegram.menus import publish_menus
from bot.telegram.pacing import ChatRates, Pacer
from bot.telegram.polling import poll, take_over
from bot.telegram.responder import Responder
from bot.telegram.webhook import Server

log = logging.getLogger(__name__)

TIME_TO_FINISH = 4  # seconds, for replies under way
TIME_TO_STOP = 8  # hosts kill a process 10 s after SIGTERM


def run_bot(settings: Settings) -> None:
    start_logging(settings.token)
    collect_less()
    switch_threads_often()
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
    database = Database(database_url(settings, folder.database))
    holder = EngineHolder(folder, WantedVersion(database) if settings.may_have_replicas else None)
    api = Api(settings.token, settings.telegram_api_url, Pacer(settings.messages_per_second, rates))
    server = Server(settings)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(database.close)
        stack.push_async_callback(api.close)
        # A host that hands out a port expects an answer there, even from a polling bot.
        if settings.webhook_url or settings.port:
            stack.push_async_callback(server.stop)
            await server.start()
        await retry(api.bot.initialize)
        if not settings.webhook_url:
            await take_over(api.bot, settings.replace_webhook)

        reloads = Reloads(holder)
        host = Host(api.bot.username, Stats(), reloads)
        journal = Journal(database, settings.bot_id, is_alone=not settings.may_have_replicas)
        readers = Readers()
        stack.callback(readers.close)
        memos = Memos(database)
        responder = Responder(
            api, holder, database, journal, host, settings.admin_ids, readers, memos
        )
        dispatcher = Dispatcher(responder, journal, host.stats)
        inline = InlineMode(holder, memos, journal.recall, host, readers)
        intake = Intake(api, dispatcher, inline, host.stats)
        stack.push_async_callback(reloads.stop)
        stack.push_async_callback(responder.close)
        stack.push_async_callback(dispatcher.drain, TIME_TO_FINISH)

        await dispatcher.resume()
        stack.enter_context(server.handing_to(intake))
        version = holder.engine.about["version"]
        log.info("@%s is answering, from data version %s.", host.username, version)
        await _until_one_fails(
            server.register(api.bot) if settings.webhook_url else poll(api, intake),
            dispatcher.keep_renewing(),
            dispatcher.keep_finishing(),
            dispatcher.raise_fault(),
            holder.keep_current(),
            publish_menus(api.bot, holder.engine, database),
        )


async def _until_one_fails(*work: Coroutine[Any, Any, None]) -> None:
    try:
        async with asyncio.TaskGroup() as tasks:
            for each in work:
                tasks.create_task(each)
    except ExceptionGroup as faults:
        raise faults.exceptions[0] from None
