"""Saved settings, and the changes that can be made to them.

Foods are ids here: an own ingredient may be missing from one engine and back in the next.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from bot.core.request import Refusal
from engine import MAX_AT_HAND, Query, Region

MAX_EXCLUSIONS = 50
ALIAS_LENGTH = 7
NOBODY = "." * ALIAS_LENGTH

Choice = TypeVar("Choice")


class Profile(Struct, frozen=True):
    """One person's settings, stored as JSON: a new field with a default needs no migration.

    In a group a person has a second one, their seat at the table, with restrictions alone.
    """

    diets: frozenset[str] = frozenset()
    excluded: frozenset[int] = frozenset()
    pantry: frozenset[int] = frozenset()
    language: str | None = None
    cuisine: str | None = None
    region: Region | None = None


BLANK = Profile()


def as_profile(query: Query) -> Profile:
    """Return the query's diets and exclusions as they are saved."""
    return Profile(query.diets, frozenset(food.id for food in query.excluded))


def held(query: Query, profile: Profile) -> Query:
    """Return those of the query's diets and exclusions that the profile has."""
    excluded = tuple(food for food in query.excluded if food.id in profile.excluded)
    return Query(excluded=excluded, diets=query.diets & profile.diets)


def not_held(query: Query, profile: Profile) -> Query:
    """Return those of the query's diets and exclusions that the profile lacks."""
    excluded = tuple(food for food in query.excluded if food.id not in profile.excluded)
    return Query(excluded=excluded, diets=query.diets - profile.diets)


class Restrictions(NamedTuple):
    diets: frozenset[str] = frozenset()
    excluded: frozenset[int] = frozenset()


UNRESTRICTED = Restrictions()


def restrictions_of(profiles: Iterable[Profile | Restrictions]) -> Restrictions:
    diets, excluded = UNRESTRICTED
    for profile in profiles:
        diets, excluded = diets | profile.diets, excluded | profile.excluded
    return Restrictions(diets, excluded)


def with_restrictions(profile: Profile, added: Profile) -> Profile:
    diets, excluded = restrictions_of((profile, added))
    return replace(profile, diets=diets, excluded=excluded)


class Saved(Struct, frozen=True):
    """All the settings that bear on one request."""

    own: Profile = BLANK  # outside a private chat, without its pantry
    here: Profile = BLANK  # `own`, or in a group this person's seat
    table: Mapping[int, Profile] = field(default_factory=dict)  # the group's seats, by user id
    askers: Restrictions = UNRESTRICTED  # of the person whose list was tapped
    alias: str = NOBODY  # stands for this person in buttons
    is_pending: bool = False  # some of `here` still waits for the database

    @property
    def restrictions(self) -> Restrictions:
        """All that the reply must suit."""
        return restrictions_of((self.own, self.askers, *self.table.values()))


class Edit(Struct, frozen=True):
    """Sets gain `add` and lose `remove`. A single choice is set by `add`, and unset by `remove`.

    In a group, restrictions go to the person's seat, and a pantry is refused.
    """

    add: Profile = BLANK
    remove: Profile = BLANK

    def applied_to(self, old: Profile) -> Profile | Refusal:
        """All of it, or past a limit none of it."""
        add, remove = self.add, self.remove
        new = Profile(
            old.diets - remove.diets | add.diets,
            old.excluded - remove.excluded | add.excluded,
            old.pantry - remove.pantry | add.pantry,
            _chosen(old.language, add.language, remove.language),
            _chosen(old.cuisine, add.cuisine, remove.cuisine),
            _chosen(old.region, add.region, remove.region),
        )
        if len(new.pantry) > MAX_AT_HAND:
            return Refusal.PANTRY_IS_FULL
        if len(new.excluded) > MAX_EXCLUSIONS:
            return Refusal.TOO_MANY_EXCLUSIONS
        return new


def _chosen(old: Choice | None, added: Choice | None, removed: Choice | None) -> Choice | None:
    return added or (None if removed else old)


class Forget(Struct, frozen=True):
    """All that is stored about the person, in groups too."""


class ClearTable(Struct, frozen=True):
    """Everyone's seat in the group. A person who asks for it must be one of the group's admins."""


class LeaveTable(Struct, frozen=True):
    user_id: int


class MoveTable(Struct, frozen=True):
    old_chat_id: int


Change = Edit | Forget | ClearTable | LeaveTable | MoveTable
