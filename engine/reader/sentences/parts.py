"""Deciding what each mention is to the question, and refusing to when unsure."""

from collections.abc import Iterator, Mapping, Sequence

from engine.query import Intent
from engine.reader.sentences.classifier import Part
from engine.reader.sentences.mentions import Mask, Mention
from engine.reader.sentences.surroundings import (
    UNDOING,
    clause_around,
    closes_after_with,
    follows_bare_food,
    is_for_someone,
    is_surely_ruled_out,
    is_suspect,
    joined_lists,
    unexplained_cues,
)
from engine.reader.sentences.tokens import EDGE, Token, mentions_in, skipping
from engine.reader.words.cues import FILLING, PEOPLE, RESTRICTING, Cue

Parts = dict[Mention, Part | None]  # None: in doubt
Chances = Mapping[Mention, dict[Part, float]]

# Chances of being ruled out. Ruling out too much costs a partner; too little may cost far more.
SURELY_RULED_OUT = 0.5
DOUBTFUL = 0.25
DOUBTFUL_IF_SUSPECT = 0.12
DOUBTFUL_IF_UNEXPLAINED = 0.08
DOUBTFUL_IF_PERSONAL = 0.0  # unexplained, beside another food, and said of a person or apart
DOUBTFUL_IF_CALM = 0.6  # no word restricts, and the sentence as a whole does not seem to
CALM = 0.2  # the chance that the sentence states a restriction
SURELY_LIFTED = 0.6
SURELY_ASIDE = 0.7
PROBABLY_ASIDE = 0.4  # enough for a word with other senses

ALLERGENS = frozenset({"milk", "egg", "wheat", "peanut", "fish", "shellfish", "seafood", "kiwi"})

_ABOUT_WHAT_IS_LACKING = frozenset({Intent.SWAP, Intent.UNSTOCK, Intent.CHECK})
_GIVING_LISTS = frozenset(
    {Intent.PAIR, Intent.COOK, Intent.SURPRISE, Intent.WHY, Intent.ADD, Intent.DISH}
)
_OF = frozenset({"of", "de", "del", "do", "da", "du", "di", "della", "dell", "d"})
_ALLOWING = UNDOING | {Cue.SAFE, Cue.CAN, Cue.EAT, Cue.LIKE, Cue.LACK, Cue.CLEAR}


def decide(tokens: Sequence[Token], chances: Chances, intent: Intent, restricted: float) -> Parts:
    """`restricted` is the learned chance that the sentence states a restriction at all."""
    kept = _telling_tokens(tokens)
    is_calm = restricted < CALM and not any(token.cue in RESTRICTING for token in kept)
    parts: Parts = {}
    suspects: list[Mention] = []
    for group in joined_lists(kept, across_commas=False):
        first, last = group[0], group[-1]
        mentions = mentions_in(kept[at] for at in group)
        ruled_out = sum(chances[mention][Part.RULED_OUT] for mention in mentions) / len(group)
        if is_surely_ruled_out(kept, first, last, is_lacking=intent in _ABOUT_WHAT_IS_LACKING):
            ruled_out = 1
        bar = DOUBTFUL_IF_CALM if is_calm else DOUBTFUL
        if intent not in _ABOUT_WHAT_IS_LACKING and is_suspect(kept, first, last):
            bar = DOUBTFUL_IF_SUSPECT
            if ruled_out > DOUBTFUL:
                suspects += mentions
        elif intent in _GIVING_LISTS and (said := unexplained_cues(kept, first, last)):
            bar = DOUBTFUL if is_calm and len(mentions) > 1 else DOUBTFUL_IF_UNEXPLAINED
            is_singled_out = not PEOPLE.isdisjoint(said) or follows_bare_food(kept, first)
            if is_singled_out and len(chances) > len(mentions) == 1:
                bar = DOUBTFUL_IF_PERSONAL
        parts |= {mention: _part(mention, chances[mention], ruled_out, bar) for mention in mentions}
    for at, token in enumerate(kept):
        if (mention := token.mention) and parts[mention] is Part.LIFTED and not _may_lift(kept, at):
            parts[mention] = None if mention.food else Part.RULED_OUT
    if intent in _GIVING_LISTS and not any(
        p is Part.WANTED and not m.context for m, p in parts.items()
    ):
        asides = (m for m, part in parts.items() if part is Part.ASIDE and m.mask is Mask.FOOD)
        parts |= {m: Part.WANTED for m in asides if m.is_sure and not m.is_ambiguous}
    if Part.RULED_OUT in parts.values() and Part.WANTED not in parts.values():
        parts |= dict.fromkeys(_wished_for(kept, parts, intent), Part.WANTED)
    if Part.WANTED in parts.values():  # there is a list to give, and it can do without them
        parts |= {mention: Part.RULED_OUT for mention in suspects if parts[mention] is None}
    if intent not in _ABOUT_WHAT_IS_LACKING:
        _settle_comma_lists(kept, parts, chances)
    return parts


def _telling_tokens(tokens: Sequence[Token]) -> list[Token]:
    """Between two edges, with no cue on a mention and none that merely fills."""
    kept = [Token(t.word, Cue.NONE, t.mention) if t.mention else t for t in tokens]
    for at in range(1, len(kept)):
        food = (mention := kept[at - 1].mention) and mention.food
        if kept[at].word in _OF and food and food.is_group:  # "protein of soy" is one thing
            kept[at] = Token("", Cue.AND)
    return [EDGE, *skipping(kept, FILLING), EDGE]


def _wished_for(kept: Sequence[Token], parts: Parts, intent: Intent) -> Iterator[Mention]:
    """Foods that are in doubt only because something else is ruled out."""
    ruled_out = [mention for mention, part in parts.items() if part is Part.RULED_OUT]
    for group in joined_lists(kept, across_commas=False):
        first, last, mentions = group[0], group[-1], mentions_in(kept[at] for at in group)
        if any(parts[m] or not m.is_clear_food or is_allergen(m) for m in mentions):
            continue
        is_object = intent is Intent.SURPRISE and closes_after_with(kept, first, last)
        if is_object or is_for_someone(kept, first, last, ruled_out):
            yield from mentions


def _may_lift(kept: Sequence[Token], at: int) -> bool:
    """Some word could lift it. A ban does so only in its own clause: "I gave up being vegan"."""
    before, after = clause_around(kept, at, at)
    is_given_up = any(token.cue is Cue.BAN for token in (*before, *after))
    return is_given_up or not _ALLOWING.isdisjoint(token.cue for token in kept)


def _part(
    mention: Mention, chances: dict[Part, float], ruled_out: float, bar: float
) -> Part | None:
    """`ruled_out` is the chance for its whole list, and `bar` the one past which it is in doubt."""
    lifted, aside = chances[Part.LIFTED], chances[Part.ASIDE]
    if mention.diet and mention.food and chances[Part.KIND] > SURELY_ASIDE:
        return Part.KIND  # "which veggies"
    if mention.diet or (mention.mask is Mask.ALLERGEN and not mention.is_ambiguous):
        return Part.LIFTED if lifted > SURELY_LIFTED * (lifted + ruled_out) else Part.RULED_OUT
    if mention.mask is Mask.CONTEXT and not (mention.food and ruled_out > SURELY_RULED_OUT):
        return Part.ASIDE if max(aside, ruled_out) > SURELY_ASIDE else Part.CONTEXT
    if ruled_out >= max(SURELY_RULED_OUT, bar):
        return Part.RULED_OUT
    if lifted >= SURELY_LIFTED:
        return Part.LIFTED
    if mention.mask is Mask.ALLERGEN:  # "spicy" may be a wish
        return Part.RULED_OUT if ruled_out > bar else Part.ASIDE
    is_weak = mention.is_ambiguous or not mention.is_sure
    if ruled_out > bar:
        return Part.ASIDE if is_weak and not mention.food else None
    if aside > (PROBABLY_ASIDE if is_weak else SURELY_ASIDE):
        return Part.ASIDE
    possible = [Part.WANTED]
    if mention.food and (mention.food.kinds or mention.mask is not Mask.FOOD):
        possible.append(Part.KIND)
    if mention.context:
        possible.append(Part.CONTEXT)
    return max(possible, key=chances.__getitem__)


def _settle_comma_lists(kept: Sequence[Token], parts: Parts, chances: Chances) -> None:
    """A comma may part a wish from a restriction, or only one restriction from the next."""
    for group in joined_lists(kept, across_commas=True):
        mentions = mentions_in(kept[at] for at in group)
        ruled_out = [mention for mention in mentions if parts[mention] is Part.RULED_OUT]
        if not ruled_out:
            continue
        wish_is_elsewhere = any(p is Part.WANTED and m not in mentions for m, p in parts.items())
        before, after = clause_around(kept, group[0], group[-1])
        is_opened = any(token.cue in RESTRICTING for token in before)
        for mention in mentions:
            is_asked_about = mention is mentions[-1] and bool(after)
            is_asked_about |= mention is mentions[0] and bool(before)
            if parts[mention] is Part.RULED_OUT or (is_asked_about and parts[mention]):
                continue
            if is_opened and len(ruled_out) > 1 and is_allergen(mention):
                parts[mention] = Part.RULED_OUT
            elif wish_is_elsewhere or (is_opened and not is_asked_about and len(mentions) > 2):
                is_likely = chances[mention][Part.RULED_OUT] > DOUBTFUL_IF_SUSPECT
                parts[mention] = Part.RULED_OUT if is_likely and wish_is_elsewhere else None
            elif is_opened and is_allergen(mention):
                parts[mention] = None  # "no eggs, milk"


def is_allergen(mention: Mention) -> bool:
    """It is itself one of the common allergens, and not merely made with one."""
    food = mention.food
    is_listed = food and (food.role in ("nut", "seafood") or food.name in ALLERGENS)
    return bool(mention.avoided_by or is_listed)
