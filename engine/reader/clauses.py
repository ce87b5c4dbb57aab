"""Splitting pieces at their separators, and finding the foods that one clause names."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.knowledge.lexicon import Ingredient
from engine.reader.matching import UNKNOWN, Matcher, Piece

SEPARATORS = frozenset({"comma", "end", "and", "with", "or", "aside", "without", "picture"})
HEADS = frozenset({"class", "product"})


@dataclass(slots=True)
class Clause:
    opener: str  # the kind of separator before it
    pieces: list[Piece] = field(default_factory=list)
    measured: bool = False  # it gives an amount, as a recipe line does
    is_instruction: bool = False  # after a recipe line's food, it says what to do with it
    discards: bool = False  # "seeds removed"

    @property
    def foods(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.meaning.ingredient]

    def words(self, words: Sequence[str]) -> Sequence[str]:
        return words[self.pieces[0].start : self.pieces[-1].end] if self.pieces else ()


def split(pieces: list[Piece]) -> list[Clause]:
    clauses, has_food = [Clause("end")], False
    for piece in pieces:
        clause, kind = clauses[-1], piece.meaning.kind
        has_food = has_food and bool(clause.pieces)
        if kind in SEPARATORS and not piece.meaning.ingredient:
            if clause.pieces or clause.opener in ("end", "without") or kind == "comma":
                clauses.append(Clause(kind))
            else:
                clause.opener = kind  # ", or"
            continue
        if kind == "number" and has_food and clause.pieces[0].meaning.kind == "number":
            clause, has_food = Clause("end"), False  # a list pasted onto one line
            clauses.append(clause)
        clause.pieces.append(piece)
        has_food |= bool(piece.meaning.ingredient)
        clause.measured |= kind == "number" or (kind == "amount" and not piece.meaning.ingredient)
    return clauses


def mark_instructions(clauses: list[Clause]) -> None:
    """Between two commas: "beaten with water", "for the pan", "skin and bones removed"."""
    runs: list[list[Clause]] = []
    for clause in clauses:
        if clause.opener in ("comma", "end"):
            runs.append([])
        runs[-1].append(clause)
    for run in runs:
        first = run[0]
        kinds = {piece.meaning.kind for clause in run for piece in clause.pieces}
        is_prepared = any(piece.meaning.kind == "preparation" for piece in first.pieces)
        is_vague = all(p.meaning.ingredient and p.meaning.ingredient.is_group for p in first.foods)
        is_instruction = first.opener == "comma" and not first.measured and is_prepared and is_vague
        for clause in run:
            clause.discards = "discard" in kinds and first.opener == "comma"
            is_instruction |= clause.discards or clause.opener == "aside"
            clause.is_instruction = is_instruction


@dataclass(slots=True)
class Named:
    """What one clause turned out to name."""

    foods: list[Ingredient] = field(default_factory=list)
    left_out: list[Ingredient] = field(default_factory=list)
    unknown: list[Piece] = field(default_factory=list)
    guesses: list[Ingredient] = field(default_factory=list)


def resolve(
    clause: Clause, matcher: Matcher, typed: Sequence[str], words: Sequence[str], in_recipe: bool
) -> Named:
    """The clause's foods; or guesses, where it may name a food that the lexicon lacks."""
    measured = in_recipe or clause.measured
    core = _core(clause, measured)
    if len(core) > 1 and (whole := _rejoined(core, matcher, words)):
        return Named([whole])
    foods = [piece for piece in core if piece.meaning.ingredient]
    unknown = [piece for piece in core if piece.meaning is UNKNOWN]
    if measured and unknown and len(foods) > 1 and (whole := _rejoined(foods, matcher, words)):
        return Named([whole], unknown=unknown)
    names = list(dict.fromkeys(filter(None, (piece.meaning.ingredient for piece in foods))))
    if not foods:
        guesses = [guess for piece in unknown for guess in piece.guesses]
        in_kitchen = measured and len(core) == 1
        if (
            in_kitchen
            and len(guesses) == 1
            and matcher.is_everyday(words[core[0].start], matcher.familiar)
        ):
            return Named(guesses)  # a foreign food, with an amount to vouch for it
        return Named(unknown=core, guesses=guesses if len(core) <= 2 else [])
    # In a recipe line, a brand or an ordinary adjective makes no new food.
    harmless = {
        piece
        for piece in (unknown if measured else ())
        if typed[piece.start].istitle() or matcher.is_everyday(words[piece.start], matcher.familiar)
    }
    if _is_unknown_compound(core, foods, harmless, measured):
        return Named(unknown=core, guesses=names[::-1])
    in_kitchen = measured or any(
        p.meaning.kind == "preparation" for p in {*clause.pieces} - {*core}
    )
    doubtful = foods[0].end - foods[0].start == 1 or len(unknown) > 1 or core[-1] in unknown
    if unknown and len(foods) == 1 and doubtful and not (in_kitchen and len(unknown) <= 3):
        # "rubber duck", "apple watch": one food word among words that say nothing of food.
        return Named(unknown=core, guesses=names)
    guesses = [guess for piece in unknown for guess in piece.guesses if not measured]
    if measured and len(names) > 1:
        head = _head(foods)
        return Named([head], [name for name in names if name is not head], unknown, guesses)
    return Named(names, [], unknown, guesses)


def _core(clause: Clause, measured: bool) -> list[Piece]:
    """The pieces that may be part of a food's name."""
    core = [
        piece
        for piece in clause.pieces
        if piece.meaning.ingredient or piece.meaning is UNKNOWN or piece.meaning.kind in HEADS
    ]
    plain = [p for p in core if p.meaning.ingredient and p.meaning.kind in ("", *HEADS)]
    if not plain:
        foods = [piece for piece in core if piece.meaning.ingredient]
        plain = foods[-1:] if measured else []
        if not plain:
            return core

    first, certain = plain[0], set(plain)

    def is_mere_word(piece: Piece) -> bool:
        """Beside a food, "cloves" counts it and "steak" is its cut."""
        kind = piece.meaning.kind
        if not piece.meaning.ingredient or piece in certain or kind == "cuisine":
            return False
        if kind == "amount":
            return measured
        return kind != "preparation" or measured or piece.start > first.start

    return [piece for piece in core if not is_mere_word(piece)]


def _rejoined(core: list[Piece], matcher: Matcher, words: Sequence[str]) -> Ingredient | None:
    """A name with other words in its midst ("chicken low-salt stock"), or said twice."""
    if len(core) > 3:
        return None
    if whole := matcher.ingredient([word for p in core for word in words[p.start : p.end]]):
        return whole.meaning.ingredient
    if len(core) != 2:
        return None
    for named, beside in (core, core[::-1]):
        food, wider = named.meaning.ingredient, beside.meaning.ingredient
        if not food:
            continue
        if wider and (wider is food or wider in food.ancestors()):
            return food  # "shiitake mushrooms"
        is_head = beside.meaning.kind in HEADS or (wider and beside.end - named.end == 1)
        if is_head and _is_called(food, beside, words):
            return food  # "sriracha sauce", "habanero peppers"
    return None


def _is_called(food: Ingredient, head: Piece, words: Sequence[str]) -> bool:
    """Whether the head word only says what the food is anyway."""
    assert head.book is not None
    return head.book.stems(words[head.start : head.end])[-1] in head.book.heads(food)


def _is_unknown_compound(
    core: list[Piece], foods: list[Piece], harmless: set[Piece], measured: bool
) -> bool:
    """Tigernut milk is not milk, nor plum soup a plum."""
    if len(foods) > 2 + (core[-1].meaning.kind == "class") and not measured:
        return False  # a list with only spaces in it
    for at, piece in enumerate(core):
        if piece.meaning.kind not in HEADS or piece.book is None:
            continue
        side = piece.book.modifier_side
        before = core[max(at - 1, 0) : at] if side != "after" else []
        after = core[at + 1 : at + 2] if side != "before" else []
        for modifier in (*before, *after):
            if modifier not in harmless and (
                piece.meaning.ingredient or modifier.meaning.ingredient
            ):
                return True
    return False


def _head(foods: list[Piece]) -> Ingredient:
    """A recipe line measures one food: in "rosemary focaccia" the last, in Spanish the first."""
    foods = [
        p for p in foods if p.meaning.ingredient and not p.meaning.ingredient.is_group
    ] or foods
    book = foods[0].book
    head = foods[-1 if book and book.modifier_side == "before" else 0].meaning.ingredient
    assert head is not None
    kinds = (f.meaning.ingredient for f in foods)
    return next((kind for kind in kinds if kind and head in kind.ancestors()), head)
