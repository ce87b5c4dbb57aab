"""Lists, evidence and charts in a chat."""

from cachetools import LRUCache
from telegram.error import BadRequest

from bot.chat.easel import Easel
from bot.chat.replies import Replies, says
from bot.chat.turn import Turn
from bot.requests import Action, Answer, answer
from bot.views import notices, pages
from bot.views.charts import Chart, chart
from bot.views.lookups import caption, lookup
from bot.views.screen import Screen


class Lookups:
    def __init__(self, replies: Replies, easel: Easel) -> None:
        self._replies = replies
        self._easel = easel
        self._file_ids: LRUCache[Chart, str] = LRUCache(500)

    async def answer(self, turn: Turn) -> Screen | None:
        request, remarks = turn.request, turn.remarks
        if not (request.query.ingredients or remarks.unknown or remarks.suggestions):
            return pages.prompt(request, turn.engine, turn.locale)
        result = answer(turn.engine, request, turn.diets)
        if request.action is Action.CHART and result.entries and not remarks.suggestions:
            await self._send_chart(result, turn)
            return None
        return lookup(
            result, turn.locale, remarks, turn.named_diets, has_chat=bool(turn.origin.chat_id)
        )

    async def _send_chart(self, result: Answer, turn: Turn) -> None:
        origin, locale = turn.origin, turn.locale
        drawn = chart(result, locale)
        picture = self._file_ids.get(drawn) or await self._easel.draw(drawn)
        words = caption(result, locale, turn.remarks, turn.named_diets)
        try:
            self._file_ids[drawn] = await self._replies.photo(origin, picture, words)
        except BadRequest as error:
            if isinstance(picture, str) and says(error, "file"):  # Telegram has forgotten it
                self._file_ids.pop(drawn, None)
                await self._send_chart(result, turn)
            elif says(error, "rights", "photos_forbidden", "media_forbidden"):
                lines = lookup(result, locale, turn.remarks, turn.named_diets).lines
                await self._replies.send(origin, Screen([*lines, "", notices.no_photos(locale)]))
            else:
                raise
