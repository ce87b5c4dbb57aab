"""What the form of a text settles by itself: a bare list, a label, or a command's argument."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.query import Intent
from engine.reader.intents import TRAITS
from engine.reader.names.narrowing import narrowing_spans
from engine.reader.names.scan import Scan
from engine.reader.sentences.roles import RULING_OUT, Role
from engine.reader.sentences.spans import Span, places_of
from engine.reader.text import MINUS
from engine.reader.words.cues import AVERSE, NEGATING, RESTRICTING, Cue

SHORTEST_LABEL = 3  # words

_FILTERS = RULING_OUT | {Role.LIFTED}
_IN_A_LIST = _FILTERS | {Role.WANTED, Role.CONTEXT}
_LIKE_LISTS = frozenset({Intent.COOK, Intent.SIDE, Intent.BRIDGE, Intent.DISH, Intent.PAIR})
_IN_PLAIN_TEXT = NEGATING | {Cue.ARTICLE, Cue.PLEASE, Cue.FREE}
_ONLY_LINKING = frozenset({Cue.NONE, Cue.ARTICLE})
_NAMES = frozenset({Role.WANTED, Role.ASIDE, Role.KIND, Role.DISH})


def is_plain(scan: Scan, spans: Sequence[Span]) -> bool:
    """Say whether the text holds only names and filters, with no question put in words."""
    named = places_of(spans)
    return all(
        piece.meaning.kind not in ("unknown", "chatter") and scan.cues[piece.start] is not Cue.ASK
        for piece in scan.pieces
        if piece.start not in named and scan.cues[piece.start] not in _IN_PLAIN_TEXT
    )


def with_lack_heard(scan: Scan, spans: list[Span], intent: Intent) -> list[Span]:
    """In "out of starch, to thicken a sauce" the food has only run out, so it is not saved."""
    is_personal = not (AVERSE | {Cue.PERSON}).isdisjoint(scan.cues)
    if is_personal or intent is Intent.COOK or not _has_purpose(scan):
        return spans
    return [
        replace(span, role=Role.LACKING)
        if span.role in (Role.LASTING, Role.WANTED) and _follows(span, scan, Cue.LACK)
        else span
        for span in spans
    ]


def _has_purpose(scan: Scan) -> bool:
    return any(each.context.field == "purpose" for each in narrowing_spans(scan))


def _follows(span: Span, scan: Scan, cue: Cue) -> bool:
    return span.start > 0 and scan.cues[span.start - 1] is cue


def intent_by_form(
    scan: Scan, spans: Sequence[Span], likeliest: Intent, is_follow_up: bool
) -> Intent | None:
    """A label asks for a check, and foods or filters with no question ask for partners."""
    if any(s.role is Role.LABEL and s.end - s.start >= SHORTEST_LABEL for s in spans):
        return Intent.CHECK
    roles = {span.role for span in spans}
    wanted = [span for span in spans if span.role is Role.WANTED]
    if likeliest is Intent.WHY and len(wanted) < 2 and roles & RULING_OUT and Cue.FREE in scan.cues:
        return Intent.CHECK  # a verdict takes two foods
    if likeliest is Intent.COOK and roles == {Role.LACKING} and not is_follow_up:
        return None if Cue.ASK in scan.cues[2:] else Intent.SWAP  # it only says what has run out
    if (
        likeliest in (Intent.PAIR, Intent.TECHNIQUE)
        and Role.LACKING in roles
        and _has_purpose(scan)
    ):
        return Intent.SWAP
    if likeliest is Intent.CHECK and MINUS in scan.words and is_plain(scan, spans):
        return Intent.PAIR
    if roles == {Role.KIND, Role.WANTED} and {*scan.cues} - _ONLY_LINKING == {Cue.FOR}:
        return Intent.PAIR if likeliest is Intent.NUTRITION else None
    if not roles or "?" in scan.words or not is_plain(scan, spans):
        return None
    is_unasked = likeliest in _LIKE_LISTS or len(scan.pieces) == 1
    is_list = Role.WANTED in roles and roles <= _IN_A_LIST and is_unasked
    return Intent.PAIR if is_list or roles <= _FILTERS else None


def only_asks_about_diets(scan: Scan, spans: Sequence[Span]) -> bool:
    """Say whether a text after /diet is a question, such as "what does halal mean"."""
    is_asked = scan.cues[0] is Cue.ASK or scan.words[-1] == "?"
    is_change = not {*RESTRICTING, Cue.PERSON, Cue.LIFT, Cue.REMOVE}.isdisjoint(scan.cues)
    return is_asked and not (is_change or places_of(spans, {Role.LIFTED}))


def with_roles_implied(
    scan: Scan, spans: list[Span], command: Intent | None, intent: Intent
) -> list[Span]:
    """Give names the roles that the command or the intent leaves no doubt of."""
    roles = {span.role for span in spans}
    turned = {} if intent is Intent.CHECK else {Role.LABEL: Role.WANTED}
    if command is Intent.DIET and is_plain(scan, spans) and not scan.has_kind("preparation"):
        turned |= dict.fromkeys(_NAMES, Role.RULED_OUT)
    elif TRAITS[intent].takes_lacking and not _names_wanted_food(scan, spans):
        if roles == {Role.PROPOSED} and len(spans) > 1:
            return [replace(spans[0], role=Role.WANTED), *spans[1:]]
        turned |= {Role.LACKING: Role.WANTED}
        turned |= {Role.RULED_OUT: Role.WANTED} if intent is Intent.UNSTOCK else {}
    elif command and TRAITS[command].prefers_dish and roles <= _NAMES and _is_one_name(scan):
        return [Span(0, len(scan.words), Role.DISH, 0.0)]
    return [replace(span, role=turned.get(span.role, span.role)) for span in spans]


def _names_wanted_food(scan: Scan, spans: Sequence[Span]) -> bool:
    """Beside a food that is lacking, "the sauce" is only what it was for."""
    wanted = places_of(spans, {Role.WANTED})
    foods = (piece.meaning.ingredient for piece in scan.pieces if piece.start in wanted)
    return any(not (food and food.is_group) for food in foods)


def _is_one_name(scan: Scan) -> bool:
    return not scan.has_kind("comma", "end") and {*RESTRICTING, Cue.ASK}.isdisjoint(scan.cues)
