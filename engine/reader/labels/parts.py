"""Cutting a label into its parts, and finding its additives' numbers."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

OPENING, CLOSING = frozenset("([{"), frozenset(")]}")

_SEPARATOR = re.compile(r"((?<!\d),|,(?!\d)|(?<!\d)\.|\.(?!\d)|[;:()\[\]{}\n•·|!?]| [-–—]+ )")
# The Cyrillic Е looks like the Latin one. "E 100 g" is "and 100 g" in Italian.
_ADDITIVE = re.compile(
    r"(?<![^\W_])(?:[eе]|ins|sin)[ -]?(\d{3,4})(?! ?(?:%|g\b|ml\b))"
    r"(?:[a-hа-е]?(?: ?\(?[iv]{1,3}\)?)?)"
    r"(?![^\W_])",
    re.IGNORECASE,
)
_BARE_NUMBER = re.compile(r"\s*(\d{3,4})[a-h]?\s*")
_ENTITY = re.compile(r"&(?:quot|amp|lt|gt|nbsp);")


class Part(NamedTuple):
    text: str
    before: str  # the mark that parts it from the last
    numbers: tuple[str, ...] = ()  # of additives, taken out of the text


def parts_of(text: str) -> Iterator[Part]:
    """Yield what stands between punctuation. Brackets nest, so each is only another mark."""
    marked = _ADDITIVE.sub(
        lambda found: f" \0{found[1]}\0 ", _ENTITY.sub(" ", text.replace("\0", " "))
    )
    cut = ["", *_SEPARATOR.split(marked)]
    for before, part in zip(cut[::2], cut[1::2], strict=True):
        if before in ("(", ",") and (bare := _BARE_NUMBER.fullmatch(part)):  # "emulsifier (471)"
            yield Part("", before, (bare[1],))
        else:
            between = part.split("\0")
            yield Part(" ".join(between[::2]), before, tuple(between[1::2]))


def bracket_after(parts: Sequence[Part], at: int) -> range:
    """Return the places of the parts in the closed bracket that follows a part, if one does."""
    depth = 0
    for end in range(at + 1, len(parts)):
        depth += (parts[end].before in OPENING) - (parts[end].before in CLOSING)
        if depth <= 0:
            return range(at + 1, end)
    return range(0)
