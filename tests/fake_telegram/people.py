"""People who talk to the bot, and the updates that Telegram makes of it."""

import re
from dataclasses import dataclass, replace

from tests.fake_telegram.messages import BOT, DIRECT_MESSAGES, Shown, as_chat, as_message
from tests.fake_telegram.rules import shown_text
from tests.fake_telegram.server import FakeTelegram


@dataclass
class Person:
    telegram: FakeTelegram
    id: int
    language: str = "en"
    group: int | None = None
    name: str = "<b>Cook</b> & Co"

    @property
    def chat_id(self):
        return self.group or self.id

    @property
    def user(self):
        return {
            "id": self.id,
            "is_bot": False,
            "first_name": self.name,
            "language_code": self.language,
        }

    def in_group(self, chat_id=-100):
        return replace(self, group=chat_id)

    def message(self, text=None, **fields):
        message = {"message_id": next(self.telegram.ids), "date": 1, "chat": as_chat(self.chat_id)}
        if self.chat_id == DIRECT_MESSAGES:
            message["direct_messages_topic"] = {"topic_id": self.id, "user": self.user}
        if text is not None:
            message["text"] = text
            if command := re.match(r"/\w+(@\w+)?", text):
                message["entities"] = [
                    {"type": "bot_command", "offset": 0, "length": command.end()}
                ]
        return {**message, "from": self.user, **fields}

    def changing(self, member, old, new):
        """The update for this person's changing a member's status in their group."""
        self.telegram.groups.statuses[self.chat_id, member["id"]] = new
        change = {
            "chat": as_chat(self.chat_id),
            "from": self.user,
            "date": 1,
            "old_chat_member": {"status": old, "user": member},
            "new_chat_member": {"status": new, "user": member},
        }
        return {"my_chat_member" if member == BOT else "chat_member": change}

    def tapping(self, shown, data):
        tap = {
            "id": str(next(self.telegram.ids)),
            "from": self.user,
            "chat_instance": "1",
            "data": data,
        }
        place = (
            {"message": as_message(shown)}
            if shown.chat_id
            else {"inline_message_id": shown.message_id}
        )
        return {"callback_query": tap | place}

    def typing(self, text, offset=""):
        query = {
            "id": str(next(self.telegram.ids)),
            "from": self.user,
            "query": text,
            "offset": offset,
        }
        return {"inline_query": query | {"chat_type": "supergroup" if self.group else "private"}}

    async def reply_to(self, update):
        """The next thing that the bot shows in this chat."""
        since = len(self.telegram.calls)
        self.telegram.push(update)
        call = await self.telegram.until(
            lambda c: c.shown and c.shown.chat_id in (self.chat_id, None), since
        )
        return call.shown

    async def say(self, text=None, **fields):
        return await self.reply_to({"message": self.message(text, **fields)})

    async def reply(self, shown, text):
        return await self.say(text, reply_to_message=as_message(shown))

    async def is_ignored(self, update):
        """Replies keep their order, so an answer to it would come before the next one's."""
        self.telegram.push(update)
        return "Data version" in (await self.say(f"/about@{BOT['username']}")).text

    async def tap(self, shown, label):
        return await self.reply_to(self.tapping(shown, shown.buttons[label]))

    async def toast_for(self, update):
        self.telegram.push(update)
        wanted = update["callback_query"]["id"]
        call = await self.telegram.until(lambda c: c.parameters.get("callback_query_id") == wanted)
        return call.parameters.get("text")

    async def inline(self, text, offset=""):
        update = self.typing(text, offset)
        self.telegram.push(update)
        wanted = update["inline_query"]["id"]
        return (
            await self.telegram.until(lambda c: c.parameters.get("inline_query_id") == wanted)
        ).parameters

    def post(self, result):
        """Picks an inline result."""
        content = result["input_message_content"]
        text = shown_text(content["message_text"], content["parse_mode"])
        shown = Shown(None, f"inline{next(self.telegram.ids)}", text, result["reply_markup"])
        self.telegram.messages[None, shown.message_id] = shown
        return shown
