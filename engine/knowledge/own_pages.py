"""The lines and steps of the operator's recipes, which stay on disk until one is shown."""

import zlib

from msgspec import Struct, msgpack

from engine.model import Model

BLOCK = 256  # recipes are packed together, each block as a part of the model


class Page(Struct, frozen=True, array_like=True):
    """A recipe in its author's words."""

    lines: list[str]
    steps: list[str]


def part_name(block: int) -> str:
    return f"own_pages.{block}"


def packed(pages: list[Page]) -> bytes:
    return zlib.compress(msgpack.encode(pages), level=1)


def read_page(model: Model, number: int) -> Page | None:
    """Read the page of the own recipe that comes after so many others."""
    block, place = divmod(number, BLOCK)
    if (part := model.read_again(part_name(block))) is None:
        return None
    return msgpack.decode(zlib.decompress(part.tobytes()), type=list[Page])[place]
