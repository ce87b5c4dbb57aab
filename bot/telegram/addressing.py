"""What a message says to this bot: a command, an answer to a prompt, a mention or plain text."""

import re

from telegram import Bot

from bot.core.commands import BY_NAME, Action, Kind
from bot.core.reading import Typed
from bot.telegram.buttons import PROMPT_SEPARATOR
from bot.telegram.payloads import Message

_COMMAND = re.compile(r"/(\w+)(?:@(\w+))?", re.ASCII)
_PROMPT = re.compile(rf"/(\w+){PROMPT_SEPARATOR}", re.ASCII)
_QUESTION = re.compile(r"\?(?:\s|$)")  # in one of our messages, a question mark asks the person


def addressed(message: Message, in_group: bool, bot: Bot, *, is_edit: bool) -> Typed | None:
    text, replied = message.words, message.reply_to_message
    if replied and replied.forum_topic_created:  # every message in a topic replies to its start
        replied = None
    quoted = (message.quote.text if message.quote else replied.words) if replied else ""
    first = next(iter(message.entities or message.caption_entities), None)
    if (
        first
        and (first.type, first.offset) == ("bot_command", 0)
        and (said := _COMMAND.match(text))
    ):
        is_second_hand = is_edit or message.forward_origin is not None
        return _command(said, quoted, in_group, bot, is_second_hand=is_second_hand)
    text, mentions = re.subn(rf"(?i)@{bot.username}\b", " ", text) if "@" in text else (text, 0)
    is_to_bot = replied is not None and replied.sender is not None and replied.sender.id == bot.id
    if is_to_bot and text and replied and (action := _prompted(replied)):
        return Typed(action, text)
    if mentions:
        return Typed(None, text, quoted)
    if text and (is_to_bot or not in_group):
        return Typed(None, text, only_if_food=in_group and not answers_us(message, bot))
    return None


def answers_us(message: Message, bot: Bot) -> bool:
    """Say whether the message is a reply to a question or a prompt of this bot's."""
    replied = message.reply_to_message
    if not (replied and replied.sender and replied.sender.id == bot.id):
        return False
    return bool(_QUESTION.search(replied.text) or _prompted(replied))


def _command(
    said: re.Match[str], quoted: str, in_group: bool, bot: Bot, *, is_second_hand: bool
) -> Typed | None:
    name, addressee, text = said[1].lower(), said[2], said.string[said.end() :]
    if addressee and addressee.lower() != bot.username.lower():
        return None
    if (action := BY_NAME.get(name)) is None:
        return Typed(Action.HELP, "") if addressee or not in_group else None
    command = action.command
    if command.kind is Kind.ORDER and is_second_hand:
        return None
    if action is Action.START and text.strip() == Action.HELP:  # from the inline menu
        return Typed(Action.HELP, "")
    return Typed(action, text, quoted if command.kind is Kind.LOOKUP else "")


def _prompted(message: Message) -> Action | None:
    """Telegram does not hand a ForceReply back, so a prompt starts with its command."""
    said = _PROMPT.match(message.text)
    action = BY_NAME.get(said[1]) if said else None
    return action if action and action.command.takes_text else None
