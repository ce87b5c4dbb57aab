"""The bot's messages, as people see them and as Telegram describes them."""

import re
from dataclasses import dataclass

BOT = {"id": 4242, "is_bot": True, "first_name": "foodpair", "username": "FoodpairTestBot"}
DIRECT_MESSAGES = -2_002_147_483_700  # the chat of a channel's direct messages


@dataclass
class Shown:
    """A message from the bot, as it now stands in its chat."""

    chat_id: int | None
    message_id: int | str
    text: str
    markup: dict | None = None
    thread_id: int | None = None
    reply_to: int | None = None
    photo: bytes | str | None = None
    direct_topic_id: int | None = None

    @property
    def buttons(self):
        """Each label with its callback data, or with the whole button if it is of another kind."""
        rows = (self.markup or {}).get("inline_keyboard", [])
        return {
            button["text"]: button.get("callback_data", button) for row in rows for button in row
        }

    @property
    def names(self):
        """The entries of a list, in lower case."""
        return [name.lower() for name in re.findall(r"(?m)^\d+\. (.+?)(?:: | [–—] )", self.text)]


def as_chat(chat_id):
    chat = {"id": chat_id, "type": "private" if chat_id > 0 else "supergroup"}
    return chat | {"is_direct_messages": True} if chat_id == DIRECT_MESSAGES else chat


def as_message(shown):
    message = {
        "message_id": shown.message_id,
        "date": 1,
        "chat": as_chat(shown.chat_id),
        "from": BOT,
    }
    if shown.thread_id:
        message |= {"message_thread_id": shown.thread_id, "is_topic_message": True}
    if shown.direct_topic_id:
        message["direct_messages_topic"] = {"topic_id": shown.direct_topic_id}
    if shown.buttons:  # a ForceReply is not handed back
        message["reply_markup"] = shown.markup
    if shown.photo is None:
        return message | {"text": shown.text}
    size = {"file_id": f"file{shown.message_id}", "file_unique_id": "u", "width": 1, "height": 1}
    return message | {"photo": [size], "caption": shown.text}
