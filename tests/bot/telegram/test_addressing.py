"""Telegram as people use it: groups, topics, replies, edits and the rest."""

import pytest

from tests.fake_telegram.messages import BOT, DIRECT_MESSAGES, as_message
from tests.fake_telegram.rules import Refusal

OTHER_BOT = {"id": 99, "is_bot": True, "first_name": "Other"}
PHOTO = [{"file_id": "f", "file_unique_id": "u", "width": 1, "height": 1}]


async def test_in_a_group_it_speaks_only_when_addressed(cook, telegram):
    member, telegram.groups.privacy_mode = cook.in_group(), False
    for text in ("broccoli", "/pair@OtherBot broccoli", "/nonsense", "hi @FoodpairTestBotFan"):
        assert await member.is_ignored({"message": member.message(text)})
    for text in ("/pair broccoli", "/pair@foodpairtestbot broccoli", "@FoodpairTestBot broccoli"):
        question = member.message(text)
        reply = await member.reply_to({"message": question})
        assert len(reply.names) == 10
        assert reply.reply_to == question["message_id"]


async def test_a_reply_to_the_bot_is_answered_if_it_names_food(cook):
    member = cook.in_group()
    earlier = as_message(await member.say("/pair lamb"))
    assert "Fig goes with" in (await member.say("figs?", reply_to_message=earlier)).text
    assert await member.is_ignored({"message": member.message("thanks!", reply_to_message=earlier)})


async def test_a_command_in_reply_reads_that_message(cook, friend):
    member, said = cook.in_group(), friend.in_group().message("I have some leeks and butter")
    assert "Leek + butter go with" in (await member.say("/pair", reply_to_message=said)).text
    assert "vegan" in (await member.say("/pair vegan", reply_to_message=said)).text
    assert "Fig goes with" in (await member.say("/pair fig", reply_to_message=said)).text


async def test_replies_stay_in_their_topic_and_general_gets_no_thread(cook, telegram):
    member, telegram.groups.privacy_mode = cook.in_group(), False
    start = member.message(forum_topic_created={"name": "lamb", "icon_color": 1}) | {"from": BOT}
    topic = {"message_thread_id": 5, "is_topic_message": True, "reply_to_message": start}
    reply = await member.say("/pair leek", **topic)
    assert reply.thread_id == 5
    assert (await member.tap(await member.tap(reply, "Narrow…"), "Chart")).thread_id == 5
    assert await member.is_ignored({"message": member.message("leek", **topic)})
    assert (await member.say("/pair leek", message_thread_id=9)).thread_id is None


async def test_an_edited_question_is_answered_but_an_edited_order_is_not(cook):
    reply = await cook.reply_to({"edited_message": cook.message("/pair leek", edit_date=2)})
    assert "Leek goes with" in reply.text
    assert await cook.is_ignored({"edited_message": cook.message("/forget", edit_date=2)})


async def test_a_deleted_command_is_still_answered(cook, telegram):
    member = cook.in_group()
    question = member.message("/pair leek")
    telegram.deleted.add((member.chat_id, question["message_id"]))
    assert (await member.reply_to({"message": question})).names


async def test_stickers_and_photos(cook):
    file = {"file_id": "f", "file_unique_id": "u", "width": 1, "height": 1}
    sticker = file | {"type": "regular", "is_animated": False, "is_video": False}
    assert "only read text" in (await cook.say(sticker=sticker)).text
    assert "only read text" in (await cook.say(photo=[file])).text
    assert "Leek goes with" in (await cook.say(photo=[file], caption="leeks")).text
    assert await cook.in_group().is_ignored({"message": cook.in_group().message(sticker=sticker)})


async def test_its_own_inline_list_is_not_read_as_a_question(cook):
    assert await cook.is_ignored({"message": cook.message("Leek goes with potato", via_bot=BOT)})
    assert (await cook.say("leek", via_bot=OTHER_BOT)).names


@pytest.mark.parametrize(
    "refusal",
    [
        Refusal("bot was blocked by the user", 403),
        Refusal("bot was kicked from the supergroup chat", 403),
        Refusal("not enough rights to send text messages to the chat"),
    ],
)
async def test_a_blocked_or_removed_bot_tries_once_and_carries_on(cook, telegram, refusal):
    tries = []

    async def refuse_lists(_, method, parameters):
        if method == "sendMessage" and "Data version" not in parameters["text"]:
            tries.append(parameters["text"])
            raise refusal

    telegram.interfere = refuse_lists
    assert await cook.is_ignored({"message": cook.message("leek")})
    assert ["Leek goes with" in text for text in tries] == [True]


async def test_under_privacy_mode_commands_and_replies_work_but_a_mention_does_not(cook, telegram):
    member = cook.in_group()
    assert await member.is_ignored({"message": member.message("@FoodpairTestBot leek")})
    assert (await member.reply(await member.say("/pair lamb"), "leek")).names
    telegram.push({"message": member.message("Hello") | {"from": OTHER_BOT}})
    telegram.push({"message": member.message("/pair fig")})  # it goes to the last bot that posted
    assert "Leek goes with" in (await member.say("/pair@FoodpairTestBot leek")).text
    telegram.groups.statuses[member.chat_id, BOT["id"]] = "administrator"
    assert (await member.say("@FoodpairTestBot leek")).names


async def test_a_reaction_on_a_command_gets_nothing_even_after_a_restart(cook, bot):
    question = cook.message("/pair leek")
    await cook.reply_to({"message": question})
    assert await cook.is_ignored({"edited_message": question | {"edit_date": 5}})
    await bot.start()
    assert await cook.is_ignored({"edited_message": question | {"edit_date": 6}})
    days_later = cook.message("/pair fig", edit_date=3 * 24 * 3600)
    assert await cook.is_ignored({"edited_message": days_later})
    edited = question | {"text": "/pair lamb", "edit_date": 7}
    assert "Lamb goes with" in (await cook.reply_to({"edited_message": edited})).text


@pytest.mark.parametrize(
    ("captions", "expected"),
    [
        (["", "", ""], "only read text"),
        (["leek", "", ""], "Leek goes"),
        (["", "", "leek"], "Leek goes"),
    ],
)
async def test_an_album_gets_one_reply(cook, telegram, captions, expected):
    for each in captions:
        telegram.push({"message": cook.message(photo=PHOTO, media_group_id="1", caption=each)})
    await telegram.until(lambda call: call.shown)
    await cook.say("/about")
    assert [expected in shown.text for shown in telegram.sent_to(cook)] == [True, False]


async def test_another_bots_reply_gets_nothing(cook):
    member = cook.in_group()
    earlier = as_message(await member.say("/pair lamb"))
    for text in ("leek", "/pair@FoodpairTestBot leek"):
        reply = member.message(text, reply_to_message=earlier) | {"from": OTHER_BOT}
        assert await member.is_ignored({"message": reply})


async def test_a_checklist_is_read(cook):
    tasks = [{"id": 1, "text": "2 leeks"}, {"id": 2, "text": "butter"}]
    checklist = {"title": "Saturday", "tasks": tasks}
    expected = (await cook.say("2 leeks\nbutter")).text
    assert (await cook.say(checklist=checklist)).text == expected
    assert "leek" in expected.lower()


async def test_start_help_shows_the_help(cook):
    assert (await cook.say("/start help")).text == (await cook.say("/help")).text


async def test_each_of_a_channels_direct_messages_is_private(cook, friend):
    one, other = cook.in_group(DIRECT_MESSAGES), friend.in_group(DIRECT_MESSAGES)
    await one.say("/diet vegan")
    own, others = await one.say("basil"), await other.say("basil")
    assert (own.direct_topic_id, others.direct_topic_id) == (cook.id, friend.id)
    assert "vegan" in own.text.lower()
    assert others.text == (await friend.say("basil")).text != own.text
    assert (await other.say("/diet")).text == (await friend.say("/diet")).text
    assert "vegan" in (await one.tap(own, "More")).text.lower()
