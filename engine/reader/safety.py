"""What is still in doubt: either detector suspects a restriction, and nothing explains it."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from engine.query import Intent
from engine.reader.intents import Traits
from engine.reader.names.qualifiers import LIMIT
from engine.reader.names.scan import Scan
from engine.reader.sentences.phrases import is_denied
from engine.reader.sentences.roles import EATERS, EXPLAINING, RULING_OUT, Role
from engine.reader.sentences.spans import Span, places_of
from engine.reader.words.cues import AVERSE, NEGATING, RESTRICTING, Cue

# Probabilities of being ruled out. Asking costs a tap; a miss may cost far more.
SUSPECT = 0.2
SUSPECT_BESIDE_CUE = 0.03  # in a text with a restricting word that nothing explains
ONLY_STATES = 0.5  # the probability of an intent that settles what the foods are for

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
    if RESTRICTING.intersection(scan.cues) <= NEGATING and _is_all_explained(scan, cues, spans):
        bar = 1
    if is_unexplained and intents[Intent.ADD] > ONLY_STATES:  # nobody adds a food with "yuck"
        bar = 0
    # A text that only states restrictions has no place for a wanted food.
    only_states = intents[Intent.DIET] > ONLY_STATES and not traits.takes_lacking
    # The food that a stand-in replaces is not advised, so "no butter" leaves nothing to ask.
    wanted = [span for span in spans if span.role is Role.WANTED]
    replaced = wanted[:1] if traits.takes_lacking and not is_unexplained else []
    doubtful = [
        span
        for span in spans
        if span.role in _OPEN and span.start not in explained and span not in replaced
        if span.ruled_out > (SUSPECT_BESIDE_CUE if _goes_on_ruling_out(span, scan, spans) else bar)
        or (only_states and span.role is Role.WANTED)
        or (is_unexplained and span.role is Role.KIND)  # the list would hold nothing else
        or _is_beside_cue(span, cues, explained, traits)
    ]
    # "Low fat" may describe a stand-in, and "less salt" a remedy.
    loose = [] if traits.takes_lacking or traits.takes_tastes else limits(scan)
    return Doubts(doubtful, loose, not doubtful and _has_unnamed(cues, spans))


def limits(scan: Scan) -> list[str]:
    """Return the limits that we have no filter for, such as "low salt"."""
    return [scan.text(piece.start, piece.end) for piece in scan.pieces if piece.meaning is LIMIT]


def _goes_on_ruling_out(span: Span, scan: Scan, spans: Sequence[Span]) -> bool:
    """Say whether it stands as the onion does in "chicken no garlic, onion"."""
    before = [other for other in spans if other.end <= span.start]
    if not before or before[-1].role not in RULING_OUT or not places_of(before, {Role.WANTED}):
        return False
    between = scan.within(before[-1].end, span.start)
    return len(between) == 1 and between[0].meaning.kind in ("comma", "and", "or")


def _is_all_explained(scan: Scan, cues: list[Cue], spans: Sequence[Span]) -> bool:
    """Say whether no word is left that could rule a further food out: "lamb, mint, no garlic"."""
    explained, named = places_of(spans, EXPLAINING), places_of(spans)
    still_open = places_of(spans, _OPEN)
    if explained and max(still_open, default=0) > min(explained):  # it may go on with that list
        return False
    if any(p.meaning.kind == "unknown" and p.start in still_open for p in scan.pieces):
        return False
    rest = (piece for piece in scan.pieces if piece.start not in named)
    return all(
        piece.end in explained
        if cues[piece.start] in NEGATING
        else cues[piece.start] in _SILENT or piece.meaning.kind == "comma"
        for piece in rest
    )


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
