"""Parting words that are written as one: "Magermilchjoghurtpulver", "Raps- und Sonnenblumenöl"."""

import re
from collections.abc import Callable
from functools import cache

from engine.reader.text import fold

LINKS = ("", "n", "s", "en", "e", "es", "er")  # the letters between two parts
SHORT_PARTS = ("ei", "ol")  # all other parts have three letters or more
LONGEST = 45  # letters

_SHARED_HEAD = re.compile(
    r"([^\W\d_]{2,40})_?-(?=((?:,\s*[^\W\d]{2,40}-)*\s+\S{1,8}\s+)_?([^\W\d_]{4,45}))"
)

IsKnown = Callable[[str], bool]


def with_heads_shared(text: str, is_known: IsKnown) -> str:
    """Complete "Hasel-" in "Hasel- und Walnusskerne", where that makes a known word."""

    def completed(found: re.Match[str]) -> str:
        first, last = found[1], found[3]
        if is_known(fold(first)):
            return found[0]
        whole = (first + last[at:] for at in range(2, len(last) - 1))
        return next((word for word in whole if is_known(fold(word))), found[0])

    return _SHARED_HEAD.sub(completed, text) if "-" in text else text


def parted(word: str, is_known: IsKnown) -> list[str] | None:
    """Return the fewest known words that spell a folded word, or None if none do."""

    @cache
    def best(rest: str) -> tuple[str, ...] | None:
        if not rest:
            return ()
        found = []
        for end in range(len(rest), 1, -1):
            head = rest[:end]
            if end == 2 and head not in SHORT_PARTS:
                continue
            # "Kirsch" stands for "Kirsche" before another part.
            spellings = (head, f"{head}e") if end < len(rest) and end > 3 else (head,)
            if known := next(filter(is_known, spellings), None):
                for link in filter(rest[end:].startswith, LINKS):
                    if (tail := best(rest[end + len(link) :])) is not None:
                        found.append((known, *tail))
        return min(found, key=len, default=None)

    parts = best(word) if len(word) <= LONGEST else None
    return list(parts) if parts else None
