"""Grouping a sentence's words into spans: each is one name, or one amount, with one role."""

from collections.abc import Collection, Iterable

from msgspec import Struct

from engine.reader.names.narrowing import narrowing_spans
from engine.reader.names.pieces import Piece
from engine.reader.names.scan import Scan
from engine.reader.sentences.encoder import Prediction, Probabilities
from engine.reader.sentences.roles import ROLES, RULING_OUT, Role
from engine.reader.words.cues import Cue

FAMILY_AS_KIND = 5  # how much likelier than another word a family's name is the kind asked for

_RULING_OUT = [ROLES.index(role) for role in RULING_OUT]
_NAMING = RULING_OUT | {Role.WANTED, Role.PROPOSED, Role.LACKING, Role.LIFTED}
_WORDING = frozenset({Cue.ALLERGY, Cue.BAN, Cue.DISLIKE, Cue.ARTICLE, Cue.IN})
_SEPARATORS = ("comma", "end", "without", "limit")


class Span(Struct, eq=False):
    start: int
    end: int
    role: Role
    ruled_out: float  # the probability that it is, whatever its role
    is_marked: bool = True  # if not, only the matcher found it


def places_of(spans: Iterable[Span], roles: Collection[Role] = ROLES) -> set[int]:
    """Return the places of the words in the spans of those roles."""
    return {at for span in spans if span.role in roles for at in range(span.start, span.end)}


def find_spans(scan: Scan, prediction: Prediction) -> list[Span]:
    """Return the encoder's spans, the contexts and, as asides, the foods that it passed over."""
    ruled_out = prediction.roles[:, _RULING_OUT].sum(1)
    roles = _likeliest_roles(scan, prediction.roles, ruled_out)
    starts = (prediction.starts > 0.5).tolist()
    unmarked = {at for at, role in enumerate(roles) if not role}
    for context in narrowing_spans(scan):
        if unmarked.issuperset(places := range(context.start, context.end)):
            roles[context.start : context.end] = [Role.CONTEXT] * len(places)
    for piece in scan.pieces:
        if (
            role := _role_of_whole(piece, set(roles[piece.start : piece.end]) - {Role.NONE}, scan)
        ) is not None:
            roles[piece.start : piece.end] = [role] * piece.length
            starts[piece.start + 1 : piece.end] = [False] * (piece.length - 1)
            starts[piece.start] |= unmarked.issuperset(range(piece.start, piece.end))
    spans: list[Span] = []
    for at, role in enumerate(roles):
        last = spans[-1] if spans else None
        if last and (last.end, last.role) == (at, role) and (role is Role.LABEL or not starts[at]):
            last.end, last.ruled_out = at + 1, max(last.ruled_out, ruled_out.item(at))
        elif role:
            spans.append(Span(at, at + 1, role, ruled_out.item(at), at not in unmarked))
    named = [span for span in spans if not _is_wording(span, scan)]
    # With nothing else ruled out, even "allergy" must be asked about.
    is_settled = places_of(named, RULING_OUT) or not places_of(spans, RULING_OUT)
    return named if is_settled else spans


def _is_wording(span: Span, scan: Scan) -> bool:
    """Say whether a name's span holds only cues, small words and faces: "intolerant", "de"."""
    pieces = scan.spanning(span.start, span.end)
    return (
        span.role in _NAMING - {Role.UNNAMED}
        and bool(pieces)
        and all(
            not (piece.meaning.ingredient or piece.meaning.key or piece.meaning.avoided_by)
            and (scan.cues[piece.start] in _WORDING or not scan.words[piece.start][0].isalnum())
            for piece in pieces
        )
    )


def _likeliest_roles(scan: Scan, chances: Probabilities, ruled_out: Probabilities) -> list[Role]:
    weighed = chances.copy()
    # The ways of being ruled out share their probability, so they are weighed as one.
    weighed[:, _RULING_OUT] += ruled_out[:, None] - weighed[:, _RULING_OUT].max(1, keepdims=True)
    for piece in scan.pieces:
        if (food := piece.meaning.ingredient) and (
            food.is_group or (food.kinds and food.role == "drink")
        ):
            weighed[piece.start : piece.end, ROLES.index(Role.KIND)] *= FAMILY_AS_KIND
    return [ROLES[best] for best in weighed.argmax(1).tolist()]


def _role_of_whole(piece: Piece, found: set[Role], scan: Scan) -> Role | None:
    """Return the one role that all of a listed phrase takes, as a name is never cut in two."""
    meaning = piece.meaning
    if meaning.kind in _SEPARATORS:
        return Role.NONE if found <= _NAMING else None
    if meaning.kind == "diet":
        return min(found & RULING_OUT, default=None) if Role.CONTEXT in found else None
    if not found:
        if meaning.kind == "cuisine" and not meaning.ingredient and piece.is_sure:
            return Role.CONTEXT
        return Role.ASIDE if meaning.ingredient and piece.is_sure and not meaning.kind else None
    if meaning.kind == "unknown" and piece.length > 1:
        # It nearly names a hazard, so no part of it may pass for a food.
        return min(found & RULING_OUT or found - {Role.CONTEXT} or found)
    head = " ".join(scan.words[piece.start : piece.end - 1])
    is_listed = bool(piece.book and meaning.ingredient) and (
        not head.endswith("s") or piece.length > 2
    )
    if is_listed and (len(found) == 1 or found <= RULING_OUT or found == {Role.WANTED, Role.KIND}):
        return min(found)
    return None
