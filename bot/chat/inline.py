"""Answering inline queries."""

from contextlib import suppress

import orjson
from cachetools import LRUCache
from telegram.error import BadRequest

from bot.chat.jobs import INLINE_PAGE, Origin
from bot.chat.packing import StaleError, unpack
from bot.chat.replies import NO_PREVIEW, markup, says
from bot.chat.turn import Turn
from bot.requests import Action, answer
from bot.storage.preferences import NOBODY
from bot.transport.api import Api
from bot.views import notices
from bot.views.inline import article


def _ending_in(alias: str) -> bytes:
    """How a button's data ends, in JSON."""
    return orjson.dumps(alias)[1:] + b"}"


class InlineMode:
    def __init__(self, api: Api) -> None:
        self._api = api
        # Each keystroke shows much the same results. The diets and the data are part of the key.
        self._rendered: LRUCache[tuple[object, ...], bytes] = LRUCache(1000)

    async def answer(self, turn: Turn) -> None:
        results, blank, alias = [], _ending_in(NOBODY), _ending_in(turn.asker)
        for packed in turn.job.completions[:INLINE_PAGE]:
            with suppress(StaleError):
                results.append(orjson.Fragment(self._render(packed, turn).replace(blank, alias)))
        hint = None
        if turn.request.action is not Action.PAIR:
            hint = notices.refusal(turn.request.action, turn.locale).plain()
        elif not results and not turn.origin.offset:
            hint = notices.nothing_matches(turn.locale)
        await self.send(
            turn.origin, results, hint, has_more=len(turn.job.completions) > INLINE_PAGE
        )

    async def send(
        self,
        origin: Origin,
        results: list[orjson.Fragment],
        hint: str | None,
        *,
        has_more: bool = False,
    ) -> None:
        try:
            # Uncached and personal: a diet can change at any moment, and buttons name the asker.
            await self._api.call(
                "answerInlineQuery",
                inline_query_id=origin.inline_query_id,
                results=results,
                cache_time=0,
                is_personal=True,
                next_offset=str(origin.offset + INLINE_PAGE) if has_more else "",
                button=hint and {"text": hint, "start_parameter": "help"},
            )
        except BadRequest as error:
            if not says(error, "query is too old"):
                raise

    def _render(self, packed: str, turn: Turn) -> bytes:
        """A result as JSON, with nobody as the asker in its buttons."""
        engine = turn.engine
        key = packed, turn.diets, turn.locale.language, engine.about["version"]
        if (rendered := self._rendered.get(key)) is None:
            title, preview, screen = article(
                answer(engine, unpack(packed, engine), turn.diets), turn.locale
            )
            content = {
                "message_text": screen.html(),
                "parse_mode": "HTML",
                "link_preview_options": NO_PREVIEW,
            }
            result = {
                "type": "article",
                "id": packed,
                "title": title,
                "description": preview,
                "input_message_content": content,
                "reply_markup": markup(screen, engine, NOBODY),
            }
            # orjson leaves much spare room in what it returns, so the cache takes a copy.
            rendered = self._rendered[key] = bytes(memoryview(orjson.dumps(result)))
        return rendered
