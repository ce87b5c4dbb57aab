"""Wordings so fixed that rules read them surely, with no learned model."""

from collections.abc import Sequence
from itertools import dropwhile, pairwise

from engine.query import Intent
from engine.reader.sentences.classifier import Part
from engine.reader.sentences.mentions import FAMILIES, Mask, Mention
from engine.reader.sentences.parts import Parts, is_allergen
from engine.reader.sentences.tokens import EDGE, Token, cues_between, mentions_in, skipping
from engine.reader.words.cues import (
    ARTICLES,
    FILLING,
    JOINING,
    LINKING,
    LISTING,
    NEGATING,
    RESTRICTING,
    SWAPPING,
    Cue,
)

_SILENT = frozenset({Cue.ARTICLE, Cue.PLEASE, Cue.ALSO})
_BARE = FILLING | LINKING | {Cue.FOR, Cue.PLACE, Cue.WITH, Cue.END}
_ASKING = _BARE | {
    Cue.ASK, Cue.PAIR, Cue.COOK, Cue.DRINK, Cue.SURPRISE, Cue.CAN, Cue.IS, Cue.ME, Cue.HAVE,
    Cue.NONE,
}  # fmt: skip
_ASKING_FOR_SWAP = _ASKING | SWAPPING | {Cue.LACK, Cue.MUCH}
_ABOUT_WANTED_FOODS = frozenset({
    Intent.PAIR, Intent.SURPRISE, Intent.SWAP, Intent.WHY, Intent.COOK, Intent.DRINK, Intent.CHART,
})  # fmt: skip
_LACKING = _SILENT | {
    Cue.LACK, Cue.ME, Cue.IS, Cue.END, Cue.PREPARATION, Cue.HAVE, Cue.IN, Cue.FRIDGE, Cue.PANTRY,
}  # fmt: skip


def by_formula(tokens: Sequence[Token], expected: Intent | None) -> tuple[Intent, Parts] | None:
    mentions = mentions_in(tokens)
    intent = expected or Intent.PAIR
    if not mentions:
        return None
    if len(mentions) == 1 and _is_switched_off(tokens, mentions[0], intent):
        return intent, {mentions[0]: Part.LIFTED}
    if _is_allowed_again(tokens, expected):
        return Intent.DIET, dict.fromkeys(mentions, Part.LIFTED)
    if expected is Intent.DIET and any(token.cue is Cue.PREPARATION for token in tokens):
        return None  # "high protein" is no exclusion
    if (
        expected is Intent.UNSTOCK
        or is_bare(tokens)
        or (intent is Intent.DIET and _is_names(tokens))
    ):
        return intent, _bare_parts(tokens, intent)
    if _is_addition(tokens):
        return expected or Intent.ADD, _bare_parts(tokens, intent)
    if expected in (None, Intent.SWAP) and (lacking := _lacking(tokens)):
        return Intent.SWAP, lacking
    if RESTRICTING.isdisjoint(token.cue for token in tokens):
        return None
    parts = _with_exclusions(tokens, intent)
    return (intent, parts) if parts else None


def is_bare(tokens: Sequence[Token]) -> bool:
    """Names and contexts with nothing said about them: "pumpkin soup", "vegan", "negroni"."""
    if not all(token.mention or (token.cue in _BARE and token.word != "?") for token in tokens):
        return False
    mentions = mentions_in(tokens)
    if not mentions or tokens[0].cue in (Cue.AND, Cue.WITH):
        return False
    may_ask_kind = len(mentions) > 1 and any(m.mask in FAMILIES and not m.context for m in mentions)
    is_listed = set(cues_between(tokens)) == {Cue.COMMA}
    return all(m.mask is not Mask.ALLERGEN for m in mentions) and (is_listed or not may_ask_kind)


def only_asks(tokens: Sequence[Token], intent: Intent) -> bool:
    """Its mentions are clear foods, and no cue does more than ask: "what can I cook with leeks"."""
    asking = _ASKING_FOR_SWAP if intent is Intent.SWAP else _ASKING
    if intent not in _ABOUT_WANTED_FOODS or not asking.issuperset(cues_between(tokens)):
        return False
    for before, token in pairwise([EDGE, *skipping(tokens, ARTICLES)]):
        if not (mention := token.mention):
            continue
        if not mention.is_clear_food or mention.mask not in (Mask.FOOD, Mask.DRINK):
            return False
        is_object = before.cue in (Cue.WITH, Cue.PAIR, Cue.FOR, Cue.LACK, *LISTING)
        if mention.food and mention.food.kinds and not is_object:  # "which mushrooms"
            return False
    return True


def _bare_parts(tokens: Sequence[Token], intent: Intent) -> Parts:
    """With nothing said about it, a food is wanted; after /diet, it is ruled out."""
    parts: Parts = {}
    for mention in mentions_in(tokens):
        is_filter = mention.mask in (Mask.DIET, Mask.ALLERGEN) or intent is Intent.DIET
        part = Part.RULED_OUT if is_filter else Part.WANTED
        parts[mention] = Part.CONTEXT if mention.mask is Mask.CONTEXT else part
    return parts


def _is_names(tokens: Sequence[Token]) -> bool:
    """Allergens count too: "gluten, kiwi and lactose"."""
    return all(token.mention or token.cue in (Cue.COMMA, Cue.AND) for token in tokens)


def _is_switched_off(tokens: Sequence[Token], mention: Mention, intent: Intent) -> bool:
    """Such as "vegan off", "not vegan" and "not gluten-free"."""
    cues = cues_between(tokens)
    if tokens[0].cue is Cue.NOT:
        return (cues == [Cue.NOT] and bool(mention.diet)) or cues == [Cue.NOT, Cue.FREE]
    is_off = tokens[-1].cue is Cue.LIFT and set(cues) <= {Cue.LIFT, Cue.FREE, Cue.WITHOUT}
    return is_off and bool(mention.diet or mention.avoided_by or intent is Intent.DIET)


def _is_allowed_again(tokens: Sequence[Token], expected: Intent | None) -> bool:
    """Such as "cinnamon is fine", or "remove nuts" after /diet."""
    if expected is Intent.DIET and tokens[0].cue is Cue.REMOVE:
        return is_bare(tokens[1:]) or _is_names(tokens[1:])
    said = list(dropwhile(lambda token: token.cue in (Cue.WHY, Cue.COMMA), tokens))  # "actually,"
    is_fine = [token.cue for token in said[1:]] == [Cue.IS, Cue.SAFE]
    return is_fine and bool(said[0].mention) and expected in (None, Intent.DIET)


def _is_addition(tokens: Sequence[Token]) -> bool:
    """Such as "and mint" or "+ feta too"."""
    if tokens[0].cue not in (Cue.AND, Cue.ALSO) or tokens[0].mention:
        return False
    said = skipping(tokens, (Cue.ALSO, Cue.END))
    rest = list(dropwhile(lambda t: not t.mention and t.cue in (Cue.AND, Cue.WITH), said))
    return is_bare(rest) and any(mention.food for mention in mentions_in(rest))


def _lacking(tokens: Sequence[Token]) -> Parts | None:
    """Such as "out of buttermilk", or "no cornflour, need to thicken gravy"."""
    first, *others = mentions_in(tokens)
    if not first.food:
        return None
    cues = set(cues_between(tokens))
    if not others:
        return {first: Part.WANTED} if Cue.LACK in cues and cues <= _LACKING else None
    purposes = [m for m in others if m.context and m.context.field == "purpose"]
    at = next(at for at, token in enumerate(tokens) if token.mention)
    before, after = set(cues_between(tokens[:at])), set(cues_between(tokens[at:]))
    is_gone = not before.isdisjoint({Cue.LACK, *NEGATING}) and before <= _LACKING | NEGATING
    if not (purposes and is_gone and after <= _LACKING | _ASKING):
        return None
    # What follows the purpose is the dish. A food before it may be the stand-in, or gone too.
    has_second_food = any(m.start < purposes[0].start and m.mask not in FAMILIES for m in others)
    if has_second_food or any(m.diet or m.avoided_by for m in others):
        return None
    parts: Parts = dict.fromkeys(others, Part.ASIDE)
    return parts | {first: Part.WANTED, purposes[0]: Part.CONTEXT}


def _with_exclusions(tokens: Sequence[Token], intent: Intent) -> Parts | None:
    """Foods, then filters: "lamb, mint, Greek, dairy-free, without garlic, leek or onion"."""
    parts: Parts = {}
    wanted: list[Mention] = []
    is_filtering = is_listing = False
    for clause in _clauses(tokens):
        cues = cues_between(clause)
        mentions = mentions_in(clause)
        foods = [m for m in mentions if m.is_listable]
        is_opened = not clause[0].mention and cues[0] in NEGATING
        is_list = JOINING.issuperset(cues[1:] if is_opened else cues) and _is_parted(clause)
        if foods and foods == mentions and is_list and (is_opened or (is_listing and wanted)):
            is_filtering = is_listing = True
        elif clause[0].mention in foods and cues == [Cue.FREE] and clause[1].cue is Cue.FREE:
            if len(wanted) > 1 and not is_filtering and is_allergen(wanted[-1]):
                return None  # "cake, egg, nut free"
            is_filtering, is_listing = True, False
            parts |= _bare_parts(clause[2:], intent)  # "nut-free chocolate"
            mentions = mentions[:1]
        elif is_bare(clause) and not (foods and is_filtering):
            parts |= _bare_parts(clause, intent)
            wanted += foods
            continue
        else:
            return None
        parts |= dict.fromkeys(mentions, Part.RULED_OUT)
    is_lack = intent in (Intent.SWAP, Intent.CHECK) and not wanted  # "/swap no butter"
    return None if is_lack or not is_filtering else parts


def _clauses(tokens: Sequence[Token]) -> list[list[Token]]:
    """A comma starts one, and so does the "no" between the foods of "lamb no garlic"."""
    clauses: list[list[Token]] = [[]]
    kept = [EDGE, *skipping(tokens, _SILENT), EDGE]
    for before, token, after in zip(kept, kept[1:], kept[2:], strict=False):
        if token.cue is Cue.COMMA or (token.cue in NEGATING and before.mention and after.mention):
            clauses.append([])
        if token.cue is not Cue.COMMA:
            clauses[-1].append(token)
    return [clause for clause in clauses if clause]


def _is_parted(clause: Sequence[Token]) -> bool:
    """In "no peanuts chicken" the second food may be wanted."""
    return not any(a.mention and b.mention for a, b in pairwise(clause))
