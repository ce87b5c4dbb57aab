"""The lines and steps of the operator's recipes, which stay on disk until one is shown."""

import zlib

from msgspec import Struct, msgpack

from engine.model import Model

BLOCK = 256  # recipes are packed together, each block as a part of the model


class Page(Struct, frozen=True, array_like=True):
    """A recipe in its author's words."""

    lines: list[str]
    steps: list[str]
    serves: int | None = None
    minutes: int | None = None


def part_name(block: int) -> str:
    return f"own_pages.{block}"


def packed(pages: list[Page]) -> bytes:
    return zlib.compress(msgpack.encode(pages), level=1)


class OwnPages:
    def __init__(self, model: Model) -> None:
        """Keep the model's file open if it has pages. A reload leaves an open file as it was."""
        self._parts = model.arrays if part_name(0) in model.arrays else {}

    def page(self, number: int) -> Page | None:
        """Read the page of the own recipe that comes after so many others."""
        block, place = divmod(number, BLOCK)
        if part_name(block) not in self._parts:
            return None
        encoded = zlib.decompress(self._parts[part_name(block)].tobytes())
        return msgpack.decode(encoded, type=list[Page])[place]
