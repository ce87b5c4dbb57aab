"""Reading a scanned list of names or recipe line, clause by clause."""

from engine.knowledge.lexicon import Ingredient
from engine.query import Query, Reading
from engine.reader.lists.clauses import Clause, mark_instructions, share_heads, split, turn_round
from engine.reader.lists.naming import Named, name_foods
from engine.reader.lists.packing import take_out_packing
from engine.reader.names.leaning import lean
from engine.reader.names.pieces import Piece, foods_in
from engine.reader.names.remarks import MAX_SUGGESTIONS, MAX_UNKNOWN, is_worth_reporting
from engine.reader.names.scan import Scan
from engine.reader.words.meanings import KITCHEN_KINDS

DESCRIBING = "mild"  # in a recipe line this is said of the food, and asks for no diet


def read_list(scan: Scan, in_recipe: bool) -> Reading:
    """`in_recipe` says that the text is an ingredient line even if it gives no amount."""
    return _ListReader(scan, in_recipe).read()


class _ListReader:
    """The dicts are sets that keep the order of mention."""

    def __init__(self, scan: Scan, in_recipe: bool) -> None:
        self._scan = scan
        self._in_recipe = in_recipe
        self._ingredients: dict[Ingredient, None] = {}
        self._left_out: dict[Ingredient, None] = {}
        self._guesses: dict[Ingredient, None] = {}
        self._guessed_at: int | None = None
        self._unknown: dict[str, None] = {}
        self._diets: set[str] = set()
        self._cuisine: str | None = None

    def read(self) -> Reading:
        scan = self._scan
        self._leave_out(take_out_packing(scan))
        clauses = split(scan.pieces)
        turn_round(clauses, scan.matcher, scan.words)
        share_heads(clauses, scan.matcher, scan.words)
        mark_instructions(clauses)
        measured = has_food = is_negated = False  # of the line so far
        for clause in clauses:
            if clause.opener == "end" and (has_food or not clause.pieces):
                measured = has_food = False
            if clause.opener in ("without", "end", "with", "aside"):
                is_negated = clause.opener == "without" and has_food
            is_remark = has_food and (measured or self._in_recipe or clause.discards)
            measured |= clause.measured
            self._take_filters(clause, measured)
            if is_negated:
                self._leave_out(clause.pieces)
            elif clause.pieces:
                clause.measured |= measured and not has_food
                has_food |= self._take_foods(clause, has_food, is_remark)
        wanted = tuple(self._ingredients)
        leaning = None if self._in_recipe else lean(scan)
        return Reading(
            Query(wanted, diets=frozenset(self._diets), cuisine=self._cuisine, lean=leaning),
            tuple(self._unknown)[:MAX_UNKNOWN],
            tuple(guess for guess in self._guesses if guess not in wanted)[:MAX_SUGGESTIONS],
            tuple(food for food in self._left_out if food not in wanted),
            suggested_at=self._guessed_at,
        )

    def _leave_out(self, pieces: list[Piece]) -> None:
        self._left_out.update(dict.fromkeys(foods_in(pieces)))

    def _take_foods(self, clause: Clause, has_food: bool, is_remark: bool) -> bool:
        if is_remark and len(clause.pieces) > 1 and not clause.measured:
            # "2 lemons, zest only" adds no second food.
            vague = {piece for piece in clause.foods if piece.meaning.kind in KITCHEN_KINDS}
            clause.pieces = [piece for piece in clause.pieces if piece not in vague]
        named = name_foods(clause, self._scan, self._in_recipe)
        is_alternative = clause.opener == "or" and has_food
        if is_alternative or (is_remark and clause.is_instruction):
            self._left_out.update(dict.fromkeys(named.foods))
            named.foods, named.guesses = [], []
        for food in named.foods:
            self._add(food)
        self._left_out.update(dict.fromkeys(named.left_out))
        self._note_unknown(named, is_beside_food=has_food or bool(named.foods))
        return bool(named.foods)

    def _add(self, food: Ingredient) -> None:
        previous = next(reversed(self._ingredients), None)
        if previous and previous in food.ancestors() and len(self._ingredients) == 1:
            del self._ingredients[previous]  # "Cheese, cheddar"
        self._ingredients[food] = None

    def _note_unknown(self, named: Named, is_beside_food: bool) -> None:
        scan = self._scan
        if named.guesses and not self._guesses:
            self._guessed_at = len(self._ingredients)
        self._guesses.update(dict.fromkeys(named.guesses))
        if named.foods:
            spans = [(piece.start, piece.end) for piece in named.unknown]
        else:
            spans = [(named.unknown[0].start, named.unknown[-1].end)] if named.unknown else []
        for start, end in spans:
            words = scan.words[start:end]
            if not is_beside_food or any(is_worth_reporting(w, scan.matcher) for w in words):
                self._unknown[scan.text(start, end)] = None

    def _take_filters(self, clause: Clause, measured: bool) -> None:
        for piece in clause.pieces:
            meaning = piece.meaning
            if meaning.kind == "diet" and not meaning.ingredient:
                if not (measured and meaning.key == DESCRIBING):
                    self._diets.add(meaning.key)
            elif meaning.kind == "cuisine" and not measured and not meaning.ingredient:
                if self._cuisine not in (None, meaning.key):
                    self._unknown[self._scan.text(piece.start, piece.end)] = None
                self._cuisine = self._cuisine or meaning.key
