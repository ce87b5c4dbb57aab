"""A sentence as the learned models see it: each food, diet, dish and context is one token."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import groupby, takewhile
from typing import NamedTuple

from engine.knowledge.lexicon import Ingredient
from engine.reader.clauses import Clause
from engine.reader.cues import NEGATING, RESTRICTING, Cue
from engine.reader.meanings import (
    CHATTER,
    HEAD_KINDS,
    KITCHEN_KINDS,
    NEVER_WANTED,
    UNKNOWN,
    Context,
    Meaning,
)
from engine.reader.naming import name_foods
from engine.reader.narrowing import narrowing_spans
from engine.reader.pieces import Piece
from engine.reader.scanning import Scan
from engine.reader.usage import STRANGE

_KINDS_AS_CUES = {kind: Cue(kind) for kind in (
    "without", "free", "and", "or", "with", "comma", "end", "number", "amount", "preparation",
)} | {"aside": Cue.IN, "picture": Cue.END}  # fmt: skip
DRINK_FAMILIES = frozenset({"drink", "alcohol"})
DENIAL_REACH = 7  # tokens
_BREAKS = frozenset({Cue.COMMA, Cue.END, Cue.BUT})
_JOINING = frozenset({Cue.AND, Cue.OR, Cue.WITH})


class Mask(StrEnum):
    """What stands for a mention. The models never learn which food it was."""

    FOOD = "<food>"
    FAMILY = "<family>"
    DRINK = "<drink>"
    DRINK_FAMILY = "<drinks>"
    ALLERGEN = "<allergen>"  # and no food: gluten
    DIET = "<diet>"
    DISH = "<dish>"
    CONTEXT = "<context>"


@dataclass(eq=False)
class Mention:
    """It may be several things at once: "pizza" is a food, a dish and a kind of dish."""

    start: int
    end: int
    food: Ingredient | None = None
    diet: str = ""  # the one that it names
    avoided_by: str = ""  # the diet that leaves it out
    context: Context | None = None
    dish: int | None = None
    guesses: tuple[Ingredient, ...] = ()  # for a name that is not known
    covers: tuple[Ingredient, ...] = ()  # what else goes with it, if it is ruled out
    is_sure: bool = True  # as `Piece.is_sure`
    is_ambiguous: bool = False  # it is also an ordinary word: "heat", "juice", "fall"

    @cached_property
    def mask(self) -> Mask:
        if self.diet:
            return Mask.DIET
        if self.context and self.context.field == "course":
            return Mask.CONTEXT  # though "savory" is also a herb
        if food := self.food:
            is_drink = is_drunk(food)
            if food.is_group or (is_drink and food.kinds):
                return Mask.DRINK_FAMILY if is_drink else Mask.FAMILY
            return Mask.DRINK if is_drink else Mask.FOOD
        if self.avoided_by or self.covers:
            return Mask.ALLERGEN
        if self.dish:
            return Mask.DISH
        return Mask.CONTEXT if self.context else Mask.FOOD


def is_drunk(food: Ingredient) -> bool:
    return any(family.name in DRINK_FAMILIES for family in (food, *food.ancestors()))


class Token(NamedTuple):
    word: str  # folded; a mention's words
    cue: Cue
    mention: Mention | None = None


def unfold(scan: Scan) -> None:
    """Opens phrases that hold a restricting word, which may reach further than the phrase.

    "No pork" is a diet, and starts the list in "no pork or celery".
    """
    scan.pieces = [part for piece in scan.pieces for part in _unfolded(piece, scan)]


def _unfolded(piece: Piece, scan: Scan) -> list[Piece]:
    start, end, meaning = piece.start, piece.end, piece.meaning
    if end - start == 1 or meaning.kind not in ("diet", "preparation") or meaning.ingredient:
        return [piece]
    is_opened, is_closed = scan.cues[start] in NEGATING, scan.cues[end - 1] in RESTRICTING
    first, last = (start + 1, end) if is_opened else (start, end - is_closed)
    scan.cues[first:last] = [Cue.NONE] * (last - first)
    if (first, last) == (start, end):
        return [piece]
    inner = Meaning(avoided_by=meaning.key)
    if meaning.kind == "preparation":  # "sugar free" rules a food out, and "sin piel" does not
        food = scan.matcher.ingredient(scan.words[first:last])
        is_apart = start > 0 and scan.words[start - 1] == "," and not scan.words[0].isdigit()
        if not food or (food.meaning.kind in KITCHEN_KINDS and not is_apart):
            scan.cues[start:end] = [Cue.NONE] * (end - start)
            return [piece]
        inner = food.meaning
    named = Piece(first, last, inner, piece.book)
    if is_opened:
        return [Piece(start, first, CHATTER), named]
    return [named, Piece(last, end, CHATTER)]


def sentence_tokens(scan: Scan) -> list[Token]:
    mentions = {mention.start: mention for mention in _mentions(scan)}
    for named in mentions.values():
        named.covers = _covered(named.start, named.end, scan)
    tokens: list[Token] = []
    at = 0
    for piece in scan.pieces:
        listed = _KINDS_AS_CUES.get(piece.meaning.kind, Cue.NONE)
        while at < piece.end:
            mention, cue = mentions.get(at), scan.cues[at]
            end = mention.end if mention else at + 1
            # Portuguese "e" is "and", and "é" is "is".
            is_plain = scan.typed[at].casefold() == scan.words[at]
            is_joining = listed in _JOINING and cue in (Cue.IN, Cue.IS) and is_plain
            if not mention and (cue is Cue.NONE or is_joining):
                cue = listed
            word = " ".join(scan.words[at:end])
            if word == ":" and tokens and not tokens[-1].mention:
                cue = Cue.ARTICLE  # "allergies: egg" goes on as if the colon were not there
            tokens.append(Token(word, Cue.WITHOUT if word == "0" else cue, mention))
            at = end
    return [_in_its_place(tokens, at) for at in range(len(tokens))]


def _covered(start: int, end: int, scan: Scan) -> tuple[Ingredient, ...]:
    text = " ".join(scan.words[start:end])
    return next(filter(None, (book.covered(text) for book in scan.matcher.familiar)), ())


def _in_its_place(tokens: list[Token], at: int) -> Token:
    """Some cues mean another thing by what stands beside them."""
    token, last = tokens[at], tokens[max(at - 1, 0)]
    if token.cue is Cue.BAN and last.mention and not (token.word[0] + last.word[0]).isalpha():
        is_pictures = not token.word[0].isalnum() and not last.word[0].isalnum()
        return token._replace(cue=Cue.FREE) if is_pictures else token  # "🥜🚫"
    if token.cue is Cue.FORGO:
        before = takewhile(
            lambda t: t.cue not in _BREAKS, tokens[max(at - DENIAL_REACH, 0) : at][::-1]
        )
        is_denied = any(near.cue is Cue.NOT for near in before)
        return token._replace(cue=Cue.IDIOM if is_denied else Cue.BAN)
    if token.cue is Cue.DRINK and not token.mention:  # "I don't drink milk" asks for no drink
        is_denied = any(near.cue is Cue.NOT for near in tokens[max(at - 2, 0) : at])
        after = [near.cue for near in tokens[at + 1 : at + 3]]
        if is_denied or (after[:1] == [Cue.ME] and after[-1] in NEGATING) or Cue.NOT in after[:1]:
            return Token("", Cue.EAT)
    return token


def _mentions(scan: Scan) -> Iterator[Mention]:
    after_or = {piece.end for piece in scan.pieces if piece.meaning.kind == "or"}
    for at in (at for at, cue in enumerate(scan.cues) if cue is Cue.REGIMEN):
        is_listed = (at > 0 and scan.cues[at - 1] in NEGATING) or at in after_or
        if is_listed or _covered(at, at + 1, scan):
            yield Mention(at, at + 1)  # "no salicylates" names what we have no filter for
    taken: set[Piece] = set()
    starting = {piece.start: piece for piece in scan.pieces}
    for span in narrowing_spans(scan):
        inside = [starting[at] for at in range(span.start, span.end) if at in starting]
        taken.update(inside)
        named = next((p for p in inside if p.meaning.ingredient or p.meaning.kind == "dish"), None)
        mention = _mention(named, scan) if named else Mention(span.start, span.end)
        mention.start, mention.end, mention.context = span.start, span.end, span.context
        mention.is_ambiguous = True
        yield mention
    for in_name, run in groupby(scan.pieces, lambda p: p not in taken and _may_be_in_name(p, scan)):
        pieces = [piece for piece in run if piece not in taken]
        if in_name and len(pieces) > 1:
            yield from _names(pieces, scan)
        else:
            yield from (_mention(piece, scan) for piece in pieces if _is_mention(piece))


def _may_be_in_name(piece: Piece, scan: Scan) -> bool:
    meaning, word = piece.meaning, scan.words[piece.start]
    if meaning.ingredient:
        return meaning.kind != "diet"
    if meaning is UNKNOWN:
        return scan.cues[piece.start] is Cue.NONE and scan.matcher.use(word) is STRANGE
    if scan.cues[piece.start] is not Cue.NONE:
        return scan.cues[piece.start] is Cue.ARTICLE and len(word) < 3  # "of", "de", "di"
    return (
        word != "0"
        and not meaning.avoided_by
        and meaning.kind in (*HEAD_KINDS, *KITCHEN_KINDS, "number")
    )


def _is_mention(piece: Piece) -> bool:
    meaning = piece.meaning
    return bool(meaning.ingredient or meaning.key or meaning.avoided_by or piece.guesses)


def _mention(piece: Piece, scan: Scan) -> Mention:
    meaning = piece.meaning
    mention = Mention(piece.start, piece.end, meaning.ingredient, avoided_by=meaning.avoided_by)
    mention.guesses, mention.is_sure = piece.guesses, piece.is_sure and not piece.guesses
    if meaning.avoided_by in NEVER_WANTED:
        mention.food = None
    mention.is_ambiguous = meaning.kind in KITCHEN_KINDS or scan.cues[piece.start] is not Cue.NONE
    is_asked_for = piece.start > 0 and scan.cues[piece.start - 1] is Cue.ASK
    is_asked_for = is_asked_for or scan.words[piece.end - 1].endswith("s")
    if meaning.kind == "diet" and not (meaning.ingredient and is_asked_for):  # "which veggies"
        mention.diet = meaning.key
    elif meaning.kind == "cuisine":
        mention.context = Context("cuisine", meaning.key)
    elif meaning.kind == "dish":
        mention.dish = int(meaning.key)
    if mention.dish or mention.guesses:
        words = scan.words[piece.start : piece.end]
        mention.is_ambiguous = all(scan.matcher.is_everyday(word) for word in words)
    return mention


def _lacks_name(pieces: list[Piece]) -> bool:
    """Two foods in a row may be a list ("wine beef"), but not a food and a mere head word."""
    heads = [piece for piece in pieces if piece.meaning.kind in HEAD_KINDS]
    is_strange = any(piece.meaning is UNKNOWN for piece in pieces)
    return is_strange or not all(piece.meaning.ingredient for piece in heads)


def _names(pieces: list[Piece], scan: Scan) -> Iterator[Mention]:
    """Of words in a row: "sriracha sauce" is one food, "leek potato" two, "plum oil" none."""
    if not any(piece.meaning.kind in HEAD_KINDS for piece in pieces):
        yield from (_mention(p, scan) for p in pieces if p.meaning is UNKNOWN and p.guesses)
        pieces = [piece for piece in pieces if piece.meaning is not UNKNOWN]
    foods = [piece for piece in pieces if piece.meaning.ingredient]
    if not foods:
        return
    is_counted = any(piece.meaning.kind == "number" for piece in pieces)
    named = name_foods(Clause("end", pieces, is_counted and len(foods) == 2), scan, in_recipe=False)
    by_food = {piece.meaning.ingredient: piece for piece in foods}
    if not named.foods and not _lacks_name(pieces):
        yield from (_mention(piece, scan) for piece in foods)
    elif not named.foods:
        first, last = named.unknown[0], named.unknown[-1]
        yield Mention(first.start, last.end, guesses=tuple(named.guesses))
    elif named.foods[0] in by_food:
        kept = [by_food[food] for food in (*named.foods, *named.left_out)]
        yield from (_mention(piece, scan) for piece in kept)
    else:
        yield Mention(foods[0].start, foods[-1].end, named.foods[0])
