"""What a food is packed in or made from, which is no second food."""

from itertools import pairwise

from msgspec.structs import replace

from engine.reader.names.pieces import Piece
from engine.reader.names.scan import Scan
from engine.reader.words.meanings import PREPARED

LONGEST_LINK = 2  # words: "à l'"


def take_out_packing(scan: Scan) -> list[Piece]:
    """Returns the oil of "tuna in oil" and the milk of "Camembert au lait cru"."""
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
    if second.start - first.end != 1 or first.length < 3 or not first.book:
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
