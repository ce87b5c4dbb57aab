"""Deciding what each mention is to the question, and refusing to when unsure."""

from collections.abc import Mapping, Sequence

from engine.query import Intent
from engine.reader.classifier import Part
from engine.reader.cues import AVERSE, NEGATING, RESTRICTING, Cue
from engine.reader.mentions import Mask, Mention, Token

Parts = dict[Mention, Part | None]  # None: in doubt

# Ruling out too much costs a partner; wanting the wrong food may cost far more.
SURELY_RULED_OUT = 0.55
MAYBE_RULED_OUT = 0.2
MAYBE_RULED_OUT_IF_SUSPECT = 0.08
SURELY_LIFTED = 0.7
SURELY_ASIDE = 0.7

_SKIPPED = frozenset({Cue.ARTICLE, Cue.IN, Cue.AMOUNT, Cue.PREPARATION})
_LINKS = frozenset({Cue.AND, Cue.OR, Cue.COMMA, Cue.ARTICLE})
_ABOUT_WHAT_IS_LACKING = frozenset({Intent.SWAP, Intent.UNSTOCK, Intent.CHECK})


def bare_part(mention: Mention, intent: Intent) -> Part:
    """With nothing said about it, a food is wanted; after /diet, it is ruled out."""
    if mention.diet or (intent is Intent.DIET and not _is_only_context(mention)):
        return Part.RULED_OUT
    return Part.CONTEXT if _is_only_context(mention) else Part.WANTED


def switched_off(tokens: Sequence[Token], intent: Intent) -> Mention | None:
    """The whole text is "vegan off" or "not vegan"."""
    mentions = [token.mention for token in tokens if token.mention]
    if len(mentions) != 1:
        return None
    [mention] = mentions
    cues = [token.cue for token in tokens if not token.mention]
    if cues == [Cue.NOT] and tokens[-1].mention and mention.diet:
        return mention
    is_off = tokens[-1].cue is Cue.LIFT and set(cues) <= {Cue.LIFT, Cue.FREE, *NEGATING}
    is_filter = mention.diet or mention.avoided_by or intent is Intent.DIET
    return mention if is_off and is_filter and Cue.NOT not in cues[1:] else None


def decide(
    tokens: Sequence[Token], chances: Mapping[Mention, dict[Part, float]], intent: Intent
) -> Parts:
    parts: Parts = {}
    for at, token in enumerate(tokens):
        if mention := token.mention:
            is_suspect = intent not in _ABOUT_WHAT_IS_LACKING and _is_suspect(tokens, at, parts)
            parts[mention] = _part(mention, chances[mention], is_suspect)
    return parts


def _part(mention: Mention, chances: dict[Part, float], is_suspect: bool) -> Part | None:
    ruled_out, lifted = chances[Part.RULED_OUT], chances[Part.LIFTED]
    is_only_filter = not mention.food and (mention.diet or mention.avoided_by)
    if mention.diet and mention.food and chances[Part.KIND] > ruled_out:
        return Part.KIND  # "which veggies"
    if mention.diet or (is_only_filter and not mention.is_ambiguous):
        return Part.LIFTED if lifted > SURELY_LIFTED * (lifted + ruled_out) else Part.RULED_OUT
    if ruled_out >= SURELY_RULED_OUT:
        return Part.RULED_OUT
    if is_only_filter:  # "spicy" may be a wish
        return Part.RULED_OUT if ruled_out > MAYBE_RULED_OUT else Part.ASIDE
    if _is_only_context(mention):
        return Part.ASIDE if chances[Part.ASIDE] > SURELY_ASIDE else Part.CONTEXT
    if lifted >= SURELY_LIFTED:
        return Part.LIFTED
    if ruled_out > (MAYBE_RULED_OUT_IF_SUSPECT if is_suspect else MAYBE_RULED_OUT):
        return None if mention.food or not mention.is_ambiguous else Part.ASIDE
    if chances[Part.ASIDE] > (0.5 if mention.is_ambiguous else SURELY_ASIDE):
        return Part.ASIDE
    possible = [Part.WANTED]
    possible += [Part.KIND] * bool((mention.food and mention.food.kinds) or _is_role(mention))
    possible += [Part.CONTEXT] * bool(mention.context)
    return max(possible, key=chances.__getitem__)


def _is_role(mention: Mention) -> bool:
    return mention.mask in (Mask.FAMILY, Mask.DRINK)


def _is_only_context(mention: Mention) -> bool:
    return mention.mask is Mask.CONTEXT


def _is_suspect(tokens: Sequence[Token], at: int, earlier: Parts) -> bool:
    """It stands next to a restricting word, or goes on a list of what is ruled out."""
    before = next((t for t in reversed(tokens[:at]) if t.mention or t.cue not in _SKIPPED), None)
    after = tokens[at + 1 : at + 2]
    if before and not before.mention and before.cue in NEGATING | AVERSE:
        return True
    if any(not token.mention and token.cue in RESTRICTING - {Cue.WITHOUT} for token in after):
        return not any(token.mention for token in tokens[at + 2 : at + 4])
    listed = next((t for t in reversed(tokens[:at]) if t.mention or t.cue not in _LINKS), None)
    is_item = all(token.cue in _LINKS | {Cue.END} for token in after)
    previous = listed.mention if listed else None
    is_allergen = bool((mention := tokens[at].mention) and mention.food and mention.food.contains)
    return bool(
        is_item
        and is_allergen
        and previous
        and earlier[previous] in (Part.RULED_OUT, None)
        and not previous.diet
    )
