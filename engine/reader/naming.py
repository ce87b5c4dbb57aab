"""Finding the foods that a run of words names, where they may be one name or several."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from msgspec.structs import replace

from engine.knowledge.lexicon import Ingredient
from engine.reader.clauses import Clause
from engine.reader.matching import Matcher
from engine.reader.meanings import HEAD_KINDS, UNKNOWN, Meaning
from engine.reader.pieces import Piece
from engine.reader.scanning import Scan

PREPARED = Meaning(kind="preparation")
GRAINS = frozenset({"grain", "flours and meals", "pasta and noodles"})
LONGEST_LINK = 2  # words: "à l'"


@dataclass(slots=True)
class Named:
    """What one clause turned out to name."""

    foods: list[Ingredient] = field(default_factory=list)
    left_out: list[Ingredient] = field(default_factory=list)
    unknown: list[Piece] = field(default_factory=list)
    guesses: list[Ingredient] = field(default_factory=list)


def name_foods(clause: Clause, scan: Scan, in_recipe: bool) -> Named:
    """The clause's foods; or guesses, where it may name a food that the lexicon lacks."""
    matcher, typed, words = scan.matcher, scan.typed, scan.words
    measured = in_recipe or clause.measured
    core = _core(clause, measured)
    if len(core) > 1 and (whole := _rejoined(core, matcher, words)):
        return Named([whole])
    foods = [piece for piece in core if piece.meaning.ingredient]
    unknown = [piece for piece in core if piece.meaning is UNKNOWN]
    if measured and unknown and len(foods) > 1 and (whole := _rejoined(foods, matcher, words)):
        return Named([whole], unknown=unknown)
    if whole := _respelt(foods, matcher, words):
        return Named([whole], unknown=unknown)
    names = list(dict.fromkeys(filter(None, (piece.meaning.ingredient for piece in foods))))
    if not foods:
        guesses = [guess for piece in unknown for guess in piece.guesses]
        in_kitchen = measured and len(core) == 1
        if in_kitchen and len(guesses) == 1 and matcher.is_everyday(words[core[0].start]):
            return Named(guesses)  # a foreign food, with an amount to vouch for it
        return Named(unknown=core, guesses=guesses if len(core) <= 2 else [])
    # In a recipe line, a brand or an ordinary adjective makes no new food.
    harmless = {
        piece
        for piece in (unknown if measured else ())
        if typed[piece.start][0].isupper() or matcher.is_everyday(words[piece.start])
    }
    if _is_unknown_compound(core, foods, harmless, measured):
        return Named(unknown=core, guesses=names[::-1])
    in_kitchen = measured or any(
        p.meaning.kind == "preparation" for p in {*clause.pieces} - {*core}
    )
    doubtful = foods[0].end - foods[0].start == 1 or len(unknown) > 1 or core[-1] in unknown
    doubtful = doubtful and not _is_tagged(core, scan)
    if unknown and len(foods) == 1 and doubtful and not (in_kitchen and len(unknown) <= 3):
        # "rubber duck", "apple watch": one food word among words that say nothing of food.
        return Named(unknown=core, guesses=names)
    guesses = [guess for piece in unknown for guess in piece.guesses if not measured]
    if measured and len(names) > 1:
        head = _head(foods)
        return Named([head], [name for name in names if name is not head], unknown, guesses)
    return Named(names, [], unknown, guesses)


def _is_tagged(core: list[Piece], scan: Scan) -> bool:
    """A food, then a word of no language. Where words that narrow a name come first, it is none."""
    food, *rest = core
    return (
        len(rest) == 1
        and bool(food.meaning.ingredient and food.is_sure)
        and scan.matcher.own.modifier_side != "after"
        and not rest[0].guesses
        and not scan.matcher.use(scan.words[rest[0].start]).everyday
    )


def _core(clause: Clause, measured: bool) -> list[Piece]:
    """The pieces that may be part of a food's name."""
    core = [
        piece
        for piece in clause.pieces
        if piece.meaning.ingredient or piece.meaning is UNKNOWN or piece.meaning.kind in HEAD_KINDS
    ]
    plain = [p for p in core if p.meaning.ingredient and p.meaning.kind in ("", *HEAD_KINDS)]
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
        is_cut = first.start - piece.end == 1  # "chips de coco"
        return kind != "preparation" or measured or piece.start > first.start or is_cut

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
        is_head = beside.meaning.kind in HEAD_KINDS or (wider and beside.end - named.end == 1)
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
        if piece.meaning.kind not in HEAD_KINDS or piece.book is None:
            continue
        side = piece.book.modifier_side
        before = core[max(at - 1, 0) : at] if side != "after" else []
        after = core[at + 1 : at + 2] if side != "before" else []
        for modifier in (*before, *after):
            gap = max(piece.start - modifier.end, modifier.start - piece.end)
            if gap > (side != "before") and modifier.meaning is UNKNOWN:
                continue  # "teensy bit of sugar"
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


def _respelt(foods: list[Piece], matcher: Matcher, words: Sequence[str]) -> Ingredient | None:
    """A word too many in a flour's or a pasta's name: "semolina wheat flour"."""
    if len(foods) != 2 or foods[1].start - foods[0].end > 1:
        return None
    name = words[foods[0].start : foods[1].end]
    for piece in (piece for piece in foods if piece.end - piece.start > 1):
        for spare in range(piece.start - foods[0].start, piece.end - foods[0].start):
            whole = matcher.ingredient([*name[:spare], *name[spare + 1 :]])
            if whole and all(_is_grain(part) for part in (whole, *foods)):
                return whole.meaning.ingredient
    return None


def _is_grain(piece: Piece) -> bool:
    food = piece.meaning.ingredient
    return bool(food and any(f.name in GRAINS for f in (food, *food.ancestors())))


def without_packing(scan: Scan) -> list[Piece]:
    """Takes out, and returns, the oil of "tuna in oil" and the milk of "Camembert au lait cru"."""
    foods = [piece for piece in scan.pieces if piece.meaning.ingredient]
    packing = []
    for first, second in pairwise(foods):
        if _names_own_packing(first, second, scan):
            packing.append(second)
        elif 0 < second.start - first.end <= LONGEST_LINK and _comes_with(first, second):
            link = " ".join(scan.words[first.end : second.start])
            if any(book and link in book.cues.packed_in for book in (first.book, second.book)):
                packing.append(second)
    if packing:
        scan.pieces = [replace(p, meaning=PREPARED) if p in packing else p for p in scan.pieces]
    return packing


def _names_own_packing(first: Piece, second: Piece, scan: Scan) -> bool:
    """In "atún en aceite de oliva" the olive belongs to the oil that ends the first name."""
    if second.start - first.end != 1 or first.end - first.start < 3 or not first.book:
        return False
    if scan.words[first.end - 2] not in first.book.cues.packed_in:
        return False
    return bool(scan.matcher.ingredient(scan.words[first.end - 1 : second.end]))


def _comes_with(first: Piece, second: Piece) -> bool:
    food, medium = first.meaning.ingredient, second.meaning.ingredient
    assert food is not None and medium is not None
    families = {family.name for family in (medium, *medium.ancestors())}
    if "milk" in families:
        return food.role in ("cheese", "dairy")
    if food.role == "seafood":
        # In Russian the one word is both butter and oil.
        is_tinned_in = medium.role == "fat" and (medium.name != "butter" or _is_cyrillic(second))
        return is_tinned_in or medium.name in ("water", "brine", "tomato sauce")
    return "plant oil" in families or (food.role == "fruit" and "syrup" in families)


def _is_cyrillic(piece: Piece) -> bool:
    return bool(piece.book and not piece.book.is_latin)
