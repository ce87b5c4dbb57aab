"""Who is in which group, and which of a group's messages reach the bot."""

import re

SERVICE = {"left_chat_member", "new_chat_members", "migrate_to_chat_id", "migrate_from_chat_id"}


class Groups:
    def __init__(self, bot):
        self.privacy_mode = True  # as BotFather leaves it
        self.statuses = {}  # by chat and user; anyone else is a plain member
        self._bot = bot
        self._last_bot = {}  # to post in each chat

    def status(self, chat_id, user_id):
        return self.statuses.get((chat_id, user_id), "member")

    def note_post(self, chat_id, bot_id):
        self._last_bot[chat_id] = bot_id

    def delivers(self, update):
        if changed := _part(update, "chat_member"):
            return self._is_admin(changed["chat"]["id"])
        message = _part(update, "message") or _part(update, "edited_message")
        chat = _part(message, "chat")
        if chat.get("type") not in ("group", "supergroup") or chat.get("is_direct_messages"):
            return True
        if _part(message, "from").get("is_bot") and "sender_chat" not in message:
            self.note_post(chat["id"], message["from"]["id"])
        return not self.privacy_mode or self._is_admin(chat["id"]) or self._is_for_bot(message)

    def _is_admin(self, chat_id):
        return self.status(chat_id, self._bot["id"]) == "administrator"

    def _is_for_bot(self, message):
        """A plain mention is not."""
        own_id = self._bot["id"]
        users = _part(_part(message, "reply_to_message"), "from"), _part(message, "via_bot")
        if SERVICE & message.keys() or any(user.get("id") == own_id for user in users):
            return True
        command = re.match(r"/\w+(?:@(\w+))?", message.get("text", ""))
        if command and command[1]:
            return command[1].lower() == self._bot["username"].lower()
        return bool(command) and self._last_bot.get(message["chat"]["id"], own_id) == own_id


def _part(payload, name):
    """Tests also send updates that are malformed."""
    part = payload.get(name)
    return part if isinstance(part, dict) else {}
