"""Answering inline queries. They expire in seconds, so the journal has no part in it."""

from typing import Any, NamedTuple

from cachetools import TTLCache

from bot.batching import Batcher
from bot.core.request import Place, Refusal, Request
from bot.core.saved import Saved
from bot.dispatch.jobs import Origin
from bot.handlers import inline
from bot.handlers.context import Context, Host
from bot.own_data.holder import EngineHolder
from bot.storage.database import Database, StorageError
from bot.storage.memos import Memos
from bot.storage.profiles import Party
from bot.storage.recall import Recall, Wanted
from bot.telegram import buttons
from bot.telegram.payloads import InlineQuery
from bot.telegram.replies import NO_PREVIEW
from bot.telegram.understanding import language_of
from bot.views import notices
from bot.views.locale import Locale
from engine import Engine

PAGE = 6
LONGEST_OFFSET = 3  # digits
RESULTS_REMEMBERED = 1000
RESULT_LIFE = 10 * 60  # seconds


class _Result(NamedTuple):
    """The same for anyone with the same settings."""

    article: dict[str, Any]
    keyboard: buttons.Keyboard


class InlineMode:
    def __init__(self, holder: EngineHolder, database: Database, host: Host) -> None:
        self._holder = holder
        self._host = host
        self._memos = Memos(database)
        self._recall = Batcher(Recall(database).read)
        # Each keystroke shows much the same results.
        self._results: TTLCache[object, _Result] = TTLCache(RESULTS_REMEMBERED, RESULT_LIFE)
        self._data_version: object = None

    async def answer(self, query: InlineQuery) -> dict[str, Any]:
        """The parameters of `answerInlineQuery`."""
        try:
            saved = (await self._recall(Wanted(Party(query.sender.id)))).saved
        except StorageError:
            saved = None
        engine = self._holder.engine
        origin = Origin(language_code=query.sender.language_code)
        locale = Locale(engine, language_of(origin, saved, engine))
        # Uncached and personal: a diet can change at any moment, and buttons name the asker.
        answer = {"inline_query_id": query.id, "cache_time": 0, "is_personal": True}
        if saved is None:
            return answer | _hint(notices.refusal(Refusal.STORAGE_IS_DOWN, locale).plain())
        offers = inline.offers(query.query, locale.language, engine)
        if isinstance(offers, Refusal):
            return answer | _hint(notices.refusal(offers, locale).plain())
        if not offers:
            return answer | _hint(notices.nothing_matches(locale))
        is_number = query.offset.isdecimal() and len(query.offset) <= LONGEST_OFFSET
        start = int(query.offset) if is_number else 0
        page = [self._result(each, saved, engine, locale) for each in offers[start : start + PAGE]]
        to_store = {key: text for each in page for key, text in each.keyboard.to_store.items()}
        await buttons.store(to_store, self._memos)
        results = [
            {**article, "id": str(number), "reply_markup": keyboard.for_asker(saved.alias)}
            for number, (article, keyboard) in enumerate(page, start)
        ]
        has_more = len(offers) > start + PAGE
        return answer | {"results": results, "next_offset": str(start + PAGE) if has_more else ""}

    def _result(self, request: Request, saved: Saved, engine: Engine, locale: Locale) -> _Result:
        if self._data_version is not engine.about:
            self._data_version = engine.about
            self._results.clear()
        key = request, saved.own, locale.language
        if (result := self._results.get(key)) is None:
            context = Context(request, saved, Place.INLINE, engine, locale, self._host)
            title, preview, screen = inline.result(context)
            article = {
                "type": "article",
                "title": title,
                "description": preview,
                "input_message_content": {
                    "message_text": screen.html(),
                    "parse_mode": "HTML",
                    "link_preview_options": NO_PREVIEW,
                },
            }
            result = self._results[key] = _Result(
                article, buttons.keyboard(screen, request, engine)
            )
        return result


def _hint(text: str) -> dict[str, Any]:
    """A button above an empty menu."""
    return {"results": [], "button": {"text": text, "start_parameter": "help"}}
