"""Who sent an update, where its reply goes, and whether it is meant for this bot at all."""

import time
from hashlib import blake2b

from telegram import Bot

from bot.core.request import GroupEvent, Refusal
from bot.dispatch.jobs import Arrival, Origin, Tapped
from bot.settings import SHARED_USER_IDS
from bot.telegram.addressing import addressed, answers_us
from bot.telegram.buttons import behind, split_data
from bot.telegram.payloads import CallbackQuery, ChatMemberUpdated, Message, Update

LAST_EDIT = 24 * 3600  # seconds; the journal could not tell a later one from a reaction


def to_arrival(update: Update, has_attachment: bool, bot: Bot) -> Arrival | None:
    identity: object
    if tap := update.callback_query:
        arrival, identity = _from_tap(tap), tap.id
    elif message := update.message or update.edited_message:
        arrival = _from_message(message, has_attachment, bot, is_edit=update.message is None)
        # So an album's bare photos count once, as does a message that a reaction sends again.
        album = message.media_group_id
        said = (
            (album, message.words) if album else (message.message_id, message.date, message.words)
        )
        identity = message.chat.id, said
    elif member := update.my_chat_member or update.chat_member:
        arrival, identity = _from_membership(member, bot), (update.update_id, member.date)
    else:
        return None
    if arrival:
        # With the token in it, the key gives nothing away to someone who guesses the text.
        digest = blake2b(repr((bot.token, identity)).encode(), digest_size=8).digest()
        arrival.key = int.from_bytes(digest, signed=True)
    return arrival


def _from_tap(tap: CallbackQuery) -> Arrival | None:
    origin = _place(tap.message) if tap.message else Origin()
    origin.user_id, origin.language_code = tap.sender.id, tap.sender.language_code
    origin.callback_id, origin.inline_message_id = tap.id, tap.inline_message_id
    origin.sent = time.time()
    if (parts := split_data(tap.data)) is None:
        return Arrival(origin, Refusal.STALE)
    packed, origin.asker = parts
    return Arrival(origin, Tapped(), packed)


def _place(message: Message) -> Origin:
    topic = message.direct_messages_topic
    return Origin(
        chat_id=message.chat.id,
        in_group=message.chat.is_group and not topic,
        message_id=message.message_id,
        # Plain replies carry a thread id too, and the General topic refuses one.
        thread_id=message.message_thread_id if message.is_topic_message and not topic else None,
        direct_topic_id=topic.topic_id if topic else None,
        sent=message.edit_date or message.date,
        album=message.media_group_id,
    )


def _from_message(
    message: Message, has_attachment: bool, bot: Bot, *, is_edit: bool
) -> Arrival | None:
    origin, user = _place(message), message.sender
    if event := _group_event(message, origin, bot):
        return Arrival(origin, event)
    if is_edit and not 0 <= message.edit_date - message.date < LAST_EDIT:
        return None
    if message.is_automatic_forward or (message.via_bot and message.via_bot.id == bot.id):
        return None
    if message.sender_chat:
        if origin.direct_topic_id:  # the channel's own answer to a stranger
            return None
        origin.is_anonymous_admin = message.sender_chat.id == message.chat.id
    elif user and user.id not in SHARED_USER_IDS:
        if user.is_bot:  # two bots would answer each other for ever
            return None
        origin.user_id, origin.language_code = user.id, user.language_code
    if typed := addressed(message, origin.in_group, bot, is_edit=is_edit):
        return Arrival(origin, typed, behind(message.reply_to_message, bot))
    is_to_us = not origin.in_group or answers_us(message, bot)
    is_unreadable = has_attachment and is_to_us and not (message.words or is_edit)
    return Arrival(origin, Refusal.NOT_TEXT) if is_unreadable else None


def _group_event(message: Message, origin: Origin, bot: Bot) -> GroupEvent | None:
    if message.migrate_to_chat_id or message.migrate_from_chat_id:
        origin.old_chat_id = message.migrate_from_chat_id or message.chat.id
        origin.chat_id = message.migrate_to_chat_id or message.chat.id
        return GroupEvent.MOVED
    if member := message.left_chat_member:
        origin.user_id = member.id
        return GroupEvent.BOT_REMOVED if member.id == bot.id else GroupEvent.MEMBER_LEFT
    return None


def _from_membership(update: ChatMemberUpdated, bot: Bot) -> Arrival | None:
    was, now = update.old_chat_member, update.new_chat_member
    if not update.chat.is_group or update.chat.type == "channel":
        return None
    origin = Origin(now.user.id, update.sender.language_code, update.chat.id, in_group=True)
    is_bot = now.user.id == bot.id
    if not now.is_present:
        return Arrival(origin, GroupEvent.BOT_REMOVED if is_bot else GroupEvent.MEMBER_LEFT)
    if is_bot and not was.is_present:
        origin.user_id = update.sender.id  # the greeting is in their language
        return Arrival(origin, GroupEvent.BOT_JOINED)
    return None
