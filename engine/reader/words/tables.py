"""A language's tables of words: each row is a kind, a key and the words for it."""

from functools import cached_property
from pathlib import Path
from sys import intern

from engine.knowledge.tables import cells, read_rows
from engine.reader.text import phrases

TABLES = ("settings.tsv", "labels/*.tsv", "words/*.tsv")  # so a label precedes its other words


class WordTables:
    """Read on first use. Words stay joined by "|" until asked for, in a fifth of the memory."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def listed(self, kind: str) -> dict[str, str]:
        """Each key of the kind, with its words joined."""
        return self._kinds.get(kind, {})

    def words(self, kind: str, key: str) -> list[str]:
        """As written, the shown one first."""
        return cells(self.listed(kind).get(key, ""))

    def keys_by_phrase(self, kind: str) -> dict[str, str]:
        return {text: key for key, words in self.listed(kind).items() for text in phrases(words)}

    @cached_property
    def settings(self) -> dict[str, str]:
        return self.listed("setting")

    @cached_property
    def _kinds(self) -> dict[str, dict[str, str]]:
        kinds: dict[str, dict[str, str]] = {}
        for path in (path for pattern in TABLES for path in sorted(self._folder.glob(pattern))):
            for kind, key, words in read_rows(path)[1:]:
                listed = kinds.setdefault(kind, {})
                listed[intern(key)] = f"{listed[key]}|{words}" if key in listed else words
        return kinds
