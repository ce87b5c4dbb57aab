"""Deciding what an update asks for, and whether it is meant for this bot at all."""

import re
from hashlib import blake2b

from telegram import Bot, CallbackQuery, Chat, InlineQuery, Message, MessageEntity, Update

from bot.chat.jobs import Job, Origin, Typed
from bot.chat.packing import StaleError, pack, unpack
from bot.requests import LOOKUPS, Action, Request, Step
from bot.settings import SHARED_USER_IDS
from bot.storage.preferences import ALIAS_LENGTH
from engine.engine import Engine

KINDS = ["message", "edited_message", "callback_query", "inline_query"]
COMMANDS = {
    "why": Request(Action.PAIR, step=Step.CHOOSE_WHY),
    **{
        action.name.lower(): Request(action)
        for action in (
            *LOOKUPS, Action.DIET, Action.LANGUAGE, Action.FORGET, Action.START, Action.HELP,
            Action.ABOUT, Action.RELOAD, Action.STATS,
        )
    },
}  # fmt: skip
TAPPABLE = LOOKUPS | {Action.DIET, Action.DIET_OFF, Action.DIET_TOGGLE, Action.LANGUAGE}
STALE = "\t"  # in place of a packed request that must not be obeyed

_COMMAND = re.compile(r"/(\w+)(?:@(\w+))?", re.ASCII)


def to_job(update: Update, bot: Bot, engine: Engine) -> Job | None:
    if update.callback_query:
        job = _from_tap(update.callback_query, engine)
    elif update.inline_query:
        job = _from_inline_query(update.inline_query)
    elif message := update.message or update.edited_message:
        job = _from_message(message, bot, engine, is_edit=update.message is None)
    else:
        return None
    if job is None:
        return None
    job.key = _key(update, bot, job.origin)
    job.read(engine, engine.reader.language(job.origin.language_code))
    if job.typed and job.typed.only_if_food and not job.request(engine).query.ingredients:
        return None
    return job


def _key(update: Update, bot: Bot, origin: Origin) -> int:
    """Update ids alone will not do: after an idle week they start again at random."""
    message = update.message or update.edited_message
    sent = message and (message.chat_id, message.message_id, message.date.timestamp())
    identity = bot.id, update.update_id, origin.callback_id, origin.inline_query_id, sent
    return int.from_bytes(blake2b(repr(identity).encode(), digest_size=8).digest(), signed=True)


def _from_inline_query(query: InlineQuery) -> Job | None:
    offset = int(query.offset) if query.offset.isdecimal() and len(query.offset) < 4 else 0
    user = query.from_user
    origin = Origin(user.id, user.language_code, inline_query_id=query.id, offset=offset)
    return Job(0, origin, typed=Typed(Request(Action.PAIR), query.query))


def _from_tap(tap: CallbackQuery, engine: Engine) -> Job | None:
    origin = _place(tap.message) if isinstance(tap.message, Message) else Origin()
    if tap.message and not origin.chat_id:  # too old for Telegram to show us
        chat = tap.message.chat
        origin = Origin(None, None, chat.id, chat.type != Chat.PRIVATE, tap.message.message_id)
    origin.user_id, origin.language_code = tap.from_user.id, tap.from_user.language_code
    origin.callback_id, origin.inline_message_id = tap.id, tap.inline_message_id
    data = tap.data or ""
    packed, alias = data[:-ALIAS_LENGTH], data[-ALIAS_LENGTH:]
    try:
        action = unpack(packed, engine).action
    except StaleError:
        return Job(0, origin, STALE)
    # Settings are changed in a chat, where it is clear whose they are and who can see them.
    possible = TAPPABLE if tap.message else LOOKUPS - {Action.CHART}
    if not packed or action not in possible or not (alias.isascii() and alias.isprintable()):
        return Job(0, origin, STALE)
    origin.asker = alias
    return Job(0, origin, packed)


def _place(message: Message) -> Origin:
    topic = message.direct_messages_topic
    return Origin(
        chat_id=message.chat_id,
        in_group=message.chat.type != Chat.PRIVATE,
        message_id=message.message_id,
        # Plain replies carry a thread id too, and the General topic refuses one.
        thread_id=message.message_thread_id if message.is_topic_message else None,
        direct_topic_id=topic.topic_id if topic else None,
    )


def _from_message(message: Message, bot: Bot, engine: Engine, *, is_edit: bool) -> Job | None:
    origin, user = _place(message), message.from_user
    if user and not message.sender_chat and user.id not in SHARED_USER_IDS:
        origin.user_id, origin.language_code = user.id, user.language_code
    if action := _group_event(message, origin):
        return Job(0, origin, pack(Request(action), engine))
    if message.is_automatic_forward or (message.via_bot and message.via_bot.id == bot.id):
        return None
    typed = _addressed(message, origin.in_group, bot)
    if typed is None or (is_edit and typed.request.action not in LOOKUPS):
        return None
    action = typed.request.action
    if action in (Action.RELOAD, Action.FORGET) and message.forward_origin:
        return None
    if action in LOOKUPS or action is Action.DIET:
        return Job(0, origin, typed=typed)
    chosen = engine.reader.find_language(typed.text) if action is Action.LANGUAGE else None
    return Job(0, origin, pack(typed.request._replace(language=chosen or ""), engine))


def _group_event(message: Message, origin: Origin) -> Action | None:
    if message.migrate_to_chat_id or message.migrate_from_chat_id:
        origin.old_chat_id = message.migrate_from_chat_id or message.chat_id
        origin.chat_id = message.migrate_to_chat_id or message.chat_id
        return Action.GROUP_MOVED
    if message.left_chat_member:
        origin.user_id = message.left_chat_member.id
        return Action.MEMBER_LEFT
    return None


def _addressed(message: Message, in_group: bool, bot: Bot) -> Typed | None:
    """In a group: a command, a mention, or an ingredient in reply to the bot."""
    text = message.text or message.caption or ""
    replied = message.reply_to_message
    if replied and replied.forum_topic_created:  # every message in a topic replies to its start
        replied = None
    first = next(iter(message.entities or message.caption_entities), None)
    is_command = first and first.type == MessageEntity.BOT_COMMAND and first.offset == 0
    quoted = ""
    if replied:
        quoted = message.quote.text if message.quote else replied.text or replied.caption or ""
    if is_command and (command := _COMMAND.match(text)):
        name, addressee = command[1].lower(), command[2]
        if addressee and addressee.lower() != bot.username.lower():
            return None
        if name not in COMMANDS:
            return Typed(COMMANDS["help"], "") if addressee or not in_group else None
        request = COMMANDS[name]
        return Typed(request, text[command.end() :], quoted if request.action in LOOKUPS else "")
    text, mentions = re.subn(rf"(?i)@{bot.username}\b", " ", text)
    if mentions:
        return Typed(COMMANDS["pair"], text, quoted)
    if not in_group:
        if text:
            return Typed(COMMANDS["pair"], text)
        has_content = message.effective_attachment is not None
        return Typed(Request(Action.NOT_TEXT), "") if has_content else None
    if replied and replied.from_user and replied.from_user.id == bot.id and message.text:
        return Typed(COMMANDS["pair"], text, only_if_food=True)
    return None
