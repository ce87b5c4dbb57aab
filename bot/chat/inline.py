"""Answering inline queries."""

from contextlib import suppress
from typing import Any, NamedTuple

from cachetools import LRUCache
from telegram.error import BadRequest

from bot.chat.jobs import INLINE_PAGE, Origin
from bot.chat.packing import StaleError, unpack
from bot.chat.replies import NO_PREVIEW, Keyboard, keyboard, markup, says
from bot.chat.turn import Turn
from bot.requests import Action, answer
from bot.transport.api import Api
from bot.views import notices
from bot.views.inline import article


class Rendered(NamedTuple):
    result: dict[str, Any]
    keys: Keyboard


class InlineMode:
    def __init__(self, api: Api) -> None:
        self._api = api
        # Each keystroke shows much the same results. The diets and the data are part of the key.
        self._rendered: LRUCache[tuple[object, ...], Rendered] = LRUCache(1500)

    async def answer(self, turn: Turn) -> None:
        results = []
        for packed in turn.job.completions[:INLINE_PAGE]:
            with suppress(StaleError):
                result, keys = self._render(packed, turn)
                results.append(result | {"reply_markup": markup(keys, turn.asker)})
        hint = None
        if turn.request.action is not Action.PAIR:
            hint = notices.refusal(turn.request.action, turn.voice).plain()
        elif not results and not turn.origin.offset:
            hint = notices.nothing_matches(turn.voice)
        await self.send(
            turn.origin, results, hint, has_more=len(turn.job.completions) > INLINE_PAGE
        )

    async def send(
        self,
        origin: Origin,
        results: list[dict[str, Any]],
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

    def _render(self, packed: str, turn: Turn) -> Rendered:
        engine = turn.engine
        key = packed, turn.diets, turn.voice.language, engine.about["version"]
        if (rendered := self._rendered.get(key)) is None:
            title, preview, screen = article(
                answer(engine, unpack(packed, engine), turn.diets), turn.voice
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
            }
            rendered = self._rendered[key] = Rendered(result, keyboard(screen, engine))
        return rendered
