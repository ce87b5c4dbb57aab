"""How something stands with a restriction."""

from enum import StrEnum, auto


class Standing(StrEnum):
    CONTAINS = auto()
    MAY_CONTAIN = auto()
    UNKNOWN = auto()
    NOT_FOUND = auto()  # every word was accounted for, and none speaks against it
