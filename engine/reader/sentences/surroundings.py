"""What the words around a list of mentions say of it. `kept` has an `EDGE` at each end."""

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise, takewhile

from engine.reader.sentences.mentions import Mention
from engine.reader.sentences.tokens import Token, mentions_in
from engine.reader.words.cues import (
    AVERSE,
    CLAUSE_ENDS,
    LINKING,
    LISTING,
    NEGATING,
    RESTRICTING,
    Cue,
)

CLAUSE_REACH = 12  # tokens

UNDOING = NEGATING | {Cue.LIFT, Cue.IDIOM, Cue.REMOVE}
_WISHING = frozenset({
    Cue.PAIR, Cue.ASK, Cue.COOK, Cue.SURPRISE, Cue.HAVE, Cue.LIKE, Cue.FRIDGE, Cue.ALSO, Cue.WHY,
    Cue.IDIOM,
})  # fmt: skip
_GONE = frozenset({Cue.LACK, Cue.REMOVE})


def joined_lists(kept: Sequence[Token], across_commas: bool) -> Iterator[list[int]]:
    """The places of mentions, in groups that "and" and "or" join."""
    places = [at for at, token in enumerate(kept) if token.mention]
    group = places[:1]
    for last, at in pairwise(places):
        links = {token.cue for token in kept[last + 1 : at]}
        is_joined = links & LISTING and (across_commas or Cue.COMMA not in links)
        if is_joined and links <= LINKING and _is_listed(kept[last]) and _is_listed(kept[at]):
            group.append(at)
        else:
            yield group
            group = [at]
    if group:
        yield group


def _is_listed(token: Token) -> bool:
    return bool(token.mention and token.mention.is_listable)


def clause_around(kept: Sequence[Token], first: int, last: int) -> tuple[list[Token], list[Token]]:
    """What stands before and after a list, nearest first, as far as a break or another food."""

    def is_inside(token: Token) -> bool:
        return token.cue not in CLAUSE_ENDS and not _is_listed(token)

    before = takewhile(is_inside, reversed(kept[max(first - CLAUSE_REACH, 0) : first]))
    return list(before), list(takewhile(is_inside, kept[last + 1 : last + 1 + CLAUSE_REACH]))


def is_surely_ruled_out(kept: Sequence[Token], first: int, last: int, is_lacking: bool) -> bool:
    """By "X-free", "allergic to X" or "without X", where nothing in the clause could undo it.

    `is_lacking`: the question is one in which "no butter" may only say that there is none.
    """
    before, after = ([token.cue for token in side] for side in clause_around(kept, first, last))
    if after[:1] == [Cue.FREE]:
        return UNDOING.isdisjoint(before + after)
    if is_lacking or Cue.LIFT in after or Cue.LIFT in before:
        return False
    if before[:2] == [Cue.IN, Cue.ALLERGY] and UNDOING.isdisjoint(token.cue for token in kept):
        return True
    if after == [Cue.ALLERGY] and not kept[last + 2].mention:
        return UNDOING.isdisjoint(before)
    rest = [cue for cue in before if cue is not Cue.WITHOUT]
    is_bare_no = before == [Cue.NOT] and not after
    return is_bare_no or (before[:1] == [Cue.WITHOUT] and UNDOING.isdisjoint(rest) and not after)


def is_suspect(kept: Sequence[Token], first: int, last: int) -> bool:
    """A restricting word stands in its clause, with no other food to claim it."""
    before, after = clause_around(kept, first, last)
    is_followed = _is_listed(kept[last + len(after) + 1])
    is_preceded = _is_listed(kept[first - len(before) - 1])
    claims = NEGATING | {Cue.LACK} if is_preceded else NEGATING | AVERSE | _GONE
    return any(token.cue in claims for token in before) or (
        not is_followed and any(token.cue in RESTRICTING | _GONE for token in after)
    )


def unexplained_cues(kept: Sequence[Token], first: int, last: int) -> list[Cue]:
    """The cues of its clause, if that speaks of it in unknown words: "milk and I fell out"."""
    before = takewhile(
        lambda token: token.cue not in CLAUSE_ENDS,
        reversed(kept[max(first - CLAUSE_REACH, 0) : first]),
    )
    after = takewhile(
        lambda token: token.cue not in CLAUSE_ENDS, kept[last + 1 : last + 1 + CLAUSE_REACH]
    )
    cues = [token.cue for token in (*before, *after) if not token.mention or token.mention.guesses]
    return cues if Cue.NONE in cues and len(cues) > 1 and _WISHING.isdisjoint(cues) else []


def is_for_someone(
    kept: Sequence[Token], first: int, last: int, others: Container[Mention]
) -> bool:
    """It opens a clause that goes on to one of the others: "kale for my son who hates lemon"."""
    rest = list(takewhile(lambda token: token.cue not in CLAUSE_ENDS, kept[last + 1 :]))
    cues = [token.cue for token in rest]
    is_for = first == 1 and cues[:1] == [Cue.FOR] and Cue.PERSON in cues
    return is_for and any(mention in others for mention in mentions_in(rest))


def closes_after_with(kept: Sequence[Token], first: int, last: int) -> bool:
    """Such as "surprise me with brie", in a clause where no word restricts."""
    before, after = ([token.cue for token in side] for side in clause_around(kept, first, last))
    return before[:1] == [Cue.WITH] and not after and RESTRICTING.isdisjoint(before)


def follows_bare_food(kept: Sequence[Token], first: int) -> bool:
    """In "pasta, olives can take a hike" the wish is complete before the comma."""
    return first > 2 and _is_listed(kept[1]) and kept[2].cue in CLAUSE_ENDS
