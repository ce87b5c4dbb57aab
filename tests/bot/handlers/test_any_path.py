"""Wherever the buttons lead, there is a reply, and it advises nothing that was ruled out."""

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.core.commands import Action, Kind
from bot.core.encoding import Encoding
from bot.core.reading import fitted
from bot.core.request import NO_REMARKS, Place, Request
from bot.core.saved import Profile, Saved
from bot.handlers import routing
from bot.handlers.context import Context, Host, Picture
from bot.stats import Stats
from bot.views.locale import Locale
from bot.views.screen import Button
from engine import Entry, Match, Query, StandIn
from tests.forbidden import FORBIDDEN

LOOKUPS = [action for action in Action if action.command.kind is Kind.LOOKUP]


def advised(findings, engine):
    for result in findings.results:
        if isinstance(result, Match):
            yield result.food if findings.is_backwards else result.style.ingredient
            continue
        yield result.ingredient
        if isinstance(result, StandIn):
            yield from (part.food for part in result.portions)
        elif isinstance(result, Entry):
            cited = engine.dishes[result.dish.row].ingredients if result.dish else ()
            yield from filter(None, [result.via, *cited])
    for dish in findings.evidence.dishes if findings.evidence else ():
        yield from dish.ingredients


@settings(max_examples=150)
@given(data=st.data())
def test_a_walk_along_the_buttons_breaks_no_restriction(engine, data):
    everything = engine.lexicon.ingredients
    common = sorted(everything, key=lambda food: -engine.corpus.recipes[food.index])[:200]
    foods = st.sampled_from(common) | st.sampled_from(everything)
    diet, excluded = data.draw(st.sampled_from(list(FORBIDDEN))), data.draw(foods)
    pantry = frozenset(food.id for food in data.draw(st.lists(foods, max_size=8)))
    profile = Profile(frozenset({diet}), frozenset({excluded.id}), pantry)
    locale = Locale.of(engine, data.draw(st.sampled_from(list(engine.reader.books))))
    asked = tuple(data.draw(st.lists(foods, max_size=3, unique=True)))
    request = Request(data.draw(st.sampled_from(LOOKUPS)), Query(asked))
    encoding, host = Encoding.of(engine), Host("bot", Stats(), None)
    for _ in range(6):
        request = fitted(request)
        context = Context(request, Saved(profile, profile), Place.PRIVATE, engine, locale, host)
        reply = routing.answer(context)
        screen = reply.as_text if isinstance(reply, Picture) else reply
        assert screen.html().strip()
        found = list(advised(screen.findings, engine))
        if request.action is Action.COOK:
            found += (
                food for shown in screen.findings.dishes for food in (*shown.uses, *shown.missing)
            )
        for food in found:
            assert not food.contains & FORBIDDEN[diet], (request, food)
            assert excluded not in (food, *food.ancestors(), *food.made_with), (request, food)
        buttons = [button for row in screen.buttons for button in row if isinstance(button, Button)]
        assert all(0 < len(row) <= 8 for row in screen.buttons)
        if not buttons:
            break
        tapped = data.draw(st.sampled_from(buttons)).request
        request = encoding.unpack(*encoding.pack(tapped))
        assert request == replace(tapped, remarks=NO_REMARKS)
