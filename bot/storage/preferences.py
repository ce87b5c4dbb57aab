"""Saved diets and languages. Read afresh for every request, so no cache can go stale."""

import base64
import hmac
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Connection,
    Executable,
    bindparam,
    delete,
    literal,
    select,
    union_all,
)

from bot.storage.database import Batcher, Database
from bot.storage.schema import PRIVATE, diets, languages

ALIAS_LENGTH = 7
NOBODY = "." * ALIAS_LENGTH


class Party(NamedTuple):
    """Whose settings a request depends on."""

    user_id: int | None
    group_id: int | None = None
    asker: str = NOBODY  # the alias in a tapped button


class Saved(NamedTuple):
    language: str | None
    own: frozenset[str]
    askers: frozenset[str]
    table: frozenset[str]
    own_at_table: frozenset[str]
    alias: str


_USERS = bindparam("users", type_=BigInteger, expanding=True)
_COLUMNS = diets.c.chat_id, diets.c.user_id, diets.c.diet, diets.c.alias
_READ: Executable = union_all(
    select(*_COLUMNS).where(diets.c.chat_id == PRIVATE, diets.c.user_id.in_(_USERS)),
    select(*_COLUMNS).where(diets.c.alias.in_(bindparam("aliases", expanding=True))),
    select(*_COLUMNS).where(diets.c.chat_id.in_(bindparam("groups", expanding=True))),
    select(literal(None, BigInteger), *languages.c, literal("")).where(
        languages.c.user_id.in_(_USERS)
    ),
)


class Preferences:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.read = Batcher(database, self._read)

    async def add_diets(self, user_id: int, group_id: int | None, names: Collection[str]) -> None:
        def add(connection: Connection) -> None:
            row = {
                "chat_id": group_id or PRIVATE,
                "user_id": user_id,
                "alias": self._alias(user_id),
            }
            insert = self._database.insert(diets).on_conflict_do_nothing()
            connection.execute(insert, [row | {"diet": name} for name in names])

        await self._database.run(add)

    async def remove_diets(
        self, user_id: int, group_id: int | None, names: Collection[str] | None = None
    ) -> None:
        """Those named, or all that this person has in this chat."""
        statement = delete(diets).filter_by(chat_id=group_id or PRIVATE, user_id=user_id)
        if names is not None:
            statement = statement.where(diets.c.diet.in_(names))
        await self._database.run(lambda connection: connection.execute(statement))

    async def set_language(self, user_id: int, language: str) -> None:
        insert = self._database.insert(languages).values(user_id=user_id, language=language)
        statement = insert.on_conflict_do_update(
            index_elements=["user_id"], set_={"language": language}
        )
        await self._database.run(lambda connection: connection.execute(statement))

    async def forget(self, user_id: int) -> None:
        def forget(connection: Connection) -> None:
            for table in (diets, languages):
                connection.execute(delete(table).filter_by(user_id=user_id))

        await self._database.run(forget)

    async def move_group(self, old_id: int, new_id: int) -> None:
        moved = select(literal(new_id, BigInteger), *_COLUMNS[1:]).where(diets.c.chat_id == old_id)
        insert = self._database.insert(diets).from_select(_COLUMNS, moved).on_conflict_do_nothing()

        def move(connection: Connection) -> None:
            connection.execute(insert)
            connection.execute(delete(diets).filter_by(chat_id=old_id))

        await self._database.run(move)

    def _alias(self, user_id: int | None) -> str:
        """Stands for a person in buttons. With a bare id, forged taps could probe their diet."""
        if user_id is None:
            return NOBODY
        digest = hmac.digest(self._database.salt, str(user_id).encode(), "sha256")
        return base64.b64encode(digest[:6]).decode()[:ALIAS_LENGTH]

    def _read(self, connection: Connection, parties: list[Party]) -> list[Saved]:
        wanted = {
            "users": list({party.user_id for party in parties} - {None}),
            "groups": list({party.group_id for party in parties} - {None}),
            "aliases": list({party.asker for party in parties} - {NOBODY}),
        }
        chosen: dict[int | None, str] = {}
        found: dict[object, set[str]] = defaultdict(set)
        for chat_id, user_id, value, alias in connection.execute(_READ, wanted).all():
            if chat_id is None:
                chosen[user_id] = value
            else:
                found[chat_id, user_id].add(value)
                found[alias if chat_id == PRIVATE else chat_id].add(value)

        def at(key: object) -> frozenset[str]:
            return frozenset(found.get(key, ()))

        return [
            Saved(
                chosen.get(user),
                own=at((PRIVATE, user)),
                askers=at(asker),
                table=at(group),
                own_at_table=at((group, user)),
                alias=self._alias(user),
            )
            for user, group, asker in parties
        ]
