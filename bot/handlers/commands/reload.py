"""/reload: building the operator's data anew, with its progress in one message."""

from collections.abc import AsyncIterator
from typing import TYPE_CHECKING

from bot.handlers.context import Context, Progress, Reply
from bot.views import admin, notices
from bot.views.locale import Locale
from bot.views.screen import Screen
from engine import DataError

if TYPE_CHECKING:
    from bot.own_data.reloads import Reload

PROGRESS_EVERY = 3  # seconds; edits count towards a chat's sending rate


def reply(context: Context) -> Reply:
    assert context.host.reloads
    if started := context.host.reloads.start():
        return Progress(admin.reloading("", context.locale), _follow(started, context.locale))
    return notices.already_reloading(context.locale)


async def _follow(reload: "Reload", locale: Locale) -> AsyncIterator[Screen]:
    import asyncio  # slow to import, and the terminal has no use for it

    shown = ""
    while not (await asyncio.wait([reload.outcome], timeout=PROGRESS_EVERY))[0]:
        if reload.progress[-1] != shown:
            shown = reload.progress[-1]
            yield admin.reloading(shown, locale)
    outcome = reload.outcome.result()
    if isinstance(outcome, DataError):
        yield admin.reload_failed(str(outcome), locale)
    else:
        yield admin.reloaded(*outcome, locale)
