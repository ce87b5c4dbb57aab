"""Words that show what a sentence is doing, in classes that all languages share.

They tell a sentence from a list of names, and are the second detector of restrictions.
"""

from collections.abc import Sequence
from enum import StrEnum, auto
from functools import cached_property

from msgspec import Struct

from engine.knowledge.tables import cells
from engine.reader.text import phrase
from engine.reader.words.edits import nearest_texts
from engine.reader.words.tables import WordTables

LONGEST = 4  # words
PREFIX_MARK = "*"  # "allerg*" stands for every word that starts so
SHORTEST_PREFIX = 3  # letters
LONGEST_PREFIX = 18
SHORTEST_MISTYPED = 6
SHORTEST_PLACE = 6


class Cue(StrEnum):
    """The keys of `cues.tsv`."""

    ALLERGY = auto()
    HARM = auto()
    DISLIKE = auto()
    BAN = auto()
    REGIMEN = auto()  # a diet or a condition that we have no filter for
    WITHOUT = auto()
    FREE = auto()
    NOT = auto()
    IDIOM = auto()  # a negation that rules nothing out: "no idea"
    LIFT = auto()
    LACK = auto()
    REMOVE = auto()
    CLEAR = auto()
    PERSON = auto()
    PANTRY = auto()
    ASK = auto()  # any word that puts a question
    GREETING = auto()  # it is a whole message in itself
    TALK = auto()
    PLEASE = auto()
    FOR = auto()
    IN = auto()
    ARTICLE = auto()
    PLACE = auto()
    NONE = auto()


NEGATING = frozenset({Cue.WITHOUT, Cue.NOT})
AVERSE = frozenset({Cue.ALLERGY, Cue.HARM, Cue.DISLIKE, Cue.BAN})
RESTRICTING = NEGATING | AVERSE | {Cue.FREE, Cue.REGIMEN}


class Hit(Struct, frozen=True):
    cue: Cue
    length: int  # in words
    is_listed: bool  # as it stands, and not merely by how it starts


class CueBook:
    """One language's `cues.tsv`."""

    def __init__(self, tables: WordTables) -> None:
        self._tables = tables

    def prepare(self) -> None:
        _ = self._openings, self._prefix_starts, self._by_initial

    def find(self, words: Sequence[str], at: int) -> Hit | None:
        """The longest cue that starts at this word."""
        word = words[at]
        if word in self._openings:
            for length in range(min(LONGEST, len(words) - at), 1, -1):
                if cue := self._cues.get(" ".join(words[at : at + length])):
                    return Hit(cue, length, is_listed=True)
        return self.of_word(word)

    def of_word(self, word: str) -> Hit | None:
        cues = self._cues
        if cue := cues.get(word):
            return Hit(cue, 1, is_listed=True)
        if word[:SHORTEST_PREFIX] not in self._prefix_starts:
            return None
        for length in range(min(len(word), LONGEST_PREFIX), SHORTEST_PREFIX - 1, -1):
            if cue := cues.get(word[:length] + PREFIX_MARK):
                return Hit(cue, 1, is_listed=length == len(word))
        return None

    def nearest(self, word: str) -> Cue | None:
        """The cue that a long word misses by one slip."""
        cuts = range(min(len(word), LONGEST_PREFIX), SHORTEST_MISTYPED - 1, -1)
        choices = self._by_initial.get(word[0], []) if len(word) >= SHORTEST_MISTYPED else []
        for text in (word, *(word[:length] + PREFIX_MARK for length in cuts)):
            if found := nearest_texts(text, choices, edits=1):
                return self._cues[found[0][0]]
        return None

    def is_place(self, word: str) -> bool:
        """By its ending, it only says where from or what like: "Peruvian", "festive"."""
        return len(word) >= SHORTEST_PLACE and word.endswith(self._place_endings)

    @cached_property
    def compound_endings(self) -> tuple[str, ...]:
        return self._listed("compound_ending")

    @cached_property
    def packed_in(self) -> tuple[str, ...]:
        """What stands between a food and the oil or milk that comes with it."""
        return self._listed("packed_in")

    @cached_property
    def covered(self) -> dict[str, str]:
        """Words that rule out several foods, each with their English names joined by "+"."""
        return self._tables.keys_by_phrase("covers")

    @cached_property
    def limits(self) -> dict[str, str]:
        """Phrases such as "low salt", each with what it limits."""
        return self._tables.keys_by_phrase("limit")

    @cached_property
    def limit_openings(self) -> frozenset[str]:
        return frozenset(text.partition(" ")[0] for text in self.limits)

    @cached_property
    def _place_endings(self) -> tuple[str, ...]:
        return self._listed("place_ending")

    @cached_property
    def _cues(self) -> dict[str, Cue]:
        """A word that is listed twice takes its first class."""
        cues: dict[str, Cue] = {}
        for key, texts in self._tables.listed("cue").items():
            cue = Cue(key)
            for text in cells(texts):
                mark = PREFIX_MARK if text.endswith(PREFIX_MARK) else ""
                cues.setdefault(phrase(text) + mark, cue)
        return cues

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        texts: dict[str, list[str]] = {}
        for text in self._cues:
            if len(text.removesuffix(PREFIX_MARK)) >= SHORTEST_MISTYPED and " " not in text:
                texts.setdefault(text[0], []).append(text)
        return texts

    @cached_property
    def _openings(self) -> frozenset[str]:
        return frozenset(text.partition(" ")[0] for text in self._cues if " " in text)

    @cached_property
    def _prefix_starts(self) -> frozenset[str]:
        return frozenset(
            text[:SHORTEST_PREFIX] for text in self._cues if text.endswith(PREFIX_MARK)
        )

    def _listed(self, kind: str) -> tuple[str, ...]:
        return tuple(self._tables.keys_by_phrase(kind))
