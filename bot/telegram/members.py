"""Asking Telegram who is in a group. It does not always say when someone leaves."""

import asyncio
from collections.abc import Iterable

import msgspec
from cachetools import TTLCache
from telegram.error import TelegramError

from bot.dispatch.jobs import Origin
from bot.telegram.api import Api
from bot.telegram.payloads import ChatMember

PATIENCE = 1.5  # seconds; other updates wait for the answer
PRESENCE_LIFE = 10 * 60
ADMIN_LIFE = 10
CHECKED_AT_ONCE = 20
REMEMBERED = 10_000


class Members:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._checked: TTLCache[tuple[int, int], bool] = TTLCache(REMEMBERED, PRESENCE_LIFE)
        self._admins: TTLCache[tuple[int, int], bool] = TTLCache(REMEMBERED, ADMIN_LIFE)

    async def is_admin(self, origin: Origin) -> bool:
        if not (origin.in_group and origin.chat_id and origin.user_id):
            return origin.is_anonymous_admin
        seat = origin.chat_id, origin.user_id
        if (is_admin := self._admins.get(seat)) is None:
            member = await self._member(*seat)
            is_admin = self._admins[seat] = member is not None and member.is_admin
        return is_admin

    async def gone(self, chat_id: int, user_ids: Iterable[int]) -> list[int]:
        """Of those not asked about lately, the ones who have left. In doubt, a member stays."""
        due = [each for each in user_ids if (chat_id, each) not in self._checked][:CHECKED_AT_ONCE]
        self._checked.update({(chat_id, user_id): True for user_id in due})
        members = await asyncio.gather(*(self._member(chat_id, user_id) for user_id in due))
        return [member.user.id for member in members if member and not member.is_present]

    async def _member(self, chat_id: int, user_id: int) -> ChatMember | None:
        parameters = {"chat_id": chat_id, "user_id": user_id}
        try:
            async with asyncio.timeout(PATIENCE):
                return msgspec.convert(
                    await self._api.post("getChatMember", parameters), ChatMember
                )
        except (TelegramError, TimeoutError):
            return None
