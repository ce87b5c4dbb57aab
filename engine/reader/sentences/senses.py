"""Settling mentions with several senses: a food, a kind of dish, or the kind asked for."""

from collections.abc import Sequence
from itertools import pairwise

from engine.query import Intent
from engine.reader.sentences.classifier import Part
from engine.reader.sentences.formulas import is_bare
from engine.reader.sentences.mentions import FAMILIES, Mention
from engine.reader.sentences.parts import Parts
from engine.reader.sentences.tokens import Token, cues_between, skipping
from engine.reader.words.cues import ARTICLES, LISTING, Cue
from engine.reader.words.dish_names import ABOUT_A_DISH

_ABOUT_FOODS = frozenset({Intent.WHY, Intent.STOCK, Intent.UNSTOCK, Intent.CHECK, Intent.DRINK})
LISTING_PARTNERS = frozenset({Intent.PAIR, Intent.SURPRISE, Intent.CHART})
NO_KINDS = frozenset({"prepared food", "side dish"})


def with_senses_settled(parts: Parts, tokens: Sequence[Token], intent: Intent) -> Parts:
    if any(mention.context for mention in parts):
        parts = _with_contexts_settled(parts, tokens, intent)
    if intent is not Intent.SEASON:
        parts = _with_subject(parts, tokens)
    if intent in LISTING_PARTNERS and len(parts) > 1:
        parts = _with_kind_settled(parts, tokens)
    return parts


def _with_contexts_settled(parts: Parts, tokens: Sequence[Token], intent: Intent) -> Parts:
    """A pizza is a food or a dish when alone or in a list, and a kind of dish beside a food."""
    settled = dict(parts)
    has_subject = any(part is Part.WANTED and not m.context for m, part in parts.items())
    kept = skipping(tokens, ARTICLES)
    for at, token in enumerate(kept):
        mention = token.mention
        if not mention or not mention.context or not (mention.food or mention.dish):
            continue
        part = parts[mention]
        if intent in (Intent.STOCK, Intent.UNSTOCK) and mention.food:
            settled[mention] = Part.WANTED if part is Part.CONTEXT else part
        elif mention.context.field == "course" and has_subject and part is not Part.RULED_OUT:
            settled[mention] = Part.CONTEXT  # "savory" is a herb and "dessert" a family
        elif part in (Part.WANTED, Part.CONTEXT):
            is_context = part is Part.CONTEXT
            if mention.context.field != "dish":
                is_context = is_context or bool(mention.food and mention.food.is_group)
            elif not has_subject:
                is_context = _is_kind_when_alone(mention, token.word, is_context, intent)
            elif _is_vague(mention) or LISTING.isdisjoint(
                cues_between(kept[max(at - 1, 0) : at + 2])
            ):
                is_context = intent not in _ABOUT_FOODS
            settled[mention] = Part.CONTEXT if is_context else Part.WANTED
            has_subject = has_subject or not is_context
    return settled


def _is_kind_when_alone(mention: Mention, word: str, seems_kind: bool, intent: Intent) -> bool:
    if mention.dish:
        return False
    if intent in ABOUT_A_DISH:  # fried rice is more than its rice
        return not _is_own_name(mention, word)
    return intent is Intent.COOK and (seems_kind or _is_vague(mention))


def _with_subject(parts: Parts, tokens: Sequence[Token]) -> Parts:
    """A kind is asked for something. With no other subject, "for the fish" is the subject."""
    if Part.WANTED in parts.values():
        return parts
    kept = skipping(tokens, ARTICLES)
    for before, token in pairwise(kept):
        if (mention := token.mention) and parts[mention] is Part.KIND and before.cue is not Cue.ASK:
            is_object = before.cue in (Cue.WITH, Cue.FOR, Cue.IN, Cue.PAIR, Cue.ALSO)
            if is_object or Part.CONTEXT not in parts.values():
                return parts | {mention: Part.WANTED}
    return parts


def _with_kind_settled(parts: Parts, tokens: Sequence[Token]) -> Parts:
    """Beside a food, a family that is not merely listed with it is the kind asked for."""
    open_parts = (Part.WANTED, Part.ASIDE, Part.KIND)
    foods = [m for m, part in parts.items() if m.food and part in open_parts]
    families = [m for m in foods if m.mask in FAMILIES or m.diet]
    subjects = [m for m in foods if m not in families and parts[m] is Part.WANTED]
    if len(families) != 1 or not subjects or Part.KIND in parts.values():
        return parts
    [family] = families
    kept = skipping(tokens, ARTICLES)
    at = next(at for at, token in enumerate(kept) if token.mention is family)
    before = [token.cue for token in kept[max(at - 1, 0) : at]]
    is_listed = any(token.cue is Cue.AND for token in kept[max(at - 1, 0) : at + 2])
    is_subject = before in ([Cue.WITH], [Cue.FOR], [Cue.HAVE]) or (before == [Cue.IN] and at > 1)
    is_real = family.food and family.food.is_group and family.food.name not in NO_KINDS
    is_said_twice = any(a is family.food for m in subjects if m.food for a in m.food.ancestors())
    if is_listed or is_subject or is_said_twice or not is_real or is_bare(tokens):
        return parts
    return parts | {family: Part.KIND}


def _is_own_name(mention: Mention, word: str) -> bool:
    """A finished food such as ice cream, and not curry powder for a curry."""
    food = mention.food
    return bool(food and (food.name == word or (food.role == "sweet" and " " not in word)))


def _is_vague(mention: Mention) -> bool:
    """As a food, "soup" says little."""
    return not mention.food or mention.food.role in ("family", "prepared")
