"""The command menus and the descriptions that Telegram shows, in each language."""

import logging
from contextlib import suppress
from functools import partial
from hashlib import blake2b
from typing import NamedTuple

from telegram import Bot, BotCommandScopeAllGroupChats, BotCommandScopeDefault
from telegram.error import TelegramError

from bot.core.commands import MENU
from bot.storage.database import Database, StorageError
from bot.storage.state import StoredValue
from bot.telegram.api import retry
from bot.views import pages
from bot.views.locale import Locale
from engine import ENGLISH, Engine

log = logging.getLogger(__name__)


class _Menus(NamedTuple):
    language: str | None  # None for all that have no menus of their own
    everywhere: list[tuple[str, str]]
    in_groups: list[tuple[str, str]]
    description: str
    short_description: str


async def publish_menus(bot: Bot, engine: Engine, database: Database) -> None:
    """Publish them only if they changed, as doing so at every start can draw a long 429."""
    menus = [_menus(Locale.of(engine, language)) for language in engine.reader.books]
    digest = blake2b(repr(menus).encode(), digest_size=16).hexdigest()
    published = StoredValue(database, f"menus {bot.id}")
    with suppress(StorageError):
        if await published.read() == digest:
            return
    try:
        for each in menus:
            await _publish(bot, each)
    except TelegramError as error:
        log.warning("Could not set the command menus: %s", error.message)
        return
    with suppress(StorageError):
        await published.post(digest)


def _menus(locale: Locale) -> _Menus:
    texts = {action: locale._(description) for action, description in MENU.items()}
    return _Menus(
        None if locale.language == ENGLISH else locale.language,
        [(action.value, text) for action, text in texts.items()],
        [(action.value, text) for action, text in texts.items() if action.command.in_group_menu],
        pages.description(locale),
        pages.short_description(locale),
    )


async def _publish(bot: Bot, menus: _Menus) -> None:
    code = menus.language
    for call in (
        partial(bot.set_my_commands, menus.everywhere, BotCommandScopeDefault(), code),
        partial(bot.set_my_commands, menus.in_groups, BotCommandScopeAllGroupChats(), code),
        partial(bot.set_my_description, menus.description, code),
        partial(bot.set_my_short_description, menus.short_description, code),
    ):
        await retry(call)
