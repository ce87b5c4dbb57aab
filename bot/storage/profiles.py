"""Changing saved settings. Each method runs within its caller's transaction."""

import base64
import hmac
from typing import NamedTuple, assert_never

from msgspec import json
from msgspec.structs import replace
from sqlalchemy import Connection, delete, update

from bot.core.request import Refusal
from bot.core.saved import (
    ALIAS_LENGTH,
    BLANK,
    NOBODY,
    Change,
    ClearTable,
    Edit,
    Forget,
    LeaveTable,
    MoveTable,
    Profile,
    with_restrictions,
)
from bot.storage.database import Database
from bot.storage.memos import forget_last_lookup
from bot.storage.schema import PRIVATE, profiles

decode_profile = json.Decoder(Profile).decode


class Party(NamedTuple):
    """Whose settings a request depends on."""

    user_id: int | None
    group_id: int | None = None
    asker: str = NOBODY  # the alias in a tapped button
    is_private: bool = False

    @property
    def seat(self) -> tuple[int, int]:
        """The chat and the user under which this person's restrictions are saved here."""
        return self.group_id or PRIVATE, self.user_id or 0


def alias(user_id: int | None, salt: bytes) -> str:
    """Stands for a person in buttons. With a bare id, forged taps could probe their diet."""
    if user_id is None or not salt:
        return NOBODY
    digest = hmac.digest(salt, str(user_id).encode(), "sha256")
    return base64.b64encode(digest[:6]).decode()[:ALIAS_LENGTH]


class Profiles:
    def __init__(self, database: Database) -> None:
        self._database = database

    def apply(self, connection: Connection, change: Change, party: Party) -> Refusal | None:
        """A change that is refused leaves all as it was."""
        user_id, group_id = party.user_id, party.group_id
        seats = delete(profiles).filter_by(chat_id=group_id)  # without a group, it matches none
        match change:
            case Edit() | Forget() if user_id is None:
                return Refusal.ANONYMOUS
            case Edit():
                return self._edit(connection, change, party)
            case Forget():
                connection.execute(delete(profiles).filter_by(user_id=user_id))
                forget_last_lookup(connection, user_id)
            case ClearTable():
                connection.execute(seats)
            case LeaveTable():
                connection.execute(seats.filter_by(user_id=change.user_id))
            case MoveTable():
                self._move(connection, change.old_chat_id, group_id or PRIVATE)
            case _:
                assert_never(change)
        return None

    def _edit(self, connection: Connection, edit: Edit, party: Party) -> Refusal | None:
        if not party.is_private and (edit.add.pantry or edit.remove.pantry):
            return Refusal.PRIVATE_ONLY
        edits = {PRIVATE: edit}
        if party.group_id:
            edits = {
                PRIVATE: Edit(_without_restrictions(edit.add), _without_restrictions(edit.remove)),
                party.group_id: Edit(_restrictions(edit.add), _restrictions(edit.remove)),
            }
        assert party.user_id is not None
        return self._save(connection, party.user_id, edits)

    def _move(self, connection: Connection, old_id: int, new_id: int) -> None:
        """Someone who already has a seat there keeps the restrictions of both."""
        taken = delete(profiles).filter_by(chat_id=old_id)
        rows = connection.execute(taken.returning(profiles.c.user_id, profiles.c.settings))
        for user_id, settings in rows.all():
            old = self._lock(connection, new_id, user_id)
            _write(connection, new_id, user_id, with_restrictions(old, decode_profile(settings)))

    def _save(self, connection: Connection, user_id: int, edits: dict[int, Edit]) -> Refusal | None:
        old = {chat_id: self._lock(connection, chat_id, user_id) for chat_id in edits}
        new, refusal = {}, None
        for chat_id, edit in edits.items():
            outcome = edit.applied_to(old[chat_id])
            if isinstance(outcome, Refusal):
                refusal = outcome
            else:
                new[chat_id] = outcome
        for chat_id, profile in (old if refusal else new).items():
            _write(connection, chat_id, user_id, profile)
        return refusal

    def _lock(self, connection: Connection, chat_id: int, user_id: int) -> Profile:
        """Makes sure of a row, which another replica must then wait for, and reads it."""
        known_as = alias(user_id, self._database.salt)
        insert = self._database.insert(profiles).values(
            chat_id=chat_id, user_id=user_id, alias=known_as, settings="{}"
        )
        upsert = insert.on_conflict_do_update(
            index_elements=["chat_id", "user_id"], set_={"alias": known_as}
        )
        return decode_profile(connection.scalars(upsert.returning(profiles.c.settings)).one())


def _write(connection: Connection, chat_id: int, user_id: int, profile: Profile) -> None:
    settings = json.encode(profile, order="deterministic").decode()
    statement = delete(profiles) if profile == BLANK else update(profiles).values(settings=settings)
    connection.execute(statement.filter_by(chat_id=chat_id, user_id=user_id))


def _restrictions(profile: Profile) -> Profile:
    return Profile(profile.diets, profile.excluded)


def _without_restrictions(profile: Profile) -> Profile:
    return replace(profile, diets=BLANK.diets, excluded=BLANK.excluded)
