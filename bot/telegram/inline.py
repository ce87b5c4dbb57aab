"""Answering inline queries. They expire in seconds, so the journal has no part in it."""

import weakref
from collections import Counter
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from cachetools import LRUCache
from msgspec import Raw, json

from bot.batching import Batcher
from bot.core.request import Place, Refusal, Request
from bot.core.saved import Saved
from bot.dispatch.jobs import Origin, Pace
from bot.dispatch.queues import PER_USER
from bot.dispatch.readers import Readers
from bot.handlers import inline
from bot.handlers.context import Context, Host
from bot.own_data.holder import EngineHolder
from bot.storage.database import StorageError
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
OFFERS_REMEMBERED = 200
FEW_UNREAD = 3  # of one person's queries; further ones are read as a flood


class _Result(NamedTuple):
    """The same for anyone with the same settings."""

    title: str
    preview: str
    content: Raw  # as JSON, which takes a quarter of the room that text with an emoji does
    keyboard: buttons.Keyboard


class InlineMode:
    def __init__(
        self, holder: EngineHolder, memos: Memos, recall: Recall, host: Host, readers: Readers
    ) -> None:
        self._holder = holder
        self._host = host
        self._memos = memos
        self._readers = readers
        self._unread: Counter[int] = Counter()  # queries, by sender
        self._recall = Batcher(recall.read)
        # Each keystroke shows much the same results.
        self._offers: LRUCache[object, list[Request] | Refusal] = LRUCache(OFFERS_REMEMBERED)
        self._results: LRUCache[object, _Result] = LRUCache(RESULTS_REMEMBERED)
        self._remembered_for: object = None

    async def answer(self, query: InlineQuery) -> dict[str, Any] | None:
        """Return the parameters of `answerInlineQuery`, or None for a query that a flood loses."""
        try:
            saved = (await self._recall(Wanted(Party(query.sender.id)))).saved
        except StorageError:
            saved = None
        engine = self._holder.engine
        origin = Origin(language_code=query.sender.language_code)
        locale = Locale.of(engine, language_of(origin, saved, engine))
        # Uncached and personal: a diet can change at any moment, and buttons name the asker.
        answer = {"inline_query_id": query.id, "cache_time": 0, "is_personal": True}
        if saved is None:
            return answer | _hint(notices.refusal(Refusal.STORAGE_IS_DOWN, locale).plain())
        self._drop_outdated(engine)
        if (offers := await self._offered(query, locale.language, engine)) is None:
            return None
        if isinstance(offers, Refusal):
            return answer | _hint(notices.refusal(offers, locale).plain())
        if not offers:
            return answer | _hint(notices.nothing_matches(locale))
        is_number = query.offset.isdecimal() and len(query.offset) <= LONGEST_OFFSET
        start = int(query.offset) if is_number else 0
        page = [self._result(each, saved, engine, locale) for each in offers[start : start + PAGE]]
        to_store = {key: text for each in page for key, text in each.keyboard.to_store.items()}
        await buttons.store(to_store, query.sender.id, self._memos)
        results = [
            {
                "type": "article",
                "id": str(number),
                "title": result.title,
                "description": result.preview,
                "input_message_content": result.content,
                "reply_markup": result.keyboard.for_asker(saved.alias),
            }
            for number, result in enumerate(page, start)
        ]
        has_more = len(offers) > start + PAGE
        return answer | {"results": results, "next_offset": str(start + PAGE) if has_more else ""}

    def _drop_outdated(self, engine: Engine) -> None:
        """What is in season depends on the date."""
        if (current := (weakref.ref(engine), date.today())) != self._remembered_for:
            self._remembered_for = current
            self._offers.clear()
            self._results.clear()

    async def _offered(
        self, query: InlineQuery, language: str, engine: Engine
    ) -> list[Request] | Refusal | None:
        text, sender = query.query, query.sender.id
        if (offers := self._offers.get((text, language))) is not None:
            return offers
        find = partial(inline.offers, text, language, engine)
        is_name = engine.completer.is_only_a_name(text, language)
        if is_name or engine.reader.is_instant(text, language):
            offers = find()
        elif self._unread[sender] >= PER_USER:
            return None
        else:
            self._unread[sender] += 1
            try:
                is_flood = self._unread[sender] > FEW_UNREAD
                offers = await self._readers.run(find, Pace.FLOOD if is_flood else Pace.QUICK)
            finally:
                self._unread -= Counter([sender])
            self._drop_outdated(engine)  # a reload may have ended meanwhile
        self._offers[text, language] = offers
        return offers

    def _result(self, request: Request, saved: Saved, engine: Engine, locale: Locale) -> _Result:
        key = request, saved.own, locale.language
        if (result := self._results.get(key)) is None:
            context = Context(request, saved, Place.INLINE, engine, locale, self._host)
            title, preview, screen = inline.result(context)
            content = {
                "message_text": screen.html(),
                "parse_mode": "HTML",
                "link_preview_options": NO_PREVIEW,
            }
            keyboard = buttons.keyboard(screen, request, engine)
            result = self._results[key] = _Result(
                title, preview, Raw(json.encode(content)), keyboard
            )
        return result


def _hint(text: str) -> dict[str, Any]:
    """A button above an empty menu."""
    return {"results": [], "button": {"text": text, "start_parameter": "help"}}
