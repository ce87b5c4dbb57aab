"""Words that show what a sentence is doing, sorted into classes that all languages share.

The learned models see a word's class beside the word. So what they learn of "rash" in English
holds for "ronchas" in Spanish, and for a listed word that no training sentence has.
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
    """The keys of `cues.tsv`, then the kinds of `words.tsv` and of punctuation."""

    ALLERGY = auto()
    HARM = auto()
    DISLIKE = auto()
    BAN = auto()
    REGIMEN = auto()  # a diet or a condition that we have no filter for
    WITHOUT = auto()
    FREE = auto()
    NOT = auto()
    IDIOM = auto()  # a negation that rules nothing out: "no idea"
    FORGO = auto()  # "live without": a ban, unless it is denied
    LIFT = auto()
    SAFE = auto()
    CONTAIN = auto()
    EAT = auto()
    LIKE = auto()
    PERSON = auto()
    ME = auto()
    IT = auto()
    HAVE = auto()
    LACK = auto()
    INSTEAD = auto()
    REPLACE = auto()  # a verb whose object is the food to be replaced
    SWAP = auto()
    MUCH = auto()
    PAIR = auto()
    WHY = auto()
    COOK = auto()
    DRINK = auto()
    SURPRISE = auto()
    DISH = auto()
    SEASON = auto()
    ALSO = auto()
    MORE = auto()
    PANTRY = auto()
    FRIDGE = auto()
    SAVE = auto()
    REMOVE = auto()
    CLEAR = auto()
    SHOW = auto()
    CHART = auto()
    HELLO = auto()
    THANKS = auto()
    HELP = auto()
    OTHER = auto()
    ASK = auto()
    CAN = auto()
    IS = auto()
    PLEASE = auto()
    BUT = auto()
    FOR = auto()
    IN = auto()
    ARTICLE = auto()
    PLACE = auto()

    AND = auto()
    OR = auto()
    WITH = auto()
    COMMA = auto()
    END = auto()
    NUMBER = auto()
    AMOUNT = auto()
    PREPARATION = auto()
    NONE = "_"


NEGATING = frozenset({Cue.WITHOUT, Cue.NOT})
AVERSE = frozenset({Cue.ALLERGY, Cue.HARM, Cue.DISLIKE, Cue.BAN})
RESTRICTING = NEGATING | AVERSE | {Cue.FREE, Cue.REGIMEN}
ARTICLES = frozenset({Cue.ARTICLE})
MEASURING = frozenset({Cue.AMOUNT, Cue.NUMBER, Cue.PREPARATION})
FILLING = MEASURING | {Cue.ARTICLE, Cue.PLEASE}  # these change nothing that a sentence says
JOINING = frozenset({Cue.AND, Cue.OR})
LISTING = JOINING | {Cue.COMMA}
LINKING = LISTING | {Cue.IN}  # "to eggs and to milk"
SWAPPING = frozenset({Cue.SWAP, Cue.REPLACE, Cue.INSTEAD})
PEOPLE = frozenset({Cue.ME, Cue.PERSON})
CLAUSE_ENDS = frozenset({Cue.COMMA, Cue.END, Cue.BUT})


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
    def units(self) -> dict[str, str]:
        return self._tables.keys_by_phrase("unit")

    @cached_property
    def numerals(self) -> dict[str, str]:
        return self._tables.keys_by_phrase("numeral")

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
