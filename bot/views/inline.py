"""One inline result: what the menu previews, and the list that a tap posts."""

from typing import NamedTuple

from bot.core.answering import Answer
from bot.views.locale import Locale, capitalised
from bot.views.lookups import filters, lookup
from bot.views.screen import Screen, shortened


class Article(NamedTuple):
    title: str
    preview: str
    screen: Screen


def article(answer: Answer, locale: Locale) -> Article:
    query = answer.request.query
    title = capitalised(" + ".join(map(locale.name, query.ingredients)))
    if said := filters(query, (), locale):
        title = f"{title} · {said}"
    return Article(
        shortened(f"{query.ingredients[-1].emoji} {title}", 120),
        locale.names(entry.ingredient for entry in answer.entries[:6]),
        lookup(answer, locale, has_chat=False),
    )
