"""Reading all that a batch of updates depends on, in one statement.

It is read afresh for every request, so no cache can go stale.
"""

import time
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import (
    BigInteger,
    Connection,
    Text,
    bindparam,
    cast,
    null,
    select,
    union_all,
)

from bot.core.saved import BLANK, NOBODY, Profile, Saved, restrictions_of, with_restrictions
from bot.storage.database import Database
from bot.storage.memos import last_lookup
from bot.storage.profiles import Party, alias, decode_profile
from bot.storage.schema import PRIVATE, jobs, memos, profiles


class Wanted(NamedTuple):
    party: Party
    job_key: int | None = None
    button_key: str | None = None


class Recalled(Struct, frozen=True):
    saved: Saved
    last_lookup: str | None = None  # as JSON, like the next
    button: str | None = None
    is_repeat: bool = False


@dataclass
class _Rows:
    by_chat: dict[int | None, dict[int, Profile]] = field(default_factory=lambda: defaultdict(dict))
    by_alias: dict[str, Profile] = field(default_factory=dict)
    memos: dict[str | None, str] = field(default_factory=dict)
    job_keys: set[int] = field(default_factory=set)


class Recall:
    def __init__(self, database: Database) -> None:
        self._database = database
        # Restrictions that the database could not take yet, by chat and user. They hold already.
        self.pending: dict[tuple[int, int], Profile] = {}
        among, is_own = database.among, profiles.c.chat_id == PRIVATE
        no_number, no_text = cast(null(), BigInteger), cast(null(), Text)
        parts: dict[str, Any] = {
            "users": select(profiles).where(is_own, among(profiles.c.user_id, "users")),
            "aliases": select(profiles).where(among(profiles.c.alias, "aliases")),
            "groups": select(profiles).where(among(profiles.c.chat_id, "groups")),
            "names": select(no_number, no_number, memos.c.name, memos.c.request).where(
                among(memos.c.name, "names"), memos.c.expires > bindparam("now")
            ),
            "keys": select(no_number, jobs.c.key, no_text, no_text).where(
                among(jobs.c.key, "keys")
            ),
        }
        self._statement = cache(lambda *names: union_all(*(parts[name] for name in names)))

    async def read(self, wanted: list[Wanted]) -> list[Recalled]:
        return await self._database.read(lambda connection: self.within(connection, wanted))

    def within(self, connection: Connection, wanted: list[Wanted]) -> list[Recalled]:
        rows = self._fetch(connection, wanted)
        return [
            Recalled(
                self._saved(party, rows),
                rows.memos.get(last_lookup(party.user_id)) if party.is_private else None,
                rows.memos.get(button_key),
                job_key in rows.job_keys,
            )
            for party, job_key, button_key in wanted
        ]

    def _fetch(self, connection: Connection, wanted: list[Wanted]) -> _Rows:
        parties = [each.party for each in wanted]
        lists: dict[str, list[Any]] = {
            "users": [party.user_id for party in parties if party.user_id],
            "groups": [party.group_id for party in parties if party.group_id],
            "aliases": [party.asker for party in parties if party.asker != NOBODY],
            "names": [last_lookup(party.user_id) for party in parties if party.is_private]
            + [each.button_key for each in wanted if each.button_key],
            "keys": [each.job_key for each in wanted if each.job_key],
        }
        rows, needed = _Rows(), {name: values for name, values in lists.items() if values}
        if not needed:
            return rows
        found = connection.execute(self._statement(*needed), {**needed, "now": time.time()})
        for chat_id, number, name, text in found.all():
            if text is None:
                rows.job_keys.add(number)
            elif chat_id is None:
                rows.memos[name] = text
            else:
                profile = rows.by_chat[chat_id][number] = decode_profile(text)
                if chat_id == PRIVATE:
                    rows.by_alias[name] = profile
        for (chat_id, user_id), added in self.pending.items():
            old = rows.by_chat[chat_id].get(user_id, BLANK)
            profile = rows.by_chat[chat_id][user_id] = with_restrictions(old, added)
            if chat_id == PRIVATE:
                rows.by_alias[alias(user_id, self._database.salt)] = profile
        return rows

    def _saved(self, party: Party, rows: _Rows) -> Saved:
        user_id = party.user_id or 0
        own, table = rows.by_chat[PRIVATE].get(user_id, BLANK), rows.by_chat[party.group_id]
        if own.pantry and not party.is_private:
            own = replace(own, pantry=BLANK.pantry)
        return Saved(
            own,
            table.get(user_id, BLANK) if party.group_id else own,
            table,
            restrictions_of([rows.by_alias.get(party.asker, BLANK)]),
            alias(party.user_id, self._database.salt),
            party.seat in self.pending,
        )
