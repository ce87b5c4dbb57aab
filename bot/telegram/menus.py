"""The command menus and the descriptions that Telegram shows, in each language."""

import logging
from functools import partial

from telegram import Bot, BotCommandScopeAllGroupChats, BotCommandScopeDefault
from telegram.error import TelegramError

from bot.core.commands import MENU
from bot.telegram.api import retry
from bot.views import pages
from bot.views.locale import Locale
from engine import ENGLISH, Engine

log = logging.getLogger(__name__)


async def publish_menus(bot: Bot, engine: Engine) -> None:
    try:
        for language in engine.reader.books:
            await _publish(bot, Locale.of(engine, language))
    except TelegramError as error:
        log.warning("Could not set the command menus: %s", error.message)


async def _publish(bot: Bot, locale: Locale) -> None:
    code = None if locale.language == ENGLISH else locale.language
    everywhere = [(name, locale._(description)) for name, description in MENU.items()]
    in_groups = [(name, text) for name, text in everywhere if name.command.in_group_menu]
    for call in (
        partial(bot.set_my_commands, everywhere, BotCommandScopeDefault(), code),
        partial(bot.set_my_commands, in_groups, BotCommandScopeAllGroupChats(), code),
        partial(bot.set_my_description, pages.description(locale), code),
        partial(bot.set_my_short_description, pages.short_description(locale), code),
    ):
        await retry(call)
