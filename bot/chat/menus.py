"""The command menus that Telegram shows, in each language."""

import logging
from functools import partial

from telegram import Bot, BotCommandScopeAllGroupChats, BotCommandScopeDefault
from telegram.error import TelegramError

from bot.transport.api import persist
from bot.views.locale import Locale
from bot.views.pages import menu
from engine.engine import Engine
from engine.knowledge.catalogue import ENGLISH

log = logging.getLogger(__name__)

IN_GROUPS = ("pair", "why", "surprise", "swap", "chart", "diet", "help")


async def publish_menus(bot: Bot, engine: Engine) -> None:
    menus = {language: menu(Locale(engine, language)) for language in engine.reader.books}
    try:
        for language, commands in menus.items():
            for scope, names in (
                (BotCommandScopeDefault(), commands),
                (BotCommandScopeAllGroupChats(), IN_GROUPS),
            ):
                listed = [(name, commands[name]) for name in names]
                code = None if language == ENGLISH else language
                await persist(partial(bot.set_my_commands, listed, scope, code))
    except TelegramError as error:
        log.warning("Could not set the command menus: %s", error.message)
