from hypothesis import given
from hypothesis import strategies as st

from bot.chat.packing import StaleError, pack, unpack
from bot.requests import LAST_PAGE, LOOKUPS, Action, Request, Step, answer
from bot.storage.preferences import NOBODY
from engine.knowledge.lexicon import ID_BITS, Ingredient
from engine.query import Query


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
    assert "Lamb goes with" in (await cook.tap(reply, "‹ Back")).text


async def test_buttons_work_after_a_restart(cook, bot):
    reply = await cook.say("broccoli vegan")
    await bot.start()
    assert "Vegan\n\n11. " in (await cook.tap(reply, "More")).text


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
    gone = Ingredient(2**ID_BITS - 1, 0, "gone", "herb", "", None, "")
    requests = (
        Request(Action.RELOAD),
        Request(Action.FORGET),
        Request(Action.PAIR, Query((gone,))),
    )
    for data in ("", "junk", "ж" * 30, "~" * 64, *(pack(r, engine) + NOBODY for r in requests)):
        assert "out of date" in await admin.toast_for(admin.tapping(reply, data))
    await admin.say("/about")
    assert len([call for call in telegram.calls if call.shown]) == 2


def test_the_largest_request_fits_in_a_button(engine):
    widest = (Ingredient(2**ID_BITS - 1, 0, "x", "herb", "", None, ""),)
    query = Query(widest * 19, widest, frozenset(engine.diets.names), list(engine.cuisines)[-1])
    request = Request(Action.SURPRISE, query, LAST_PAGE, Step.WHY, widest[0])
    assert len((pack(request, engine) + NOBODY).encode()) <= 64


def test_buttons_of_the_first_release_keep_their_meaning(engine):
    by_name = engine.lexicon.by_name
    query = Query((by_name["tofu"],), (by_name["peanut"],), frozenset({"vegan", "no-pork"}), "thai")
    assert unpack("fv^HV2%$E?D*", engine) == Request(Action.SURPRISE, query, page=1)


@given(st.data())
def test_a_request_survives_packing(engine, data):
    foods = st.lists(st.sampled_from(engine.lexicon.ingredients), min_size=1, max_size=10).map(
        tuple
    )
    diets = st.frozensets(st.sampled_from(engine.diets.names))
    query = data.draw(
        st.builds(Query, foods, foods, diets, st.sampled_from([None, *engine.cuisines]))
    )
    step = data.draw(st.sampled_from(Step))
    partner = data.draw(foods)[0] if step is Step.WHY else None
    request = Request(
        data.draw(st.sampled_from(sorted(LOOKUPS))),
        query,
        data.draw(st.integers(0, LAST_PAGE)),
        step,
        partner,
    )
    assert unpack(pack(request, engine), engine) == request


@given(st.text(max_size=57) | st.text("0123456789ABCabc", max_size=12))
def test_any_data_is_refused_or_can_be_answered(engine, packed):
    try:
        request = unpack(packed, engine)
    except StaleError:
        return
    assert answer(engine, request).request == request
