"""A chat with much to read keeps its order, and holds up no other."""

import asyncio
import threading

import pytest
from msgspec.structs import replace

from bot.core.commands import Action
from bot.core.request import Request, SmallTalk
from bot.dispatch import lanes, queues
from bot.handlers import routing
from bot.telegram import understanding
from bot.views.screen import Screen
from tests.conftest import eventually
from tests.fake_telegram.people import Person

LONG = "leek" + " " * 1000 + "?"


@pytest.fixture
def reading(monkeypatch):
    """Long texts are not read until this event is set."""
    may_go_on, read = threading.Event(), understanding.read

    def held(typed, background, engine):
        if len(typed.text) > lanes.LONG_TEXT:
            assert may_go_on.wait(30)
            typed = replace(typed, text=" ".join(typed.text.split()))
        return read(typed, background, engine)

    monkeypatch.setattr(understanding, "read", held)
    yield may_go_on
    may_go_on.set()


async def test_others_are_answered_while_hundreds_of_long_texts_wait(
    reading, cook, friend, telegram
):
    for text in (*[LONG] * 230, "/diet vegan"):
        telegram.push({"message": cook.message(text)})
    assert (await friend.say("what goes with basil?")).names
    assert (await friend.inline("what goes with fig?"))["results"]
    assert (await cook.in_group().say("/pair what goes with fig?")).names
    assert not telegram.sent_to(cook)
    reading.set()
    await telegram.until(lambda call: call.shown and "Your diet: vegan" in call.shown.text)


async def test_so_they_are_by_webhook(reading, bot, friend, telegram):
    await bot.start_webhook()
    flooders = [Person(telegram, 600 + number) for number in range(6)]
    posts = [asyncio.create_task(bot.post({"message": each.message(LONG)})) for each in flooders]
    assert (await bot.ask(friend, "what goes with basil?")).names
    assert not any(post.done() for post in posts)
    reading.set()
    assert await asyncio.gather(*posts) == [200] * 6


async def test_a_chat_keeps_its_order_behind_a_long_text(reading, cook, friend, telegram):
    for text in ("basil", f"I'm vegan{' ' * 1000}.", "basil", "/diet vegan off", "basil"):
        telegram.push({"message": cook.message(text)})
    await friend.say("fig")
    reading.set()
    await telegram.until(lambda _: len(telegram.sent_to(cook)) == 5)
    lists = telegram.sent_to(cook)[::2]
    assert ["mozzarella" in shown.names for shown in lists] == [True, False, True]


async def test_a_text_that_is_still_being_read_outlives_a_stop(
    reading, cook, friend, bot, telegram
):
    telegram.push({"message": cook.message(LONG)})
    for _ in range(2):
        await friend.say("fig")
    await bot.stop()
    reading.set()
    await bot.start()
    await eventually(lambda: telegram.sent_to(cook))
    assert len(telegram.sent_to(friend)) == 2


async def test_an_allergy_in_the_middle_of_a_flood_is_saved(cook, telegram):
    telegram.hold(cook.id)
    for text in (*["leek"] * 40, "fig, I'm allergic to kiwi", *["leek"] * 40):
        telegram.push({"message": cook.message(text)})
    for _ in range(30):
        if "saved restriction" in (await cook.in_group(-next(telegram.ids)).say("/pair kiwi")).text:
            return
    pytest.fail("the allergy was lost")


async def test_a_flood_of_settings_is_applied_whole_and_confirmed_in_short(cook, friend, telegram):
    members = [Person(telegram, 600 + number, group=-600 - number) for number in range(6)]
    for member in members:
        telegram.hold(member.chat_id, 1)
        for text in (*["/diet vegan", "/diet vegan off"] * 100, "/diet halal"):
            telegram.push({"message": member.message(text)})
    assert (await friend.say("basil")).names
    for member in members:
        await eventually(lambda m=member: any("halal" in s.text for s in telegram.sent_to(m)))
        assert telegram.sent_to(member)[-1].text.startswith("This table's diet: halal\n")


async def test_confirmations_that_wait_are_folded(cook, telegram):
    sending = asyncio.Event()

    async def hold(request, method, parameters):
        if parameters.get("chat_id") == cook.id:
            await sending.wait()

    telegram.interfere = hold
    for text in (*["/diet vegan", "/diet vegan off"] * 30, "/diet no kiwi"):
        telegram.push({"message": cook.message(text)})
    while "saved restriction" not in (await cook.in_group().say("/pair kiwi")).text:
        pass
    sending.set()
    await telegram.until(lambda call: call.shown and "without kiwi" in call.shown.text)
    assert len(telegram.sent_to(cook)) == queues.PER_PRIVATE_CHAT + queues.UNFOLDED


@pytest.fixture
def emergency(monkeypatch):
    """The word "ambulance" is read as one, and answered with "Call"."""
    read, answer = understanding.read, routing.answer
    request = Request(Action.START, small_talk=SmallTalk.EMERGENCY)
    monkeypatch.setattr(
        understanding,
        "read",
        lambda typed, *rest: request if typed.text == "ambulance" else read(typed, *rest),
    )
    monkeypatch.setattr(
        routing,
        "answer",
        lambda context: Screen(["Call"]) if context.request.is_emergency else answer(context),
    )


async def test_an_emergency_is_answered_ahead_of_a_flood(emergency, cook, telegram):
    held = telegram.hold(cook.id)
    for _ in range(40):
        telegram.push({"message": cook.message("leek")})
    await held.wait()
    telegram.push({"message": cook.message("ambulance")})
    await telegram.until(lambda call: call.shown and call.shown.text == "Call")


async def test_an_emergency_needs_no_database(emergency, bot, friend, folder, expected_errors):
    expected_errors.append("database is not answering")
    folder.database.write_text("not a database" * 100)
    await bot.start()
    assert (await friend.say("ambulance")).text == "Call"
