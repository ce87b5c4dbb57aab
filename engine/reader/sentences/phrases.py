"""The second detector of restrictions. It goes by the phrase tables, and learns nothing."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from engine.reader.intents import Gives, Traits
from engine.reader.names.pieces import Piece
from engine.reader.names.scan import Scan
from engine.reader.sentences.details import key_in
from engine.reader.sentences.roles import EXPLAINING, Role
from engine.reader.sentences.spans import Span, places_of
from engine.reader.text import MINUS
from engine.reader.words.cues import AVERSE, NEGATING, Cue

FINE_REACH = 3  # words after a food
DENIAL_REACH = 3  # words from a "not" to the "allergic" that it denies

_NO_DIETS = EXPLAINING | {Role.ASIDE, Role.LABEL, Role.LESS, Role.MORE}
_PASSED_OVER = frozenset({Cue.ARTICLE, Cue.IN})
_LINKS = ("comma", "and", "or")


def with_missed_restrictions(scan: Scan, spans: Sequence[Span], traits: Traits) -> list[Span]:
    """Add what the tables plainly state and the encoder passed over."""
    spans = [replace(s, role=Role.LIFTED) if _is_called_fine(s, scan) else s for s in spans]
    spans = [replace(s, role=Role.RULED_OUT) if _is_refused(s, scan) else s for s in spans]
    found = list(_objects(scan, spans, traits))
    if traits.gives in (Gives.ADVICE, Gives.FACTS):
        found += _diets(scan, [*spans, *found])
    taken = places_of(found, EXPLAINING)
    kept = [
        span
        for span in spans
        if taken.isdisjoint(range(span.start, span.end)) or not _gives_way(span, found)
    ]
    if traits.takes_lacking:
        kept = _with_allergen_replaced(scan, kept)
    return sorted([*kept, *found], key=lambda span: span.start)


def _is_called_fine(span: Span, scan: Scan) -> bool:
    """Say whether it is the exception to an allergy: "walnuts, but pecans are fine"."""
    if span.role not in (Role.WANTED, Role.LASTING) or Cue.ALLERGY not in scan.cues[: span.start]:
        return False
    is_contrasted = key_in("exception", scan.words[: span.start][-2:], scan.matcher) == "but"
    rest = list(takewhile(str.isalpha, scan.words[span.end : span.end + FINE_REACH]))
    is_denied_too = not NEGATING.isdisjoint(scan.cues[span.end : span.end + FINE_REACH + 1])
    return is_contrasted and key_in("exception", rest, scan.matcher) == "fine" and not is_denied_too


def _is_refused(span: Span, scan: Scan) -> bool:
    """Say whether what seems lifted is only negated: "no more gluten" ends no restriction."""
    if span.role is not Role.LIFTED or not span.start:
        return False
    is_negated = scan.cue_at(span.start - 1) in (*NEGATING, Cue.LACK)
    is_diet = any(piece.meaning.kind == "diet" for piece in scan.spanning(span.start, span.end))
    ends_restriction = not {*AVERSE, Cue.FREE, Cue.REGIMEN}.isdisjoint(scan.cues)
    return is_negated and not (is_diet or ends_restriction)


def _gives_way(span: Span, found: Sequence[Span]) -> bool:
    """The "cheese" of "vegan cheese" is still wanted, though its span holds a diet."""
    return any(other.start <= span.start and span.end <= other.end for other in found)


def _diets(scan: Scan, spans: Sequence[Span]) -> Iterator[Span]:
    """Yield each diet's name. Keeping to one does no harm."""
    explained = places_of(spans, _NO_DIETS)
    for piece in scan.pieces:
        meaning = piece.meaning
        is_flavour = meaning.key == "mild" and piece.length == 1  # "a mild cheese"
        is_diet = meaning.kind == "diet" and not (meaning.ingredient or is_flavour)
        is_meant = piece.is_sure or not scan.use(piece).native
        if is_diet and is_meant and explained.isdisjoint(range(piece.start, piece.end)):
            yield Span(piece.start, piece.end, Role.RULED_OUT, 1.0)


def _objects(scan: Scan, spans: Sequence[Span], traits: Traits) -> Iterator[Span]:
    """Yield what follows "without" or "allergic to", and what a list of such things goes on to."""
    roles = {at: span.role for span in spans for at in range(span.start, span.end)}
    role: Role | None = None
    is_listed = False
    for piece in scan.pieces:
        own, cue = roles.get(piece.start, Role.NONE), scan.cue_at(piece.start)
        if own is Role.LABEL:
            role = None
        elif own in EXPLAINING:
            role, is_listed = own if own in (Role.RULED_OUT, Role.LASTING) else None, True
        elif _is_struck_out(piece, scan) and not traits.takes_lacking:
            yield Span(piece.start, piece.end, Role.RULED_OUT, 1.0)
        elif opened := _opened_by(piece, scan, traits):
            role, is_listed = opened, False
        elif cue is Cue.ASK and piece.meaning.kind == "chatter" and not is_listed:
            continue  # "without any"
        elif cue not in _PASSED_OVER and piece.meaning.kind not in _LINKS:
            is_free = own in (Role.NONE, Role.ASIDE) or (
                own is Role.WANTED and role is Role.LASTING and not is_listed
            )
            if role and is_free and _may_be_object(piece, scan, is_listed):
                yield Span(piece.start, piece.end, role, 1.0)
                is_listed = True
            else:
                role = None
        elif piece.meaning.kind == "comma" and not is_listed:
            role = None


def is_denied(cues: Sequence[Cue], at: int) -> bool:
    """Say whether a word near the cue undoes it: "not allergic", "allergy no more"."""
    return not {*NEGATING, Cue.LIFT}.isdisjoint(cues[max(at - DENIAL_REACH, 0) : at + 2])


def _opened_by(piece: Piece, scan: Scan, traits: Traits) -> Role | None:
    own = scan.cue_at(piece.start)
    if own is Cue.ALLERGY:
        has_object = Cue.IN in scan.cues[piece.end - 1 : piece.end + 1]
        return Role.LASTING if has_object and not is_denied(scan.cues, piece.start) else None
    is_wish = traits.gives is Gives.ADVICE and not traits.takes_lacking
    return Role.RULED_OUT if own is Cue.WITHOUT and is_wish else None


def _is_struck_out(piece: Piece, scan: Scan) -> bool:
    """Say whether a sign rules a food out: "-cream", "🥜🚫"."""
    before, after = scan.words[piece.start - 1 : piece.start], scan.words[piece.end : piece.end + 1]
    is_picture = (
        not scan.words[piece.start][0].isalnum() and bool(after) and not after[0][0].isalnum()
    )
    is_banned = is_picture and scan.cues[piece.end] is Cue.BAN
    return bool(piece.meaning.ingredient) and (before == [MINUS] or is_banned)


def _may_be_object(piece: Piece, scan: Scan, is_listed: bool) -> bool:
    """It may if it names a food, or ends its clause and is no word of ours or a slip for a food."""
    meaning, word, cue = piece.meaning, scan.words[piece.start], scan.cues[piece.start]
    is_part = meaning.kind in ("preparation", "amount") and piece.is_sure  # "no bones"
    if cue is Cue.REGIMEN or meaning.avoided_by or scan.matcher.own.covered(word):
        return meaning.avoided_by != "mild" or not is_listed
    if meaning.ingredient and not is_part:
        return piece.is_sure or not is_listed
    following = scan.within(piece.end, len(scan.words))[:1]
    is_last = all(
        each.meaning.kind in ("comma", "end", "aside") or scan.cues[each.start] is Cue.PLEASE
        for each in following
    )
    if not (is_last and word.isalpha() and cue in (Cue.NONE, Cue.PLACE)):
        return False
    slips = scan.matcher.speller.one_slip_from(word).values()
    if is_listed or is_part:
        return not scan.use(piece).native or any(near.avoided_by for near in slips)
    return bool(slips) or not scan.use(piece).native


def _with_allergen_replaced(scan: Scan, spans: list[Span]) -> list[Span]:
    """In "instead of egg, my son is allergic" the allergen is the one food to be replaced."""
    wanted = [span for span in spans if span.role is Role.WANTED]
    named = [
        s
        for s in spans
        if s.role is not Role.UNNAMED or Cue.ALLERGY not in scan.cues[s.start : s.end]
    ]
    is_open = Cue.ALLERGY in scan.cues and not places_of(named, EXPLAINING)
    if len(wanted) == 1 and is_open and NEGATING.isdisjoint(scan.cues):
        return [*named, replace(wanted[0], role=Role.LASTING)]
    return spans
