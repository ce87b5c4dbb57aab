"""Finding the foods that a run of words names, where they may be one name or several."""

from collections.abc import Sequence

from msgspec import Struct

from engine.knowledge.lexicon import Ingredient
from engine.reader.lists.clauses import Clause
from engine.reader.names.matching import Matcher
from engine.reader.names.pieces import Piece, foods_in
from engine.reader.names.scan import Scan
from engine.reader.ordering import distinct
from engine.reader.words.meanings import HEAD_KINDS, UNKNOWN

GRAINS = frozenset({"grain", "flours and meals", "pasta and noodles"})
MOST_REJOINED = 3  # pieces
MOST_UNKNOWN_IN_LINE = 3  # words beside a food, where an amount or a kitchen word vouches for it


class Named(Struct):
    """What one clause turned out to name."""

    foods: list[Ingredient] = []
    left_out: list[Ingredient] = []
    unknown: list[Piece] = []
    guesses: list[Ingredient] = []


def name_foods(clause: Clause, scan: Scan, in_recipe: bool) -> Named:
    """The clause's foods; or guesses, where it may name a food that the lexicon lacks."""
    matcher, words = scan.matcher, scan.words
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
    if not foods:
        return _without_food(core, scan, measured)
    names = list(distinct(foods_in(foods)))
    if _is_other_name(clause, core, scan, measured):
        return Named(unknown=core, guesses=names[::-1])
    if measured and len(names) > 1:
        head = _head(foods)
        return Named([head], [name for name in names if name is not head], unknown)
    return Named(names, [], unknown, [] if measured else [g for p in unknown for g in p.guesses])


def _without_food(core: list[Piece], scan: Scan, measured: bool) -> Named:
    guesses = [guess for piece in core if piece.meaning is UNKNOWN for guess in piece.guesses]
    is_one_word = len(core) == len(guesses) == 1
    if measured and is_one_word and scan.matcher.is_everyday(scan.words[core[0].start]):
        return Named(guesses)  # a foreign food, with an amount to vouch for it
    return Named(unknown=core, guesses=guesses if len(core) <= 2 else [])


def _is_other_name(clause: Clause, core: list[Piece], scan: Scan, measured: bool) -> bool:
    """Its foods are only words in the name of something else: "tigernut milk", "rubber duck"."""
    foods = [piece for piece in core if piece.meaning.ingredient]
    unknown = [piece for piece in core if piece.meaning is UNKNOWN]
    # In a recipe line, a brand or an ordinary adjective makes no new food.
    harmless = {
        piece
        for piece in (unknown if measured else ())
        if scan.typed[piece.start][0].isupper() or scan.matcher.is_everyday(scan.words[piece.start])
    }
    if _is_unknown_compound(core, foods, harmless, measured):
        return True
    if not unknown or len(foods) > 1:
        return False
    is_prepared = any(p.meaning.kind == "preparation" for p in {*clause.pieces} - {*core})
    if (measured or is_prepared) and len(unknown) <= MOST_UNKNOWN_IN_LINE:
        return False
    is_doubtful = foods[0].length == 1 or len(unknown) > 1 or core[-1] in unknown
    return is_doubtful and not _is_tagged(core, scan)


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
    if len(core) > MOST_REJOINED:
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
    longest_name = 3 if core[-1].meaning.kind == "class" else 2  # foods
    if len(foods) > longest_name and not measured:
        return False  # a list with only spaces in it
    for at, piece in enumerate(core):
        if piece.meaning.kind not in HEAD_KINDS or piece.book is None:
            continue
        side = piece.book.modifier_side
        before = core[max(at - 1, 0) : at] if side != "after" else []
        after = core[at + 1 : at + 2] if side != "before" else []
        for modifier in (*before, *after):
            gap = max(piece.start - modifier.end, modifier.start - piece.end)
            if gap > (0 if side == "before" else 1) and modifier.meaning is UNKNOWN:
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
    for piece in (piece for piece in foods if piece.length > 1):
        for spare in range(piece.start - foods[0].start, piece.end - foods[0].start):
            whole = matcher.ingredient([*name[:spare], *name[spare + 1 :]])
            if whole and all(_is_grain(part) for part in (whole, *foods)):
                return whole.meaning.ingredient
    return None


def _is_grain(piece: Piece) -> bool:
    food = piece.meaning.ingredient
    return bool(food and any(f.name in GRAINS for f in (food, *food.ancestors())))
