"""Fetching updates by long polling."""

import asyncio
import logging
from functools import partial

from telegram import Bot
from telegram.error import BadRequest, Conflict

from bot.settings import SettingsError
from bot.telegram.api import Api, retry
from bot.telegram.intake import Intake
from bot.telegram.payloads import KINDS

log = logging.getLogger(__name__)

LONG_POLL = 25  # seconds
AFTER_CONFLICT = 5


async def take_over(bot: Bot, replace_webhook: bool) -> None:
    if not (await retry(bot.get_webhook_info)).url:
        return
    if not replace_webhook:
        raise SettingsError(
            "Telegram holds a webhook for this token, so the bot is probably running elsewhere, "
            "and polling would cut it off. Use another token, or set REPLACE_WEBHOOK=1."
        )
    await retry(bot.delete_webhook)


async def poll(api: Api, intake: Intake) -> None:
    """Asking for the next offset acknowledges the last batch, so accepting comes first."""
    offset = 0
    while True:
        await intake.dispatcher.wait_for_room()
        parameters = {"offset": offset, "timeout": LONG_POLL, "allowed_updates": KINDS}
        try:
            updates = await retry(partial(api.post, "getUpdates", parameters))
        except (Conflict, BadRequest) as error:
            log.error(_explain(error))
            await asyncio.sleep(AFTER_CONFLICT)
            continue
        await intake.accept_batch(updates)
        ids = (update.get("update_id") for update in updates if isinstance(update, dict))
        offset = max((number + 1 for number in ids if isinstance(number, int)), default=offset)


def _explain(error: Conflict | BadRequest) -> str:
    if isinstance(error, BadRequest):
        return f"Telegram refuses to hand out updates: {error.message}"
    if "webhook" in error.message.lower():
        return "Telegram answered 409: a webhook was set for this token, and gets the updates now."
    return (
        "Telegram answered 409: another copy of this bot is polling with the same token. "
        "Stop one of them, or give each its own token."
    )
