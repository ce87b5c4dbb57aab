"""Keeping the order in which things were said."""

from collections.abc import Iterable
from typing import TypeVar

Item = TypeVar("Item")


def distinct(items: Iterable[Item | None]) -> tuple[Item, ...]:
    """Each once, without what is empty or None."""
    return tuple(dict.fromkeys(filter(None, items)))
