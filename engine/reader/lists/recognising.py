"""Telling names, lists and recipe lines from sentences. The former need no learned model."""

from itertools import dropwhile, takewhile

from engine.knowledge.lexicon import Ingredient
from engine.reader.lists.clauses import split
from engine.reader.names.narrowing import narrowing_spans
from engine.reader.names.pieces import Piece, foods_in
from engine.reader.names.scan import Scan
from engine.reader.words.cues import NEGATING, RESTRICTING, Cue
from engine.reader.words.meanings import KITCHEN_KINDS, NEVER_WANTED, UNKNOWN, Kind

_IDLE = frozenset({Cue.NONE, Cue.ARTICLE, Cue.FOR, Cue.IN, Cue.PLACE, Cue.PLEASE})
_DETAILS: tuple[Kind, ...] = ("number", "amount", "aside", "with")  # how much, and for which
NEGATION_REACH = 2  # pieces
MOST_UNKNOWN_BESIDE_FOOD = 2  # words; more make a sentence


def is_list(scan: Scan, takes_amount: bool) -> bool:
    """Whether the rules for recipe lines can read all that the text says."""
    pieces = scan.pieces
    if not any(piece.meaning.ingredient or piece.guesses for piece in pieces):
        return False
    if "0" in scan.words or (len(pieces) > 1 and any(map(_is_bare_allergen, pieces))):
        return False
    if takes_amount and scan.has_kind(*_DETAILS):
        return False
    if is_recipe_line(scan):
        return not _line_says_more(scan) and not _may_convert(scan)
    return (
        all(_is_idle(piece, scan) for piece in pieces)
        and all(s.context.field == "purpose" and not takes_amount for s in narrowing_spans(scan))
        and pieces[0].meaning.kind not in ("and", "with")
        and not _may_ask(scan)
        and not _may_hide_restriction(scan)
    )


def _is_bare_allergen(piece: Piece) -> bool:
    meaning = piece.meaning
    is_food = meaning.ingredient and meaning.avoided_by not in NEVER_WANTED
    return bool(meaning.avoided_by and not is_food and not meaning.kind)


def _may_convert(scan: Scan) -> bool:
    """Say whether it goes on after its food with no comma: "2 cups flour in grams"."""
    opening = list(takewhile(lambda piece: piece.meaning.kind not in ("comma", "end"), scan.pieces))
    rest = dropwhile(lambda piece: not piece.meaning.ingredient, opening)
    return any(p.meaning.kind in ("aside", "chatter") for p in rest) and len(opening) == len(
        scan.pieces
    )


def is_recipe_line(scan: Scan) -> bool:
    """Say whether it opens as "2 eggs" and "pinch of salt" do, but not "can I eat eggs"."""
    if not scan.pieces or scan.pieces[0].meaning.kind not in ("number", "amount"):
        return False
    if scan.pieces[0].meaning.kind == "number":
        return True
    is_apart = any(piece.meaning.kind == "comma" for piece in scan.pieces[1:2])  # "fillet, ..."
    return scan.cues[0] is Cue.NONE and not is_apart


def _line_says_more(scan: Scan) -> bool:
    """A recipe line may say "not too ripe" or "see note", and still be only a line."""
    pieces, cues = scan.pieces, scan.cues
    opening = takewhile(lambda piece: piece.meaning.kind not in ("comma", "end"), pieces)
    if any(
        cues[p.start] in (Cue.ASK, Cue.LACK, Cue.PANTRY) and p.meaning.kind not in KITCHEN_KINDS
        for p in opening
    ):
        return True
    if "?" in scan.words or Cue.ALLERGY in cues or (Cue.ASK in cues and Cue.PERSON in cues):
        return True
    for at, piece in enumerate(pieces):
        cue = Cue.WITHOUT if piece.meaning.kind == "without" else cues[piece.start]
        if cue in NEGATING:
            near = pieces[max(at - 1, 0) : at] if at == len(pieces) - 1 else pieces[at + 1 :]
            # "Butter (not salted butter)" and "no salt added tomatoes" only say which.
            described = pieces if piece.meaning.kind == "preparation" else pieces[:at]
            own = next(filter(None, map(_base, described)), None)
            named = [p.meaning for p in near[:NEGATION_REACH] if not own or _base(p) is not own]
            if any(meaning.ingredient or meaning.key or meaning.avoided_by for meaning in named):
                return True
            if Cue.PERSON in cues:
                return True
        elif cue in RESTRICTING and piece.meaning.kind not in KITCHEN_KINDS:
            return True
    return False


def _base(piece: Piece) -> Ingredient | None:
    return piece.meaning.ingredient.base if piece.meaning.ingredient else None


def _is_idle(piece: Piece, scan: Scan) -> bool:
    cues = scan.cues[piece.start : piece.end]
    if piece.meaning.kind in KITCHEN_KINDS or piece.meaning.ingredient:
        is_diet_too = piece.meaning.ingredient and piece.meaning.kind == "diet"  # "veggie"
        asking = () if piece.meaning.ingredient else (Cue.ASK, Cue.REMOVE)
        return not is_diet_too and not any(cue in RESTRICTING or cue in asking for cue in cues)
    return piece.meaning.kind not in ("without", "free", "limit") and _IDLE.issuperset(cues)


def _may_ask(scan: Scan) -> bool:
    """For a verdict, as "fig + basil?" does, or for a kind: "herbs for lamb"."""
    foods = foods_in(scan.pieces)
    if len(foods) < 2:
        return "?" in scan.words and scan.has_kind("diet")
    is_listed = scan.has_kind("comma", "and")
    is_for = Cue.FOR in scan.cues and bool(foods[0].kinds)
    families = [food for food in foods if food.is_group or (food.kinds and food.role == "drink")]
    is_said_twice = any(family in food.ancestors() for family in families for food in foods)
    return "?" in scan.words or (bool(families or is_for) and not is_listed and not is_said_twice)


def _may_hide_restriction(scan: Scan) -> bool:
    """Among several foods, an unknown word beside one might be what rules it out."""
    if not scan.has_kind("unknown"):
        return False
    if sum(bool(p.meaning.ingredient or p.meaning.kind == "diet") for p in scan.pieces) < 2:
        return sum(piece.meaning is UNKNOWN for piece in scan.pieces) > MOST_UNKNOWN_BESIDE_FOOD
    clauses = split(scan.pieces)
    next_openers = [clause.opener for clause in clauses[1:]]
    return any(
        any(piece.meaning is UNKNOWN for piece in clause.pieces)
        and (len(clause.pieces) > 1 or clause.opener == "aside" or opener in ("with", "aside"))
        for clause, opener in zip(clauses, [*next_openers, "end"], strict=True)
    )
