"""A sentence as the learned models see it: each food, diet, dish and context is one token."""

from collections.abc import Container, Iterable
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from engine.reader.names.pieces import Piece
from engine.reader.names.scan import Scan
from engine.reader.sentences.mentions import Mention, find_mentions
from engine.reader.words.cues import AVERSE, CLAUSE_ENDS, NEGATING, Cue
from engine.reader.words.meanings import Kind

FORGO_REACH = 7  # tokens back to a "not"
STORE_REACH = 6  # tokens from a "no" to the fridge

_KINDS_AS_CUES: dict[Kind, Cue] = {
    "without": Cue.WITHOUT, "free": Cue.FREE, "and": Cue.AND, "or": Cue.OR, "with": Cue.WITH,
    "aside": Cue.IN, "comma": Cue.COMMA, "end": Cue.END, "picture": Cue.END,
    "number": Cue.NUMBER, "amount": Cue.AMOUNT, "preparation": Cue.PREPARATION,
    "limit": Cue.PREPARATION,
}  # fmt: skip
_STORES = frozenset({Cue.FRIDGE, Cue.PANTRY})
_PERSONAL = AVERSE | {Cue.REGIMEN, Cue.PERSON, Cue.EAT, Cue.SAFE}
_SHIFTING = NEGATING | {Cue.BAN, Cue.FORGO, Cue.DRINK}  # see `_in_its_place`


class Token(Struct, frozen=True):
    word: str  # folded; a mention's words
    cue: Cue
    mention: Mention | None = None


EDGE = Token("", Cue.END)  # stands for what lies beyond a sentence


def mentions_in(tokens: Iterable[Token]) -> list[Mention]:
    return [token.mention for token in tokens if token.mention]


def cues_by_place(tokens: Iterable[Token]) -> list[Cue]:
    """A mention has none, whatever its words."""
    return [Cue.NONE if token.mention else token.cue for token in tokens]


def cues_between(tokens: Iterable[Token]) -> list[Cue]:
    """Of the tokens that are no mention."""
    return [token.cue for token in tokens if not token.mention]


def skipping(tokens: Iterable[Token], cues: Container[Cue]) -> list[Token]:
    """A mention is never skipped."""
    return [token for token in tokens if token.mention or token.cue not in cues]


def sentence_tokens(scan: Scan) -> list[Token]:
    mentions = {mention.start: mention for mention in find_mentions(scan)}
    tokens: list[Token] = []
    at = 0
    for piece in scan.pieces:
        while at < piece.end:
            if mention := mentions.get(at):
                tokens.append(Token(" ".join(scan.words[at : mention.end]), scan.cues[at], mention))
                at = mention.end
            else:
                follows_word = bool(tokens) and not tokens[-1].mention
                tokens.append(Token(scan.words[at], _cue(piece, at, scan, follows_word)))
                at += 1
    return [_in_its_place(tokens, at) if t.cue in _SHIFTING else t for at, t in enumerate(tokens)]


def _cue(piece: Piece, at: int, scan: Scan, follows_word: bool) -> Cue:
    """That of `cues.tsv`, or else the one for the piece's kind."""
    word, cue = scan.words[at], scan.cues[at]
    if word == "0":
        return Cue.WITHOUT
    if word == ":" and follows_word:
        return Cue.ARTICLE  # "allergies: egg" goes on as if the colon were not there
    if not (by_kind := _KINDS_AS_CUES.get(piece.meaning.kind)):
        return cue
    # Portuguese "e" is "and", and "é" is "is".
    is_joining = by_kind in (Cue.AND, Cue.OR, Cue.WITH) and cue in (Cue.IN, Cue.IS)
    is_joining = is_joining and scan.typed[at].casefold() == word
    return by_kind if cue is Cue.NONE or is_joining else cue


def _in_its_place(tokens: list[Token], at: int) -> Token:
    """Some cues mean another thing by what stands beside them."""
    token, last = tokens[at], tokens[max(at - 1, 0)]
    if token.cue is Cue.BAN and last.mention:
        is_pictures = not token.word[0].isalnum() and not last.word[0].isalnum()
        return replace(token, cue=Cue.FREE) if is_pictures else token  # "🥜🚫"
    if token.cue in NEGATING and _denies_stock(tokens, at):
        return replace(token, cue=Cue.LACK)
    if token.cue is Cue.FORGO:
        before = (near.cue for near in reversed(tokens[max(at - FORGO_REACH, 0) : at]))
        is_denied = Cue.NOT in takewhile(lambda cue: cue not in CLAUSE_ENDS, before)
        return replace(token, cue=Cue.IDIOM if is_denied else Cue.BAN)
    if token.cue is Cue.DRINK and not token.mention:  # "I don't drink milk" asks for no drink
        is_denied = any(near.cue is Cue.NOT for near in tokens[max(at - 2, 0) : at])
        after = [near.cue for near in tokens[at + 1 : at + 3]]
        if is_denied or (after[:1] == [Cue.ME] and after[-1] in NEGATING) or Cue.NOT in after[:1]:
            return Token("", Cue.EAT)
    return token


def _denies_stock(tokens: list[Token], at: int) -> bool:
    """Such as "no lemons in the house", unless a person's needs may be the reason."""
    after = skipping(tokens[at + 1 : at + 1 + STORE_REACH], (Cue.ARTICLE, Cue.IN, tokens[at].cue))
    if not after or not after[0].mention or not after[0].mention.food:
        return False
    is_placed = not _STORES.isdisjoint(cues_between(after[1:2]))
    is_placed = is_placed or (at > 0 and tokens[at - 1].cue is Cue.FRIDGE)  # "дома нет лимонов"
    return is_placed and _PERSONAL.isdisjoint(cues_between(tokens))
