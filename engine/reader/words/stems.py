"""Finding a language's phrases by their Snowball stems."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from functools import cache
from operator import itemgetter

import Stemmer

from engine.knowledge.tables import cells
from engine.reader.text import starting_with
from engine.reader.words.meanings import Meaning


class WordStemmer:
    def __init__(self, settings: Mapping[str, str]) -> None:
        self._stemmer = Stemmer.Stemmer(settings["stemmer"], 0)
        self.case_ending = settings.get("case_ending", "")
        # These let a language without a stemmer borrow a close relative's.
        self.letters = {ord(pair[0]): pair[1] for pair in cells(settings.get("letters", ""))}

    def stems(self, words: Sequence[str]) -> list[str]:
        if self.letters:
            words = [word.translate(self.letters) for word in words]
        stems: list[str] = self._stemmer.stemWords(words)
        return stems

    def of_phrases(self, texts: Sequence[str]) -> list[str]:
        """Each text with its words stemmed, all in one call."""
        words = " \n ".join(texts).split(" ")
        return " ".join(self.stems(words)).split(" \n ") if texts else []


class StemSection:
    """The phrases of one initial. It keeps hashes and no stems, to save memory."""

    def __init__(self, entries: list[tuple[str, str]]) -> None:
        """Each entry is a run of stems, and a phrase that has them."""
        self.reach: dict[str, int] = {}  # for a stem, the most words in a phrase that it starts
        for stems, _ in entries:
            first, *rest = stems.split(" ")
            if len(rest) >= self.reach.get(first, 1):
                self.reach[first] = len(rest) + 1
        hashed = sorted([(hash(stems), text) for stems, text in entries], key=itemgetter(0))
        self._hashes = array("q", [key for key, _ in hashed])
        self._phrases = [text for _, text in hashed]

    def phrases(self, stems: str) -> list[str]:
        wanted, hashes = hash(stems), self._hashes
        first = bisect_left(hashes, wanted)
        if first == len(hashes) or hashes[first] != wanted:
            return []
        return self._phrases[first : bisect_right(hashes, wanted, first)]


_NO_PHRASES = StemSection([])


class StemIndex:
    """A section is made on first use, so a command stems only the phrases that it may meet."""

    def __init__(
        self, phrases: Sequence[str], meanings: Mapping[str, Meaning], stemmer: WordStemmer
    ) -> None:
        """`phrases` are in alphabetical order."""
        self._phrases = phrases
        self._stemmer = stemmer
        self._meanings = meanings
        self._initials: dict[str, list[str]] = {}  # of a stem, and of the words that may have it
        for initial in sorted(set(map(itemgetter(0), phrases))):
            self._initials.setdefault(initial.translate(stemmer.letters), []).append(initial)
        self._section = cache(self._make_section)

    def section(self, stem: str) -> StemSection:
        initial = stem[:1]
        return self._section(initial) if initial in self._initials else _NO_PHRASES

    def prepare(self) -> None:
        for initial in self._initials:
            self._section(initial)

    def _make_section(self, initial: str) -> StemSection:
        ranges = [starting_with(letter, self._phrases) for letter in self._initials[initial]]
        texts = [text for places in ranges for text in self._phrases[places]]
        entries = list(zip(self._stemmer.of_phrases(texts), texts, strict=True))
        if self._stemmer.case_ending:
            taken = {stems for stems, _ in entries}
            entries += [each for each in self._other_cases(texts).items() if each[0] not in taken]
        return StemSection(entries)

    def _other_cases(self, texts: list[str]) -> dict[str, str]:
        """The stemmer takes "сметана" for a verb, and "сметану" for the noun that it is."""
        words = [text for text in texts if " " not in text and self._meanings[text].ingredient]
        inflected = [word.removesuffix("а") + self._stemmer.case_ending for word in words]
        return dict(zip(self._stemmer.stems(inflected), words, strict=True))
