"""Fetching updates by long polling."""

import asyncio
import logging
from functools import partial
from typing import Any

from telegram import Bot
from telegram.error import BadRequest, Conflict

from bot.chat.updates import KINDS
from bot.settings import SettingsError
from bot.transport.api import persist
from bot.transport.intake import Intake

log = logging.getLogger(__name__)

LONG_POLL = 25  # seconds
AFTER_CONFLICT = 5


async def take_over(bot: Bot, replace_webhook: bool) -> None:
    if not (await persist(bot.get_webhook_info)).url:
        return
    if not replace_webhook:
        raise SettingsError(
            "Telegram holds a webhook for this token, so the bot is probably running elsewhere, "
            "and polling would cut it off. Use another token, or set REPLACE_WEBHOOK=1."
        )
    await persist(bot.delete_webhook)


async def poll(bot: Bot, intake: Intake) -> None:
    """Asking for the next offset acknowledges the last batch, so `accept` comes first."""
    offset = 0
    while True:
        await intake.wait_for_room()
        try:
            updates = await persist(partial(_fetch, bot, offset))
        except (Conflict, BadRequest) as error:
            log.error(_explain(error))
            await asyncio.sleep(AFTER_CONFLICT)
            continue
        await intake.accept(updates)
        ids = (update.get("update_id") for update in updates if isinstance(update, dict))
        offset = max((number + 1 for number in ids if isinstance(number, int)), default=offset)


async def _fetch(bot: Bot, offset: int) -> list[Any]:
    """As plain JSON: the library's own method fails the whole batch for one bad update."""
    parameters = {"offset": offset, "timeout": LONG_POLL, "allowed_updates": KINDS}
    updates: list[Any] = await bot.do_api_request(
        "getUpdates", parameters, read_timeout=LONG_POLL + 10
    )
    return updates


def _explain(error: Conflict | BadRequest) -> str:
    if isinstance(error, BadRequest):
        return f"Telegram refuses to hand out updates: {error.message}"
    if "webhook" in error.message.lower():
        return "Telegram answered 409: a webhook was set for this token, and gets the updates now."
    return (
        "Telegram answered 409: another copy of this bot is polling with the same token. "
        "Stop one of them, or give each its own token."
    )
