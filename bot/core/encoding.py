"""A request as versioned JSON, for storage, and packed, for a button."""

from base64 import b64decode, b64encode
from hashlib import blake2b
from typing import NamedTuple
from weakref import WeakKeyDictionary

from msgspec import json, msgpack
from msgspec.structs import replace

from bot.core.fields import describe
from bot.core.request import NO_REMARKS, Request
from engine import Engine

JSON_VERSION = 1
BUTTON_VERSION = b"\x03"  # a new one retires every button that was sent
PACKED_LENGTH = 56  # of a button's 64 bytes
KEY_MARK = "#"  # base64 has none

_encodings: "WeakKeyDictionary[Engine, Encoding]" = WeakKeyDictionary()


class StaleError(Exception):
    """It is from another release or forged, has expired, or names a food that is no more."""


class Packed(NamedTuple):
    data: str
    to_store: str | None = None  # the JSON of a request too big to pack; `data` is then its key


class Encoding:
    def __init__(self, engine: Engine) -> None:
        self._description = describe(engine)

    @staticmethod
    def of(engine: Engine) -> "Encoding":
        return _encodings.get(engine) or _encodings.setdefault(engine, Encoding(engine))

    def to_json(self, request: Request) -> str:
        fields = self._description.dump(request, is_short=False)
        return json.encode({"version": JSON_VERSION, "request": fields}).decode()

    def from_json(self, text: str | bytes) -> Request:
        stored = json.decode(text)
        if stored["version"] != JSON_VERSION:
            raise StaleError
        return self._load(stored["request"])

    def pack(self, request: Request) -> Packed:
        request = replace(request, remarks=NO_REMARKS)
        fields = msgpack.encode(self._description.dump(request, is_short=True))
        data = b64encode(BUTTON_VERSION + fields).decode()
        if len(data) <= PACKED_LENGTH:
            return Packed(data)
        text = self.to_json(request)
        return Packed(KEY_MARK + blake2b(text.encode(), digest_size=12).hexdigest(), text)

    def unpack(self, data: str, stored: str | None = None) -> Request:
        """`stored` is what the database holds under `data`, if that is a key."""
        if stored:
            return self.from_json(stored)
        try:
            packed = b64decode(data, validate=True)
            if not packed.startswith(BUTTON_VERSION):
                raise StaleError
            fields = msgpack.decode(packed.removeprefix(BUTTON_VERSION))
        except (ValueError, TypeError) as error:
            raise StaleError from error
        return replace(self._load(fields), remarks=NO_REMARKS)

    def _load(self, fields: dict[int | str, object]) -> Request:
        try:
            request: Request = self._description.load(fields)
        except (ValueError, TypeError) as error:
            raise StaleError from error
        return request


def is_key(data: str) -> bool:
    return data.startswith(KEY_MARK) and data[1:].isalnum() and data.isascii()
