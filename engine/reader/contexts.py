"""Words that narrow a question: a cuisine, a course, a kind of dish, a season or a purpose."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.reader.phrasebook import Context, Phrasebook

LONGEST = 4  # words


class Span(NamedTuple):
    start: int
    end: int
    context: Context
    is_exact: bool  # written as listed, and not merely with the same stems


def context_spans(book: Phrasebook, words: Sequence[str]) -> Iterator[Span]:
    """From left to right, the longest at each place."""
    stems, start = book.stems(words), 0
    while start < len(words):
        ends = range(min(start + LONGEST, len(words)), start, -1)
        for end in ends if stems[start] in book.context_openings else ():
            exact = book.contexts.get(" ".join(words[start:end]))
            if context := exact or book.contexts_by_stem.get(" ".join(stems[start:end])):
                yield Span(start, end, context, bool(exact))
                start = end - 1
                break
        start += 1
