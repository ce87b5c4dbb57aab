"""Signs of a restriction that is tied to nothing. Such a text gets a question, and no list."""

from collections.abc import Sequence
from itertools import takewhile

from engine.reader.classifier import Part
from engine.reader.cues import Cue
from engine.reader.mentions import Token
from engine.reader.parts import Parts
from engine.reader.scanning import Scan

PROBABLY_RESTRICTED = 0.5
PERHAPS_RESTRICTED = 0.1  # enough, beside a word such as "allergy"
DENIAL_REACH = 3  # tokens
OBJECT_REACH = 4  # tokens
SHORTEST_NAME = 3  # letters

_OPENING = frozenset({Cue.WITHOUT, Cue.ALLERGY})
_SKIPPED = frozenset({Cue.ARTICLE, Cue.IN})
_FILLING = frozenset({Cue.ASK, Cue.IT, Cue.AMOUNT, Cue.PREPARATION})
_LISTING = frozenset({Cue.AND, Cue.OR, Cue.COMMA})
_CLOSING = _LISTING | {Cue.END, Cue.PLEASE, Cue.ALLERGY, Cue.FREE}


def has_loose_end(tokens: Sequence[Token], parts: Parts, restricted: float, scan: Scan) -> bool:
    """`restricted` is the learned chance that the sentence states a restriction at all."""
    cues = [Cue.NONE if token.mention else token.cue for token in tokens]
    ruled_out = [mention for mention, part in parts.items() if part in (Part.RULED_OUT, None)]
    if Part.LIFTED not in parts.values():
        if Cue.REGIMEN in cues and not ruled_out:
            return True
        if Cue.ALLERGY in cues and all(m.diet and not m.diet.endswith("-free") for m in ruled_out):
            is_denied = _is_denied(cues, cues.index(Cue.ALLERGY))
            if not is_denied or (restricted > PERHAPS_RESTRICTED and not ruled_out):
                return True
        is_forbidding = Cue.BAN in cues or (Cue.NOT in cues and Cue.EAT in cues)
        bar = PERHAPS_RESTRICTED if is_forbidding else PROBABLY_RESTRICTED
        if not ruled_out and restricted > bar:
            return True
    return bool(unknown_exclusions(tokens, parts, scan))


def unknown_exclusions(tokens: Sequence[Token], parts: Parts, scan: Scan) -> list[str]:
    """Words that stand where a ruled-out food would: "allergic to eggs and blorf"."""
    kept = [token for token in tokens if token.mention or token.cue not in _SKIPPED]
    edge = Token("", Cue.END)
    padded = [edge, edge, *kept, edge, edge]
    found = []
    for at, (word, cue, mention) in enumerate(kept, 2):
        if mention or cue not in (Cue.NONE, Cue.PLACE) or not word.isalpha():
            continue
        if cue is Cue.PLACE or len(word) < SHORTEST_NAME:
            found += [word] * (padded[at + 1].cue in _CLOSING and _is_done_without(padded, at))
            continue
        before, after = padded[at - 1], padded[at + 1]
        is_strange = not scan.matcher.is_everyday(word)
        is_item = not after.mention and after.cue in _CLOSING
        is_object = not before.mention and before.cue in _OPENING and is_item
        is_subject = not after.mention and after.cue is Cue.FREE
        is_listed = is_item and before.cue in _LISTING and _is_ruled_out(padded[at - 2], parts)
        is_first = after.cue in (Cue.AND, Cue.OR) and _is_ruled_out(padded[at + 2], parts)
        is_first = is_first and (before.cue in _OPENING or before.cue in _CLOSING)
        is_placed = is_object or is_subject or is_listed or is_first
        is_joined = is_listed and before.cue is not Cue.COMMA
        is_joined = is_joined or _is_done_without(padded, at)
        if is_joined or (is_strange and is_placed and not scan.matcher.use(word).known):
            found.append(word)
    return found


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
    return not token.mention and token.cue in _FILLING


def _is_denied(cues: list[Cue], at: int) -> bool:
    near = cues[max(at - DENIAL_REACH, 0) : at + 2]
    return any(cue in (Cue.NOT, Cue.WITHOUT, Cue.LIFT) for cue in near)


def _is_ruled_out(token: Token, parts: Parts) -> bool:
    mention = token.mention
    return bool(mention and not mention.diet and parts[mention] is Part.RULED_OUT)
