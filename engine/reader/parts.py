"""Deciding what each mention is to the question, and refusing to when unsure."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, takewhile

from engine.query import Intent
from engine.reader.classifier import Part
from engine.reader.cues import AVERSE, NEGATING, RESTRICTING, Cue
from engine.reader.mentions import Mask, Mention, Token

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

REACH = 12  # tokens
ALLERGENS = frozenset({"milk", "egg", "wheat", "peanut", "fish", "shellfish", "seafood", "kiwi"})

_SILENT = frozenset({Cue.ARTICLE, Cue.AMOUNT, Cue.NUMBER, Cue.PREPARATION, Cue.PLEASE})
_JOINING = frozenset({Cue.AND, Cue.OR})
_LINKS = _JOINING | {Cue.COMMA, Cue.IN}
_BREAKS = frozenset({Cue.COMMA, Cue.END, Cue.BUT})
_UNDOING = NEGATING | {Cue.LIFT, Cue.IDIOM, Cue.REMOVE}
_ABOUT_WHAT_IS_LACKING = frozenset({Intent.SWAP, Intent.UNSTOCK, Intent.CHECK})
_LISTING = frozenset(
    {Intent.PAIR, Intent.COOK, Intent.SURPRISE, Intent.WHY, Intent.ADD, Intent.DISH}
)
_WISHING = frozenset({
    Cue.PAIR, Cue.ASK, Cue.COOK, Cue.SURPRISE, Cue.HAVE, Cue.LIKE, Cue.FRIDGE, Cue.ALSO, Cue.WHY,
    Cue.IDIOM,
})  # fmt: skip
_PEOPLE = frozenset({Cue.ME, Cue.PERSON})
_OF = frozenset({"of", "de", "del", "do", "da", "du", "di", "della", "dell", "d"})
_GONE = frozenset({Cue.LACK, Cue.REMOVE})
_ALLOWING = _UNDOING | {Cue.SAFE, Cue.CAN, Cue.EAT, Cue.LIKE, Cue.LACK, Cue.BAN, Cue.CLEAR}
_EDGE = Token("", Cue.END)


def decide(tokens: Sequence[Token], chances: Chances, intent: Intent, restricted: float) -> Parts:
    """`restricted` is the learned chance that the sentence states a restriction at all."""
    kept = [t._replace(cue=Cue.NONE) if t.mention else t for t in tokens]
    for at in range(1, len(kept)):
        food = (mention := kept[at - 1].mention) and mention.food
        if kept[at].word in _OF and food and food.is_group:  # "protein of soy" is one thing
            kept[at] = Token("", Cue.AND)
    kept = [_EDGE, *(token for token in kept if token.cue not in _SILENT), _EDGE]
    is_calm = restricted < CALM and not any(token.cue in RESTRICTING for token in kept)
    parts: Parts = {}
    suspects: list[Mention] = []
    for group in _lists(kept, across_commas=False):
        first, last = group[0], group[-1]
        mentions = [mention for at in group if (mention := kept[at].mention)]
        ruled_out = sum(chances[mention][Part.RULED_OUT] for mention in mentions) / len(group)
        if _is_surely_ruled_out(kept, first, last, intent):
            ruled_out = 1
        bar = DOUBTFUL_IF_CALM if is_calm else DOUBTFUL
        if intent not in _ABOUT_WHAT_IS_LACKING and _is_suspect(kept, first, last):
            bar = DOUBTFUL_IF_SUSPECT
            suspects += mentions * (ruled_out > DOUBTFUL)
        elif intent in _LISTING and (said := _unexplained(kept, first, last)):
            bar = DOUBTFUL if is_calm and len(mentions) > 1 else DOUBTFUL_IF_UNEXPLAINED
            is_singled_out = not _PEOPLE.isdisjoint(said) or _follows_bare_food(kept, first)
            if is_singled_out and len(chances) > len(mentions) == 1:
                bar = DOUBTFUL_IF_PERSONAL
        parts |= {mention: _part(mention, chances[mention], ruled_out, bar) for mention in mentions}
    if _ALLOWING.isdisjoint(token.cue for token in kept):  # no word could lift anything
        parts |= {
            m: None if m.food else Part.RULED_OUT for m, p in parts.items() if p is Part.LIFTED
        }
    if intent in _LISTING and not any(p is Part.WANTED and not m.context for m, p in parts.items()):
        asides = (m for m, part in parts.items() if part is Part.ASIDE and m.mask is Mask.FOOD)
        parts |= {m: Part.WANTED for m in asides if m.is_sure and not m.is_ambiguous}
    if Part.WANTED in parts.values():  # there is a list to give, and it can do without them
        parts |= {mention: Part.RULED_OUT for mention in suspects if parts[mention] is None}
    if intent not in _ABOUT_WHAT_IS_LACKING:
        _share_fates(kept, parts, chances)
    return parts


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
    may_be_kind = mention.food and (mention.food.kinds or mention.mask is not Mask.FOOD)
    possible = [Part.WANTED, *[Part.KIND] * bool(may_be_kind)]
    return max(possible + [Part.CONTEXT] * bool(mention.context), key=chances.__getitem__)


def _lists(kept: Sequence[Token], across_commas: bool) -> Iterator[list[int]]:
    """The places of mentions, in groups that "and" and "or" join."""
    places = [at for at, token in enumerate(kept) if token.mention]
    group = places[:1]
    for last, at in pairwise(places):
        links = {token.cue for token in kept[last + 1 : at]}
        is_joined = links & (_LINKS - {Cue.IN}) and (across_commas or Cue.COMMA not in links)
        if is_joined and links <= _LINKS and _is_listed(kept[last]) and _is_listed(kept[at]):
            group.append(at)
        else:
            yield group
            group = [at]
    if group:
        yield group


def _is_listed(token: Token) -> bool:
    return bool(token.mention and token.mention.mask not in (Mask.DIET, Mask.CONTEXT))


def _clause(kept: Sequence[Token], first: int, last: int) -> tuple[list[Token], list[Token]]:
    """What stands before and after a list, nearest first, as far as a break or another food."""

    def is_inside(token: Token) -> bool:
        return token.cue not in _BREAKS and not _is_listed(token)

    before = takewhile(is_inside, reversed(kept[max(first - REACH, 0) : first]))
    return list(before), list(takewhile(is_inside, kept[last + 1 : last + 1 + REACH]))


def _is_surely_ruled_out(kept: Sequence[Token], first: int, last: int, intent: Intent) -> bool:
    """By "X-free", "allergic to X" or "without X", where nothing in the clause could undo it."""
    before, after = ([token.cue for token in side] for side in _clause(kept, first, last))
    if after[:1] == [Cue.FREE]:
        return _UNDOING.isdisjoint(before + after)
    if intent in _ABOUT_WHAT_IS_LACKING or Cue.LIFT in after or Cue.LIFT in before:
        return False
    if before[:2] == [Cue.IN, Cue.ALLERGY] and _UNDOING.isdisjoint(token.cue for token in kept):
        return True
    if after == [Cue.ALLERGY] and not kept[last + 2].mention:
        return _UNDOING.isdisjoint(before)
    rest = [cue for cue in before if cue is not Cue.WITHOUT]
    is_bare_no = before == [Cue.NOT] and not after
    return is_bare_no or (before[:1] == [Cue.WITHOUT] and _UNDOING.isdisjoint(rest) and not after)


def _is_suspect(kept: Sequence[Token], first: int, last: int) -> bool:
    """A restricting word stands in its clause, with no other food to claim it."""
    before, after = _clause(kept, first, last)
    is_followed = _is_listed(kept[last + len(after) + 1])
    is_preceded = _is_listed(kept[first - len(before) - 1])
    claims = NEGATING | {Cue.LACK} if is_preceded else NEGATING | AVERSE | _GONE
    return any(token.cue in claims for token in before) or (
        not is_followed and any(token.cue in RESTRICTING | _GONE for token in after)
    )


def _unexplained(kept: Sequence[Token], first: int, last: int) -> list[Cue]:
    """The cues of its clause, if that speaks of it in unknown words: "milk and I fell out"."""
    before = takewhile(
        lambda token: token.cue not in _BREAKS, reversed(kept[max(first - REACH, 0) : first])
    )
    after = takewhile(lambda token: token.cue not in _BREAKS, kept[last + 1 : last + 1 + REACH])
    cues = [token.cue for token in (*before, *after) if not token.mention or token.mention.guesses]
    return cues if Cue.NONE in cues and len(cues) > 1 and _WISHING.isdisjoint(cues) else []


def _follows_bare_food(kept: Sequence[Token], first: int) -> bool:
    """In "pasta, olives can take a hike" the wish is complete before the comma."""
    return first > 2 and _is_listed(kept[1]) and kept[2].cue in _BREAKS


def _share_fates(kept: Sequence[Token], parts: Parts, chances: Chances) -> None:
    """A comma may part a wish from a restriction, or only one restriction from the next."""
    for group in _lists(kept, across_commas=True):
        mentions = [mention for at in group if (mention := kept[at].mention)]
        ruled_out = [mention for mention in mentions if parts[mention] is Part.RULED_OUT]
        if not ruled_out:
            continue
        wish_is_elsewhere = any(p is Part.WANTED and m not in mentions for m, p in parts.items())
        before, after = _clause(kept, group[0], group[-1])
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
