"""Finding a language's phrases by their Snowball stems."""

from collections.abc import Mapping, Sequence
from functools import cache
from operator import itemgetter

import Stemmer

from engine.knowledge.tables import cells
from engine.packed import HashIndex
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


class StemSection(HashIndex):
    """The places of one initial's phrases, by their stems."""

    def __init__(self, stemmed: Sequence[str], places: Sequence[int]) -> None:
        super().__init__(stemmed, places)
        self.reach: dict[str, int] = {}  # for a stem, the most words in a phrase that it starts
        for stems in stemmed:
            first, *rest = stems.split(" ")
            if len(rest) >= self.reach.get(first, 1):
                self.reach[first] = len(rest) + 1


_NO_PHRASES = StemSection([], [])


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

    def phrases(self, stems: Sequence[str]) -> list[str]:
        places = self.section(stems[0]).places(" ".join(stems))
        return [self._phrases[at] for at in places] if places else []

    def prepare(self) -> None:
        for initial in self._initials:
            self._section(initial)

    def _make_section(self, initial: str) -> StemSection:
        runs = [starting_with(letter, self._phrases) for letter in self._initials[initial]]
        places = [at for run in runs for at in range(run.start, run.stop)]
        stemmed = self._stemmer.of_phrases([self._phrases[at] for at in places])
        other_cases = self._other_cases(places) if self._stemmer.case_ending else {}
        for stems in stemmed:
            other_cases.pop(stems, None)
        return StemSection([*stemmed, *other_cases], [*places, *other_cases.values()])

    def _other_cases(self, places: list[int]) -> dict[str, int]:
        """The stemmer takes "сметана" for a verb, and "сметану" for the noun that it is."""
        texts = {self._phrases[at]: at for at in places}
        names = [text for text in texts if " " not in text and self._meanings[text].ingredient]
        inflected = [name.removesuffix("а") + self._stemmer.case_ending for name in names]
        return dict(zip(self._stemmer.stems(inflected), map(texts.__getitem__, names), strict=True))
