"""Where raw updates come in, by polling or by webhook."""

import asyncio
import logging
import time
from functools import partial
from typing import Any

import msgspec
from telegram.error import TelegramError

from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.jobs import Arrival, Origin
from bot.settings import SettingsError
from bot.stats import Stats
from bot.telegram.api import Api, says
from bot.telegram.inline import InlineMode
from bot.telegram.payloads import ATTACHMENTS, InlineQuery, Update
from bot.telegram.refused_buttons import call_sparing_buttons
from bot.telegram.updates import to_arrival

log = logging.getLogger(__name__)

ANSWER_INLINE = "answerInlineQuery"


class Intake:
    def __init__(self, api: Api, dispatcher: Dispatcher, inline: InlineMode, stats: Stats) -> None:
        self.dispatcher = dispatcher
        self._api = api
        self._inline = inline
        self._stats = stats

    async def accept_batch(self, updates: dict[int, Any]) -> dict[int, asyncio.Task[None]]:
        """Return once the updates, given by their ids, may be acknowledged.

        Those that take long to read are excepted: for each, by its id, a task ends then.
        """
        parsed = {number: self._parse(update) for number, update in updates.items()}
        arrivals = {number: each for number, each in parsed.items() if isinstance(each, Arrival)}
        later = await self.dispatcher.accept(list(arrivals.values())) if arrivals else {}
        for (
            query
        ) in parsed.values():  # last, so that they follow any change of settings in the batch
            if isinstance(query, InlineQuery):
                origin = Origin(query.sender.id)
                self.dispatcher.run_unstored(origin, partial(self._send_inline_answer, query))
        return {number: later[each.key] for number, each in arrivals.items() if each.key in later}

    async def accept_one(self, update: Any, linger: float) -> dict[str, Any] | None:
        """Returns, once the update may be acknowledged, a call for the response to carry."""
        parsed = self._parse(update)
        if isinstance(parsed, InlineQuery):
            answer = await self._inline_answer(parsed)
            return answer and {"method": ANSWER_INLINE, **answer}
        if parsed:
            for task in (await self.dispatcher.accept([parsed], linger)).values():
                await task
        return None

    def _parse(self, raw: Any) -> Arrival | InlineQuery | None:
        try:
            update = msgspec.convert(raw, Update)
            has_attachment = not ATTACHMENTS.isdisjoint(raw.get("message") or ())
            return update.inline_query or to_arrival(update, has_attachment, self._api.bot)
        except Exception:
            self._stats.errors += 1
            log.exception("Dropped an update that could not be read")
            return None

    async def _inline_answer(self, query: InlineQuery) -> dict[str, Any] | None:
        arrived = time.monotonic()
        try:
            await self.dispatcher.follow(query.sender.id)
            answer = await self._inline.answer(query)
        except SettingsError:
            raise
        except Exception:
            self._stats.errors += 1
            log.exception("Could not answer an inline query")
            return None
        if answer:
            self._stats.answered(time.monotonic() - arrived)
        else:
            self._stats.dropped += 1
        return answer

    async def _send_inline_answer(self, query: InlineQuery) -> None:
        try:
            if answer := await self._inline_answer(query):
                await call_sparing_buttons(self._api, ANSWER_INLINE, answer)
        except TelegramError as error:
            if not says(error, "query is too old"):
                self._stats.errors += 1
                log.error("Telegram refused an inline answer: %s", type(error).__name__)
