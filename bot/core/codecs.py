"""The kinds of field that a request is described with.

A codec turns a value into plain data and back, and raises `ValueError` for what is out of range.
`is_short` asks for a button's form, in which a field goes by its place in its record and a name
by its checksum. So a new name, or a new last field, changes no code that was already sent.
"""

import inspect
from binascii import crc_hqx
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import compress
from operator import attrgetter, ne
from typing import Any, Protocol

from engine import Ingredient


class Codec(Protocol):
    def dump(self, value: Any, is_short: bool) -> object: ...

    def load(self, plain: Any) -> Any: ...


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError("a field of a request is out of its range")


@dataclass
class Number:
    """From 0 to `most`. It is whole if `most` is."""

    most: float

    def dump(self, value: float, is_short: bool) -> float:
        return self.load(value)

    def load(self, plain: float) -> float:
        _require(isinstance(plain, int | type(self.most)) and 0 <= plain <= self.most)
        return plain


@dataclass
class Flag:
    def dump(self, value: bool, is_short: bool) -> bool:
        return bool(value)

    def load(self, plain: bool) -> bool:
        return bool(plain)


class Name:
    """One of these strings, or a member of this `StrEnum`."""

    def __init__(self, choices: Iterable[str]) -> None:
        codes = {choice: crc_hqx(choice.encode(), 0) for choice in choices}
        uses = Counter(codes.values())
        # Names that share a checksum are spelt out.
        self._codes = {
            choice: code if uses[code] == 1 else str(choice) for choice, code in codes.items()
        }
        self._choices = {
            plain: choice for choice, code in self._codes.items() for plain in (code, str(choice))
        }

    def dump(self, value: str, is_short: bool) -> int | str:
        _require(value in self._codes)
        return self._codes[value] if is_short else str(value)

    def load(self, plain: int | str) -> str:
        _require(plain in self._choices)
        return self._choices[plain]


@dataclass
class Food:
    by_id: Mapping[int, Ingredient]

    def dump(self, value: Ingredient, is_short: bool) -> int:
        return value.id

    def load(self, plain: int) -> Ingredient:
        _require(plain in self.by_id)
        return self.by_id[plain]


@dataclass
class Several:
    item: Codec
    most: int
    container: type[tuple[Any, ...]] | type[frozenset[Any]] = tuple

    def dump(self, value: Any, is_short: bool) -> list[object]:
        _require(len(value) <= self.most)
        ordered = sorted(value) if self.container is frozenset else value
        return [self.item.dump(item, is_short) for item in ordered]

    def load(self, plain: list[object]) -> Any:
        _require(isinstance(plain, list) and len(plain) <= self.most)
        return self.container(map(self.item.load, plain))


@dataclass
class Words:
    """A person's own text is never stored: only that there was some."""

    def dump(self, value: tuple[str, ...], is_short: bool) -> bool:
        return True

    def load(self, plain: bool) -> tuple[str, ...]:
        return ("…",)


class Record:
    """A dataclass or a named tuple, with a codec for each field. Defaults are left out."""

    def __init__(self, make: Callable[..., object], **codecs: Codec) -> None:
        parameters = inspect.signature(make).parameters
        if undescribed := parameters.keys() ^ codecs.keys():
            raise TypeError(f"{make.__name__} and its description differ in {undescribed}")
        self._make = make
        self._codecs = codecs
        self._names = {key: name for place, name in enumerate(codecs) for key in (place, name)}
        self._values = attrgetter(*codecs)
        self._defaults = [parameters[name].default for name in codecs]
        self._fields = [(place, *named) for place, named in enumerate(codecs.items())]

    def dump(self, value: object, is_short: bool) -> dict[int | str, object]:
        values = self._values(value)
        return {
            place if is_short else name: codec.dump(values[place], is_short)
            for place, name, codec in compress(self._fields, map(ne, values, self._defaults))
        }

    def load(self, plain: dict[int | str, object]) -> Any:
        _require(isinstance(plain, dict) and plain.keys() <= self._names.keys())
        named = ((self._names[key], held) for key, held in plain.items())
        return self._make(**{name: self._codecs[name].load(held) for name, held in named})
