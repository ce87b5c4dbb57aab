"""The foods, diets, dishes and contexts that a sentence mentions."""

from collections.abc import Iterator
from enum import StrEnum
from functools import cached_property
from itertools import groupby

from msgspec import Struct

from engine.knowledge.lexicon import Ingredient
from engine.reader.lists.clauses import Clause
from engine.reader.lists.naming import name_foods
from engine.reader.names.narrowing import narrowing_spans
from engine.reader.names.pieces import END, Piece
from engine.reader.names.scan import Scan
from engine.reader.words.cues import NEGATING, RESTRICTING, Cue
from engine.reader.words.meanings import (
    HEAD_KINDS,
    KITCHEN_KINDS,
    NEVER_WANTED,
    UNKNOWN,
    Context,
    Kind,
)
from engine.reader.words.usage import STRANGE

DRINK_FAMILIES = frozenset({"drink", "alcohol"})
LONGEST_LINKING_WORD = 2  # letters: "of", "de", "di"

_BETWEEN_ITEMS = frozenset[Kind]({"comma", "end", "and", "or"})
_SAID_AFTER_NOT = RESTRICTING | {Cue.SAFE, Cue.IS, Cue.CAN, Cue.EAT, Cue.HAVE, Cue.ME, Cue.MORE}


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


LISTABLE = frozenset(Mask) - {Mask.DIET, Mask.CONTEXT}
FAMILIES = frozenset({Mask.FAMILY, Mask.DRINK_FAMILY})


class Mention(Struct, eq=False, dict=True):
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

    @property
    def is_clear_food(self) -> bool:
        return self.food is not None and self.is_sure and not self.is_ambiguous

    @property
    def is_listable(self) -> bool:
        """It may be one of several that "and" joins: anything but a diet or a context."""
        return self.mask in LISTABLE

    @cached_property
    def mask(self) -> Mask:
        if self.diet:
            return Mask.DIET
        if self.context and self.context.field == "course":
            return Mask.CONTEXT  # though "savory" is also a herb
        if food := self.food:
            drink = is_drink(food)
            if food.is_group or (drink and food.kinds):
                return Mask.DRINK_FAMILY if drink else Mask.FAMILY
            return Mask.DRINK if drink else Mask.FOOD
        if self.avoided_by or self.covers:
            return Mask.ALLERGEN
        if self.dish:
            return Mask.DISH
        return Mask.CONTEXT if self.context else Mask.FOOD


def is_drink(food: Ingredient) -> bool:
    return any(family.name in DRINK_FAMILIES for family in (food, *food.ancestors()))


def find_mentions(scan: Scan) -> list[Mention]:
    """Of two that start at one place, the later holds."""
    mentions = [*_regimens(scan), *_slips_after_no(scan), *_contexts_and_names(scan)]
    for mention in mentions:
        mention.covers = _covered(mention.start, mention.end, scan)
    return mentions


def _covered(start: int, end: int, scan: Scan) -> tuple[Ingredient, ...]:
    text = " ".join(scan.words[start:end])
    return next(filter(None, (book.covered(text) for book in scan.matcher.familiar)), ())


def _regimens(scan: Scan) -> Iterator[Mention]:
    """In "no salicylates" something is ruled out that we have no filter for."""
    if Cue.REGIMEN not in scan.cues:
        return
    after_or = {piece.end for piece in scan.pieces if piece.meaning.kind == "or"}
    for at in (at for at, cue in enumerate(scan.cues) if cue is Cue.REGIMEN):
        is_listed = (at > 0 and scan.cues[at - 1] in NEGATING) or at in after_or
        if is_listed or _covered(at, at + 1, scan):
            yield Mention(at, at + 1)


def _slips_after_no(scan: Scan) -> Iterator[Mention]:
    """An ordinary word in a ruled-out food's place may be a slip for one: "chicken no diary"."""
    if not scan.has_kind("without"):
        return
    edge = Piece(0, 0, END)
    pieces = [edge, *scan.pieces, edge]
    for at in range(1, len(pieces) - 2):
        before, opener, piece, after = pieces[at - 1 : at + 3]
        if opener.meaning.kind != "without" or piece.length > 1 or _is_mention(piece):
            continue
        cue = scan.cues[opener.end - 1]
        # The "not" of "capers need not apply" or "walnuts not ok" is followed by no food.
        is_apart = _is_mention(before) or before.meaning.kind in _BETWEEN_ITEMS
        is_apart = is_apart and scan.cues[piece.start] not in _SAID_AFTER_NOT
        is_excluding = cue in (Cue.WITHOUT, Cue.IN) or (cue is Cue.NOT and is_apart)
        is_last = after.meaning.kind in _BETWEEN_ITEMS or scan.cues[after.start] is Cue.PLEASE
        if is_excluding and is_last and _may_be_slip(piece, scan):
            yield Mention(piece.start, piece.end)


def _may_be_slip(piece: Piece, scan: Scan) -> bool:
    word = scan.words[piece.start]
    near = scan.matcher.speller.one_slip_from(word).values() if word.isalpha() else ()
    if piece.meaning.kind == "preparation" and piece.is_sure:  # "no bones" is meant, as a rule
        return any(meaning.avoided_by for meaning in near)
    return bool(near)


def _contexts_and_names(scan: Scan) -> Iterator[Mention]:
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
        return scan.cues[piece.start] is Cue.ARTICLE and len(word) <= LONGEST_LINKING_WORD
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
