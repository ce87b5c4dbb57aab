from bot.core.commands import Action
from bot.core.encoding import Encoding
from bot.core.request import Request
from bot.core.saved import NOBODY
from engine import Ingredient, Query


async def test_buttons_edit_the_message_and_lead_back(cook, telegram):
    reply = await cook.say("broccoli")
    first = reply.text
    for label, sign in (
        ("More", "\n11. "),
        ("Surprise me", "Surprises for"),
        ("Why?", "Which one"),
    ):
        assert sign in (await cook.tap(reply, label)).text
        assert (await cook.tap(reply, "‹ Back")).text == first
    assert len(telegram.made("sendMessage")) == 1
    await telegram.until(lambda _: len(telegram.made("answerCallbackQuery")) == 6)


async def test_why_explains_the_partner_that_was_tapped(cook):
    reply = await cook.tap(await cook.say("lamb"), "Why?")
    assert "Lamb + mint" in (await cook.tap(reply, "Mint")).text


async def test_a_dish_grows_tap_by_tap_and_keeps_its_filters(cook):
    reply = await cook.tap(await cook.say("lamb, dairy-free"), "＋ Add")
    await cook.tap(reply, "Mint")
    assert reply.text == (await cook.say("lamb, mint, dairy-free")).text
    assert "Lamb goes with" in (await cook.tap(await cook.tap(reply, "Narrow…"), "－ Mint")).text


async def test_buttons_work_after_a_restart(cook, bot):
    reply = await cook.say("broccoli vegan")
    await bot.start()
    assert "filtered: vegan\n\n11. " in (await cook.tap(reply, "More")).text


async def test_a_double_tap_changes_the_message_once(cook, telegram):
    reply = await cook.say("broccoli")
    taps = [cook.tapping(reply, reply.buttons["More"]) for _ in range(2)]
    assert [await cook.toast_for(tap) for tap in taps] == [None, None]
    await cook.say("/about")
    assert len(telegram.made("editMessageText")) == 1
    assert len(telegram.made("sendMessage")) == 2


async def test_a_tap_on_a_deleted_message_gets_a_new_one(cook, telegram):
    reply = await cook.say("broccoli")
    telegram.deleted.add((cook.id, reply.message_id))
    tap = cook.tapping(reply, reply.buttons["More"])
    tap["callback_query"]["message"] = {"message_id": reply.message_id, "date": 0,
                                        "chat": {"id": cook.id, "type": "private"}}  # fmt: skip
    fresh = await cook.reply_to(tap)
    assert fresh.message_id != reply.message_id
    assert "\n11. " in fresh.text


async def test_forged_and_outdated_data_get_a_toast_and_nothing_else(cook, admin, engine, telegram):
    reply = await admin.say("broccoli")
    gone = Ingredient(2**20, 0, "gone", "herb", "", None, "")
    requests = (
        Request(Action.RELOAD),
        Request(Action.FORGET),
        Request(Action.PAIR, Query((gone,))),
    )
    forged = (f">{Encoding.of(engine).pack(request).data}{NOBODY}" for request in requests)
    first_release = "fv^HV2%$E?D*" + NOBODY
    for data in ("", "junk", "ж" * 30, "~" * 64, first_release, f">#expired{NOBODY}", *forged):
        assert "out of date" in await admin.toast_for(admin.tapping(reply, data))
    await admin.say("/about")
    assert len([call for call in telegram.calls if call.shown]) == 2


async def test_did_you_mean_takes_the_way_of_typed_text(cook):
    for command in ("/swap butter,", "/why lamb,", "/why lamb, mint,", "/pair lamb,"):
        tapped = await cook.tap(await cook.say(f"{command} beek"), "Beet")
        assert tapped.text == (await cook.say(f"{command} beet")).text
    tapped = await cook.tap(await cook.say("/swap beek, butter"), "Beet")
    assert tapped.text == (await cook.say("/swap beet, butter")).text
