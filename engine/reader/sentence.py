"""Putting clauses together: lists, alternatives, remarks, exclusions and filters."""

from collections.abc import Sequence
from itertools import pairwise

from engine.errors import MAX_INGREDIENTS, TooManyIngredientsError
from engine.knowledge.lexicon import Ingredient
from engine.query import Query, Reading
from engine.reader.clauses import HEADS, Clause, Named, mark_instructions, resolve, split
from engine.reader.matching import UNKNOWN, Matcher, Piece
from engine.reader.phrasebook import Meaning

MAX_UNKNOWN = 20


class Sentence:
    """Reads the pieces of one text. The dicts are sets that keep the order of mention."""

    def __init__(
        self, matcher: Matcher, typed: Sequence[str], words: Sequence[str], in_recipe: bool
    ) -> None:
        self._matcher = matcher
        self._typed = typed
        self._words = words
        self._in_recipe = in_recipe
        self._ingredients: dict[Ingredient, None] = {}
        self._excluded: dict[Ingredient, None] = {}
        self._left_out: dict[Ingredient, None] = {}
        self._guesses: dict[Ingredient, None] = {}
        self._unknown: dict[str, None] = {}
        self._diets: set[str] = set()
        self._cuisine: str | None = None

    def read(self, pieces: list[Piece]) -> Reading:
        clauses = split([part for piece in pieces for part in self._unfolded(piece)])
        self._turn_round(clauses)
        self._share_heads(clauses)
        mark_instructions(clauses)
        measured = has_food = False  # of the line so far
        for clause, is_excluded in zip(clauses, _exclusions(clauses), strict=True):
            if clause.opener == "end" and (has_food or not clause.pieces):
                measured = has_food = False
            is_remark = has_food and (measured or self._in_recipe or clause.discards)
            measured |= clause.measured
            self._take_filters(clause, measured)
            if is_excluded:
                self._exclude(clause)
            elif clause.pieces:
                clause.measured |= measured and not has_food
                has_food |= self._take_foods(clause, has_food, is_remark)
            if (
                len(self._ingredients) + len(self._excluded) > MAX_INGREDIENTS
                and not self._in_recipe
            ):
                raise TooManyIngredientsError
        wanted = tuple(self._ingredients)
        return Reading(
            Query(wanted, tuple(self._excluded), frozenset(self._diets), self._cuisine),
            tuple(self._unknown)[:MAX_UNKNOWN],
            tuple(guess for guess in self._guesses if guess not in wanted)[:3],
            tuple(food for food in self._left_out if food not in wanted),
        )

    def _unfolded(self, piece: Piece) -> list[Piece]:
        """ "No pork" is a diet, and also opens a list of exclusions: "no pork or celery"."""
        start, end, meaning, book = piece.start, piece.end, piece.meaning, piece.book
        if meaning.kind == "diet" and book and end - start > 1 and not meaning.ingredient:
            opening = book.exact.get(self._words[start])
            if opening and opening.kind == "without":
                avoided = Meaning(avoided_by=meaning.key)
                return [
                    Piece(start, start + 1, opening, book),
                    Piece(start + 1, end, avoided, book),
                ]
        return [piece]

    def _take_foods(self, clause: Clause, has_food: bool, is_remark: bool) -> bool:
        if is_remark and len(clause.pieces) > 1 and not clause.measured:
            # "2 lemons, zest only" adds no second food.
            vague = {p for p in clause.foods if p.meaning.kind in ("amount", "preparation")}
            clause.pieces = [piece for piece in clause.pieces if piece not in vague]
        named = resolve(clause, self._matcher, self._typed, self._words, self._in_recipe)
        is_alternative = clause.opener == "or" and has_food
        if is_alternative or (is_remark and clause.is_instruction):
            self._left_out.update(dict.fromkeys(named.foods))
            named.foods, named.guesses = [], []
        for food in named.foods:
            self._add(food)
        self._left_out.update(dict.fromkeys(named.left_out))
        self._note_unknown(named)
        return bool(named.foods)

    def _add(self, food: Ingredient) -> None:
        previous = next(reversed(self._ingredients), None)
        if previous and previous in food.ancestors() and len(self._ingredients) == 1:
            del self._ingredients[previous]  # "Cheese, cheddar"
        self._ingredients[food] = None

    def _note_unknown(self, named: Named) -> None:
        self._guesses.update(dict.fromkeys(named.guesses))
        if named.foods:
            spans = [(piece.start, piece.end) for piece in named.unknown]
        else:
            spans = [(named.unknown[0].start, named.unknown[-1].end)] if named.unknown else []
        for start, end in spans:
            self._unknown[" ".join(self._typed[start:end])] = None

    def _take_filters(self, clause: Clause, measured: bool) -> None:
        freed = []  # "tomato-free"
        for before, piece in zip([None, *clause.pieces], clause.pieces, strict=False):
            meaning = piece.meaning
            if meaning.ingredient:
                continue
            if meaning.kind == "diet":
                self._diets.add(meaning.key)
            elif meaning.kind == "cuisine" and not measured and clause.opener != "without":
                if self._cuisine not in (None, meaning.key):
                    self._unknown[" ".join(self._typed[piece.start : piece.end])] = None
                self._cuisine = self._cuisine or meaning.key
            elif meaning.kind == "free" and before and not self._in_recipe:
                freed.append(before)
        if freed:
            self._exclude(Clause("without", freed))
            clause.pieces = sorted({*clause.pieces} - {*freed}, key=lambda piece: piece.start)

    def _exclude(self, clause: Clause) -> None:
        """When unsure what is meant, leaving out too much is the safe side."""
        for piece in clause.pieces:
            meaning = piece.meaning
            if meaning.avoided_by:
                self._diets.add(meaning.avoided_by)
            elif meaning.ingredient:
                self._excluded[meaning.ingredient] = None
            elif meaning is UNKNOWN or meaning.kind in (*HEADS, "cuisine"):
                self._excluded.update(dict.fromkeys(piece.guesses))
                if not piece.guesses:
                    self._unknown[" ".join(self._typed[piece.start : piece.end])] = None

    def _turn_round(self, clauses: list[Clause]) -> None:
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
            turned = [*second.words(self._words), *first.words(self._words)]
            if whole := self._matcher.ingredient(turned):
                whole.start, whole.end = first.pieces[0].start, second.pieces[-1].end
                first.pieces, second.pieces = [whole], []

    def _share_heads(self, clauses: list[Clause]) -> None:
        """In "chicken or vegetable stock" the first choice is chicken stock."""
        for first, second in pairwise(clauses):
            if second.opener != "or" or not first.pieces or not (foods := second.foods):
                continue
            last, other = first.pieces[-1], foods[-1]
            if last.meaning.kind in HEADS or other.end - other.start < 2:
                continue
            shared = [*self._words[last.start : last.end], self._words[other.end - 1]]
            if whole := self._matcher.ingredient(shared):
                last.meaning, last.book = whole.meaning, whole.book


def _exclusions(clauses: list[Clause]) -> list[bool]:
    """ "No" reaches to the end of its sentence: "no nuts, eggs or soy"."""
    excluded, negated = [], False
    for clause in clauses:
        if clause.opener in ("without", "end", "with", "aside"):
            negated = clause.opener == "without"
        excluded.append(negated)
    if any(excluded) and not any(
        c.foods for c, no in zip(clauses, excluded, strict=True) if not no
    ):
        # "no peanuts, chicken": something must be left to pair.
        last = clauses[-1]
        if last.opener == "comma":
            excluded[-1] = False
        elif last.opener == "without" and (foods := last.foods) and _count_avoided(last) > 1:
            last.pieces.remove(foods[-1])
            clauses.append(Clause("end", foods[-1:]))
            excluded.append(False)
    return excluded


def _count_avoided(clause: Clause) -> int:
    return sum(bool(p.meaning.ingredient or p.meaning.avoided_by) for p in clause.pieces)
