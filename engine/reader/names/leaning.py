"""The cuisine that the language of a food's name suggests."""

from engine.knowledge.catalogue import ENGLISH
from engine.knowledge.lexicon import Ingredient
from engine.reader.names.matching import Matcher
from engine.reader.names.scan import Scan
from engine.reader.words.edits import edits_between
from engine.reader.words.phrasebook import Phrasebook

NEARLY_ENGLISH = 2  # edits: "tomate" says nothing of where the cook lives


def lean(scan: Scan) -> str | None:
    """By the first name that suggests one."""
    for piece in scan.pieces:
        if (food := piece.meaning.ingredient) and piece.book:
            typed = scan.text(piece.start, piece.end)
            if cuisine := lean_by_name(food, typed, piece.book, scan.matcher):
                return cuisine
    return None


def lean_by_name(food: Ingredient, typed: str, book: Phrasebook, matcher: Matcher) -> str | None:
    if book.code == ENGLISH:
        return None
    names, typed = matcher.familiar[-1].all_names(food), typed.strip().casefold()
    last = typed.rpartition(" ")[2]
    is_english = any(edits_between(last, name) <= NEARLY_ENGLISH or name in typed for name in names)
    return None if is_english else book.cuisine
