"""Telegram as people use it: groups, topics, replies, edits and the rest."""

from tests.fake_telegram.rules import Refusal
from tests.fake_telegram.server import BOT, as_message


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
    assert "Vegan" in (await member.say("/pair vegan", reply_to_message=said)).text
    assert "Fig goes with" in (await member.say("/pair fig", reply_to_message=said)).text


async def test_replies_stay_in_their_topic_and_general_gets_no_thread(cook, telegram):
    member, telegram.groups.privacy_mode = cook.in_group(), False
    start = member.message(forum_topic_created={"name": "lamb", "icon_color": 1}) | {"from": BOT}
    topic = {"message_thread_id": 5, "is_topic_message": True, "reply_to_message": start}
    reply = await member.say("/pair leek", **topic)
    assert reply.thread_id == 5
    assert (await member.tap(reply, "Chart")).thread_id == 5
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


async def test_a_blocked_or_removed_bot_tries_once_and_carries_on(cook, telegram):
    for refusal in (
        Refusal("bot was blocked by the user", 403),
        Refusal("bot was kicked from the supergroup chat", 403),
        Refusal("not enough rights to send text messages to the chat"),
    ):
        telegram.refuse("sendMessage", refusal)
        assert await cook.is_ignored({"message": cook.message("leek")})
