"""Where raw updates come in, by polling or by webhook."""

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
from bot.telegram.updates import to_arrival

log = logging.getLogger(__name__)

ANSWER_INLINE = "answerInlineQuery"


class Intake:
    def __init__(self, api: Api, dispatcher: Dispatcher, inline: InlineMode, stats: Stats) -> None:
        self.dispatcher = dispatcher
        self._api = api
        self._inline = inline
        self._stats = stats

    async def accept_batch(self, updates: list[Any]) -> None:
        """Returns once the updates may be acknowledged."""
        parsed = [self._parse(update) for update in updates]
        if arrivals := [each for each in parsed if isinstance(each, Arrival)]:
            await self.dispatcher.accept(arrivals)
        for query in parsed:  # last, so that they follow any change of settings in the batch
            if isinstance(query, InlineQuery):
                origin = Origin(query.sender.id)
                self.dispatcher.run_unstored(origin, partial(self._send_inline_answer, query))

    async def accept_one(self, update: Any, linger: float) -> dict[str, Any] | None:
        """Returns, once the update may be acknowledged, a call for the response to carry."""
        parsed = self._parse(update)
        if isinstance(parsed, InlineQuery):
            answer = await self._inline_answer(parsed)
            return answer and {"method": ANSWER_INLINE, **answer}
        if parsed:
            await self.dispatcher.accept([parsed], linger)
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
            answer = await self._inline.answer(query)
        except SettingsError:
            raise
        except Exception:
            self._stats.errors += 1
            log.exception("Could not answer an inline query")
            return None
        self._stats.answered(time.monotonic() - arrived)
        return answer

    async def _send_inline_answer(self, query: InlineQuery) -> None:
        try:
            if answer := await self._inline_answer(query):
                await self._api.call(ANSWER_INLINE, **answer)
        except TelegramError as error:
            if not says(error, "query is too old"):
                self._stats.errors += 1
                log.error("Telegram refused an inline answer: %s", type(error).__name__)
