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
WHILE_READING = 0.1  # between two polls
CROWDED = 50  # updates; Telegram hands out only the first hundred that are not acknowledged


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
    """Asking for the next offset acknowledges what came before it, so accepting comes first.

    The offset stays at an update that is still being read, and the later ones are taken all the
    same. Only when they pile up does it move on, since they would soon hide other chats' updates.
    """
    offset = 0
    taken: set[int] = set()  # of the updates from the offset on
    unread: dict[int, asyncio.Task[None]] = {}
    while True:
        await intake.dispatcher.wait_for_room()
        parameters = {"offset": offset, "timeout": LONG_POLL, "allowed_updates": KINDS}
        try:
            updates = await retry(partial(api.post, "getUpdates", parameters))
        except (Conflict, BadRequest) as error:
            log.error(_explain(error))
            await asyncio.sleep(AFTER_CONFLICT)
            continue
        by_id = {each["update_id"]: each for each in updates if _has_id(each)}
        unread |= await intake.accept_batch(
            {n: each for n, each in by_id.items() if n not in taken}
        )
        if len(updates) >= CROWDED:
            unread.clear()
        elif unread:
            await asyncio.wait(unread.values(), timeout=WHILE_READING)
        for number in [number for number, task in unread.items() if task.done()]:
            unread.pop(number).result()
        offset = min(unread, default=max(by_id, default=offset - 1) + 1)
        taken = {number for number in by_id if number >= offset}


def _has_id(update: object) -> bool:
    return isinstance(update, dict) and isinstance(update.get("update_id"), int)


def _explain(error: Conflict | BadRequest) -> str:
    if isinstance(error, BadRequest):
        return f"Telegram refuses to hand out updates: {error.message}"
    if "webhook" in error.message.lower():
        return "Telegram answered 409: a webhook was set for this token, and gets the updates now."
    return (
        "Telegram answered 409: another copy of this bot is polling with the same token. "
        "Stop one of them, or give each its own token."
    )
