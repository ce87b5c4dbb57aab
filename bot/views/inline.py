"""One inline result: what the menu previews, and the list that a tap posts."""

from typing import NamedTuple

from bot.requests import Answer
from bot.views.lookups import filters, lookup
from bot.views.screen import Screen, shortened
from bot.views.voice import Voice, capitalised


class Article(NamedTuple):
    title: str
    preview: str
    screen: Screen


def article(answer: Answer, voice: Voice) -> Article:
    query = answer.request.query
    title = capitalised(" + ".join(map(voice.name, query.ingredients)))
    if said := filters(query, (), voice):
        title = f"{title} · {said}"
    return Article(
        shortened(f"{query.ingredients[-1].emoji} {title}", 120),
        voice.names(entry.ingredient for entry in answer.entries[:6]),
        lookup(answer, voice, has_chat=False),
    )
