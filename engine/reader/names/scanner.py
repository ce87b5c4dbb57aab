"""The steps from a text to its pieces: language, cues, names and corrections."""

import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise

from engine.knowledge.catalogue import ENGLISH
from engine.reader.names.compounds import with_compounds_parted
from engine.reader.names.correcting import Corrector
from engine.reader.names.cue_finding import find_cues, mark_cues, mark_mistyped_cues
from engine.reader.names.matching import Matcher
from engine.reader.names.qualifiers import mark_limits
from engine.reader.names.scan import Scan
from engine.reader.text import MINUS, TYPED_MINUS, fold, fold_each, tokenise
from engine.reader.words.cues import Cue
from engine.reader.words.usage import STRANGE

CLEAR_LEAD = 1.9  # words by which another language must lead the user's, to be the text's
TIE_BREAK = 0.01
LONGEST_CHANCE_WORD = 9  # letters; a longer word of another language is seldom typed by a slip

_SPACED_DASH = re.compile(r"(?<![\d\s]) +[-–—]+ +|(?<=\d) +[-–—]+ +(?!\d)")
_ANY_BRACKET = re.compile(r"[()\[\]]")


class Scanner:
    def __init__(self, matchers: Mapping[str, Matcher]) -> None:
        self._matchers = matchers
        self.english = matchers[ENGLISH]

    def title(self, text: str, matcher: Matcher) -> Scan:
        scan = self.line(text, matcher, correct=False)
        if matcher.own.joins_words and (parted := with_compounds_parted(scan)):
            return self.line(" ".join(parted), matcher, correct=False)
        return scan

    def line(self, text: str, matcher: Matcher, correct: bool) -> Scan:
        """A recipe line has no cues."""
        typed = _without_abbreviation_stops(_tokens(text), matcher)
        words = fold_each(typed)
        pieces = matcher.pieces(typed, words)
        if correct:
            pieces = Corrector(matcher, words).mend(pieces)
        return Scan(matcher, typed, words, pieces, [Cue.NONE] * len(words))

    def message(self, text: str, usual: Matcher, correct: bool = False) -> Scan:
        if "-" in text and "\n" not in text:  # where there are lines, a dash is a bullet
            text = text.replace(" - ", " -") if " + " in text else text
            text = TYPED_MINUS.sub(f"{MINUS} ", text)
        scan = self._matched(_tokens(_ANY_BRACKET.sub(",", text)), usual)
        if parted := with_compounds_parted(scan):
            scan = self._matched(parted, scan.matcher)
        if correct and scan.has_kind("unknown", "product"):
            scan.pieces = Corrector(scan.matcher, scan.words).mend(scan.pieces)
            if len(scan.pieces) > 1:
                mark_mistyped_cues(scan)
        mark_limits(scan)
        return scan

    def matcher_for(self, words: list[str], usual: Matcher) -> Matcher:
        """The user's language, unless the words clearly belong to another."""
        uses = [usual.use(word) for word in words if word.isalpha()]
        own = usual.own.code
        if all(own in use.native or own in use.named or use is STRANGE for use in uses):
            return usual
        is_lone_word = len(uses) == 1 and not uses[0].named
        if is_lone_word and words[0].isascii() and len(words[0]) <= LONGEST_CHANCE_WORD:
            return usual
        votes: dict[str, float] = defaultdict(float)
        for use in uses:
            for code in use.native | use.named:
                votes[code] += 1 + TIE_BREAK * ((code in use.known) + (code in use.native))
        best = max((book.code for book in usual.books), key=lambda code: votes[code])
        is_clear = not votes[own] or votes[best] - votes[own] > CLEAR_LEAD
        return self._matchers[best] if is_clear else usual

    def _matched(self, typed: list[str], usual: Matcher) -> Scan:
        words = fold_each(typed)
        matcher = self.matcher_for(words, usual)
        if "." in typed:
            typed = _without_abbreviation_stops(typed, matcher)
            words = fold_each(typed)
        hits = find_cues(words, matcher)
        pieces = matcher.pieces(typed, words, {at for at, hit in enumerate(hits) if hit})
        scan = Scan(matcher, typed, words, pieces, [Cue.NONE] * len(words))
        mark_cues(scan, hits)
        return scan


def _tokens(text: str) -> list[str]:
    """A spaced dash parts a list."""
    return tokenise(_SPACED_DASH.sub(", ", text))


def _without_abbreviation_stops(typed: list[str], matcher: Matcher) -> list[str]:
    """The full stop of "1 cuill. à café" or "excl. cream" ends no sentence."""
    pairs = pairwise(["", *typed])
    return [token for last, token in pairs if token != "." or not _is_abbreviation(last, matcher)]


def _is_abbreviation(token: str, matcher: Matcher) -> bool:
    word = fold(token)
    hit = matcher.own.cues.of_word(word)
    is_without = hit and hit.cue is Cue.WITHOUT and matcher.own.code not in matcher.use(word).known
    return bool(is_without) or matcher.is_unit(word)
