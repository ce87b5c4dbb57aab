"""The parts of an update that the bot reads, under the Bot API's own names."""

from typing import Any

from msgspec import Struct, field

SENDER = "from"


class User(Struct):
    id: int
    is_bot: bool = False
    language_code: str | None = None


class Chat(Struct):
    id: int
    type: str
    is_direct_messages: bool = False  # of a channel: a topic for each stranger

    @property
    def is_group(self) -> bool:
        return self.type != "private" and not self.is_direct_messages


class Entity(Struct):
    type: str
    offset: int


class Text(Struct):
    text: str


class Checklist(Struct):
    tasks: list[Text]


class DirectTopic(Struct):
    topic_id: int
    user: User | None = None


class Button(Struct):
    callback_data: str = ""


class Keyboard(Struct):
    inline_keyboard: list[list[Button]]


class Message(Struct):
    message_id: int
    date: int  # 0 if a tap's message is too old for Telegram to show
    chat: Chat
    sender: User | None = field(default=None, name=SENDER)
    sender_chat: Chat | None = None
    via_bot: User | None = None
    edit_date: int = 0
    text: str = ""
    caption: str = ""
    checklist: Checklist | None = None
    entities: list[Entity] = []
    caption_entities: list[Entity] = []
    media_group_id: str | None = None
    reply_to_message: "Message | None" = None
    quote: Text | None = None
    reply_markup: Keyboard | None = None
    message_thread_id: int | None = None
    is_topic_message: bool = False
    direct_messages_topic: DirectTopic | None = None
    is_automatic_forward: bool = False
    forward_origin: Any = None
    forum_topic_created: Any = None
    migrate_to_chat_id: int | None = None
    migrate_from_chat_id: int | None = None
    left_chat_member: User | None = None

    @property
    def words(self) -> str:
        tasks = self.checklist.tasks if self.checklist else []
        return self.text or self.caption or "\n".join(task.text for task in tasks)


class CallbackQuery(Struct):
    id: str
    sender: User = field(name=SENDER)
    data: str = ""
    message: Message | None = None
    inline_message_id: str | None = None


class InlineQuery(Struct):
    id: str
    sender: User = field(name=SENDER)
    query: str
    offset: str = ""


class ChatMember(Struct):
    status: str
    user: User
    is_member: bool = True  # said only of someone restricted

    @property
    def is_present(self) -> bool:
        return self.status not in ("left", "kicked") and self.is_member

    @property
    def is_admin(self) -> bool:
        return self.status in ("creator", "administrator")


class ChatMemberUpdated(Struct):
    chat: Chat
    sender: User = field(name=SENDER)
    date: int
    old_chat_member: ChatMember
    new_chat_member: ChatMember


class Update(Struct):
    update_id: int
    message: Message | None = None
    edited_message: Message | None = None
    callback_query: CallbackQuery | None = None
    inline_query: InlineQuery | None = None
    my_chat_member: ChatMemberUpdated | None = None
    chat_member: ChatMemberUpdated | None = None


KINDS = [name for name in Update.__struct_fields__ if name != "update_id"]
ATTACHMENTS = frozenset({
    "animation", "audio", "contact", "dice", "document", "game", "invoice", "live_photo",
    "location", "paid_media", "photo", "poll", "rich_message", "sticker", "story", "venue", "video",
    "video_note", "voice",
})  # fmt: skip
