"""Which food of a question about stand-ins is to be replaced."""

from collections.abc import Sequence
from itertools import pairwise

from engine.reader.names.scan import Scan
from engine.reader.sentences.amounts import amount_before
from engine.reader.sentences.mentions import Mention
from engine.reader.sentences.tokens import Token, cues_by_place, skipping
from engine.reader.words.cues import ARTICLES, MEASURING, Cue

# How strongly the cue before a food says that this is the one to be replaced.
_BEFORE_REPLACED = {
    Cue.INSTEAD: 4,
    Cue.LACK: 4,
    Cue.WITHOUT: 4,
    Cue.NOT: 4,
    Cue.REPLACE: 3,
    Cue.FOR: 2,
    Cue.SWAP: 1,
    Cue.WITH: -1,
    Cue.HAVE: -1,
    Cue.MUCH: -2,
}
_AFTER_REPLACED = {Cue.LACK: 2, Cue.INSTEAD: -1}
_MEASURED = 2
_SKIPPED = MEASURING | {Cue.ARTICLE, Cue.IN, Cue.ME}


def replaced_first(wanted: list[Mention], tokens: Sequence[Token], scan: Scan) -> list[Mention]:
    if len(wanted) < 2:
        return wanted
    kept = skipping(tokens, _SKIPPED)
    cues = [Cue.END, *cues_by_place(kept), Cue.END]
    scores = {
        token.mention: _BEFORE_REPLACED.get(cues[at - 1], 0)
        + _AFTER_REPLACED.get(cues[at + 1], 0)
        + (_MEASURED if amount_before(token.mention.start, scan) else 0)
        for at, token in enumerate(kept, 1)
        if token.mention in wanted and token.mention
    }
    return sorted(wanted, key=lambda mention: -scores[mention])


def beside_the_point(named: list[Mention], tokens: Sequence[Token]) -> list[Mention]:
    """The chicken of "instead of butter with chicken" is no stand-in."""
    if not any(token.cue is Cue.INSTEAD for token in tokens):
        return []
    kept = skipping(tokens, ARTICLES)
    return [
        token.mention
        for before, token in pairwise(kept)
        if token.mention in named[1:] and token.mention and token.mention.start > named[0].start
        if before.cue in (Cue.WITH, Cue.IN, Cue.FOR)
    ]
