"""Splitting a list or a recipe line at its separators."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from engine.reader.names.matching import Matcher
from engine.reader.names.pieces import Piece
from engine.reader.words.meanings import HEAD_KINDS, Kind

SEPARATORS = frozenset[Kind]({"comma", "end", "and", "with", "or", "aside", "without", "picture"})


class Clause(Struct):
    opener: Kind  # the kind of separator before it
    pieces: list[Piece] = []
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


def turn_round(clauses: list[Clause], matcher: Matcher, words: Sequence[str]) -> None:
    """Mends names written as in an index: "Sugar, brown", "Oil, olive"."""
    for first, second in pairwise(clauses[:4]):
        if second.opener != "comma" or first.measured or not 0 < len(second.pieces) <= 2:
            continue
        if len(first.pieces) != 1 or any(p.meaning.key for p in second.pieces):
            continue
        head = first.pieces[0].meaning
        is_heading = head.kind == "class" or not head.ingredient or head.ingredient.is_group
        if second.foods and not (is_heading and len(clauses) <= 3):
            continue
        if whole := matcher.ingredient([*second.words(words), *first.words(words)]):
            whole.start, whole.end = first.pieces[0].start, second.pieces[-1].end
            first.pieces, second.pieces = [whole], []


def share_heads(clauses: list[Clause], matcher: Matcher, words: Sequence[str]) -> None:
    """In "chicken or vegetable stock" the first choice is chicken stock."""
    for first, second in pairwise(clauses):
        if second.opener != "or" or not first.pieces or not (foods := second.foods):
            continue
        last, other = first.pieces[-1], foods[-1]
        if last.meaning.kind in HEAD_KINDS or other.length < 2:
            continue
        own, kind = last.meaning.ingredient, other.meaning.ingredient
        if own and kind and own.role == kind.role:
            continue  # honey is an alternative to maple syrup as it stands
        if whole := matcher.ingredient([*words[last.start : last.end], words[other.end - 1]]):
            last.meaning, last.book = whole.meaning, whole.book
