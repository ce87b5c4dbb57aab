"""Words that narrow a question: a course, a kind of dish, a season or a purpose."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from engine.reader.words.meanings import CONTEXT_FIELDS, Context
from engine.reader.words.tables import WordTables

LONGEST = 4  # words


class Span(NamedTuple):
    start: int
    end: int
    context: Context
    is_exact: bool  # written as listed, and not merely with the same stems


class ContextBook:
    """Apart from a phrasebook's names, so that "homemade bread" in a recipe line stays bread."""

    def __init__(
        self,
        tables: WordTables,
        stems: Callable[[Sequence[str]], list[str]],
        fields: Sequence[str] = CONTEXT_FIELDS,
    ) -> None:
        self._fields = fields
        self._tables = tables
        self._stems = stems

    def prepare(self) -> None:
        _ = self._openings

    def spans(self, words: Sequence[str]) -> Iterator[Span]:
        """From left to right, the longest at each place."""
        stems, openings, taken = self._stems(words), self._openings, 0
        for start, stem in enumerate(stems):
            if stem not in openings or start < taken:
                continue
            for end in range(min(start + LONGEST, len(words)), start, -1):
                exact = self.exact.get(" ".join(words[start:end]))
                if context := exact or self._by_stem.get(" ".join(stems[start:end])):
                    yield Span(start, end, context, bool(exact))
                    taken = end
                    break

    def spells(self, context: Context, typed: str) -> bool:
        """Whether a word for it is written just so, accents and all."""
        return typed.casefold() in map(str.casefold, self._tables.words(*context))

    @cached_property
    def exact(self) -> dict[str, Context]:
        return {
            text: Context(field, key)
            for field in self._fields
            for text, key in self._tables.keys_by_phrase(field).items()
        }

    @cached_property
    def _by_stem(self) -> dict[str, Context]:
        return {" ".join(self._stems(text.split(" "))): c for text, c in self.exact.items()}

    @cached_property
    def _openings(self) -> frozenset[str]:
        return frozenset(stems.partition(" ")[0] for stems in self._by_stem)
