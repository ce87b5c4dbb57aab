"""Signs of a restriction that is tied to nothing. Such a text gets a question, and no list."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from engine.query import Reading
from engine.reader.names.matching import Matcher
from engine.reader.names.remarks import MAX_UNKNOWN
from engine.reader.names.scan import Scan
from engine.reader.sentences.classifier import Part
from engine.reader.sentences.parts import Parts
from engine.reader.sentences.tokens import EDGE, Token, cues_by_place, skipping
from engine.reader.text import fold
from engine.reader.words.cues import JOINING, LISTING, Cue

PROBABLY_RESTRICTED = 0.5
PERHAPS_RESTRICTED = 0.1  # enough, beside a word such as "allergy"
DENIAL_REACH = 3  # tokens
OBJECT_REACH = 4  # tokens
SHORTEST_NAME = 3  # letters

_OPENING = frozenset({Cue.WITHOUT, Cue.ALLERGY})
_NAMELESS = frozenset({Cue.NONE, Cue.PLACE})
_SKIPPED = frozenset({Cue.ARTICLE, Cue.IN})
_BEFORE_OBJECT = frozenset({Cue.ASK, Cue.IT, Cue.AMOUNT, Cue.PREPARATION})
_CLOSING = LISTING | {Cue.END, Cue.PLEASE, Cue.ALLERGY, Cue.FREE}


def with_loose_ends(
    reading: Reading, tokens: Sequence[Token], parts: Parts, restricted: float, scan: Scan
) -> Reading:
    """`restricted` is the learned chance that the sentence states a restriction at all."""
    unknown = _unknown_exclusions(tokens, parts, scan)
    if not unknown and not _is_unnamed(tokens, parts, restricted):
        return reading
    as_typed = {fold(text): text for text in (*unknown, *reading.unknown)}
    return replace(
        reading, unknown=tuple(as_typed.values())[:MAX_UNKNOWN], has_loose_restriction=True
    )


def _is_unnamed(tokens: Sequence[Token], parts: Parts, restricted: float) -> bool:
    """Such as "my kid has allergies", or a diet that we have no filter for."""
    if Part.LIFTED in parts.values():
        return False
    cues = cues_by_place(tokens)
    ruled_out = [mention for mention, part in parts.items() if part in (Part.RULED_OUT, None)]
    if Cue.REGIMEN in cues and not ruled_out:
        return True
    if Cue.ALLERGY in cues and all(m.diet and not m.diet.endswith("-free") for m in ruled_out):
        is_denied = _is_denied(cues, cues.index(Cue.ALLERGY))
        if not is_denied or (restricted > PERHAPS_RESTRICTED and not ruled_out):
            return True
    is_forbidding = Cue.BAN in cues or (Cue.NOT in cues and Cue.EAT in cues)
    bar = PERHAPS_RESTRICTED if is_forbidding else PROBABLY_RESTRICTED
    return not ruled_out and restricted > bar


def _unknown_exclusions(tokens: Sequence[Token], parts: Parts, scan: Scan) -> list[str]:
    """Words that stand where a ruled-out food would: "allergic to eggs and blorf"."""
    padded = [EDGE, EDGE, *skipping(tokens, _SKIPPED), EDGE, EDGE]
    return [
        token.word
        for at, token in enumerate(padded)
        if token.cue in _NAMELESS and not token.mention and token.word.isalpha()
        if _is_excluded(padded, at, parts, scan.matcher)
    ]


def _is_excluded(padded: Sequence[Token], at: int, parts: Parts, matcher: Matcher) -> bool:
    before, token, after = padded[at - 1 : at + 2]
    if token.cue is Cue.PLACE or len(token.word) < SHORTEST_NAME:
        return after.cue in _CLOSING and _is_done_without(padded, at)
    is_item = not after.mention and after.cue in _CLOSING
    is_listed = is_item and before.cue in LISTING and _is_ruled_out(padded[at - 2], parts)
    if (is_listed and before.cue in JOINING) or _is_done_without(padded, at):
        return True
    is_object = is_item and not before.mention and before.cue in _OPENING
    is_subject = not after.mention and after.cue is Cue.FREE
    is_first = after.cue in JOINING and _is_ruled_out(padded[at + 2], parts)
    if not (
        is_listed or is_object or is_subject or (is_first and before.cue in _OPENING | _CLOSING)
    ):
        return False
    if matcher.is_everyday(token.word) or matcher.use(token.word).known:  # "no eggs, diary"
        return any(near.avoided_by for near in matcher.speller.one_slip_from(token.word).values())
    return True


def _is_done_without(padded: Sequence[Token], at: int) -> bool:
    """It follows "without", and describes no food: "without any blorf in it"."""
    before = (t for t in padded[max(at - OBJECT_REACH, 0) : at][::-1] if not _is_filler(t))
    opener = next(before, None)
    if not opener or opener.mention or opener.cue is not Cue.WITHOUT:
        return False
    after = takewhile(
        lambda t: t.cue not in _CLOSING | {Cue.WITH}, padded[at + 1 : at + OBJECT_REACH]
    )
    return not any(token.mention for token in after)


def _is_filler(token: Token) -> bool:
    return not token.mention and token.cue in _BEFORE_OBJECT


def _is_denied(cues: list[Cue], at: int) -> bool:
    near = cues[max(at - DENIAL_REACH, 0) : at + 2]
    return any(cue in (Cue.NOT, Cue.WITHOUT, Cue.LIFT) for cue in near)


def _is_ruled_out(token: Token, parts: Parts) -> bool:
    mention = token.mention
    return bool(mention and not mention.diet and parts[mention] is Part.RULED_OUT)
