"""What is still in doubt: either detector suspects a restriction, and nothing explains it."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from engine.query import Intent
from engine.reader.intents import Traits
from engine.reader.names.qualifiers import LIMIT
from engine.reader.names.scan import Scan
from engine.reader.sentences.phrases import is_denied
from engine.reader.sentences.roles import EATERS, EXPLAINING, Role
from engine.reader.sentences.spans import Span, places_of
from engine.reader.words.cues import AVERSE, NEGATING, Cue

# Probabilities of being ruled out. Asking costs a tap; a miss may cost far more.
SUSPECT = 0.2
SUSPECT_BESIDE_CUE = 0.03  # in a text with a restricting word that nothing explains
ONLY_STATES = 0.75  # the probability of the intent `diet`

_OPEN = frozenset({Role.WANTED, Role.ASIDE, Role.KIND})
_SILENT = frozenset({Cue.ARTICLE, Cue.IN})


class Doubts(Struct, frozen=True):
    spans: list[Span]  # of foods that may be wanted or ruled out
    limits: list[str]
    has_unnamed: bool = False  # a word sounds like a restriction, and the text names none


NO_DOUBTS = Doubts([], [])


def find_doubts(
    scan: Scan, spans: Sequence[Span], traits: Traits, intents: Mapping[Intent, float]
) -> Doubts:
    explained, named = places_of(spans, EXPLAINING), places_of(spans)
    cues = [Cue.NONE if at in named else scan.cue_at(at) for at in range(len(scan.words))]
    is_unexplained = not explained and not AVERSE.isdisjoint(cues)
    bar = SUSPECT_BESIDE_CUE if is_unexplained else SUSPECT
    # A text that only states restrictions has no place for a wanted food.
    only_states = intents[Intent.DIET] > ONLY_STATES and not traits.takes_lacking
    doubtful = [
        span
        for span in spans
        if span.role in _OPEN and span.start not in explained
        if span.ruled_out > bar
        or (only_states and span.role is Role.WANTED)
        or _is_beside_cue(span, cues, explained, traits)
    ]
    # "Low fat" may describe a stand-in, and "less salt" a remedy.
    loose = [] if traits.takes_lacking or traits.takes_tastes else limits(scan)
    return Doubts(doubtful, loose, not doubtful and _has_unnamed(cues, spans))


def limits(scan: Scan) -> list[str]:
    """Return the limits that we have no filter for, such as "low salt"."""
    return [scan.text(piece.start, piece.end) for piece in scan.pieces if piece.meaning is LIMIT]


def _is_beside_cue(span: Span, cues: list[Cue], explained: set[int], traits: Traits) -> bool:
    """Say whether it stands as in "without X", "X-free", "X allergy" or "allergic to X"."""
    before = next((at for at in reversed(range(span.start)) if cues[at] not in _SILENT), None)
    after = cues[span.end] if span.end < len(cues) else Cue.NONE
    if after is Cue.FREE or (after is Cue.ALLERGY and not explained):
        return True
    if before is None or before - 1 in explained:  # the cue may be said of the food before it
        return False
    if cues[before] is Cue.ALLERGY:
        return not explained and NEGATING.isdisjoint(cues)
    is_next = Cue.IN not in cues[before : span.start]
    return cues[before] is Cue.WITHOUT and is_next and not traits.takes_lacking


def _has_unnamed(cues: list[Cue], spans: Sequence[Span]) -> bool:
    """Say whether a word for an allergy or a medical diet stands where nothing is ruled out."""
    roles = {span.role for span in spans}
    telling = {Cue.ALLERGY} if roles & EATERS else {Cue.ALLERGY, Cue.REGIMEN}
    places = (at for at, cue in enumerate(cues) if cue in telling)
    return roles.isdisjoint(EXPLAINING) and not all(is_denied(cues, at) for at in places)
