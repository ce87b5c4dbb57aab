"""The quick way, for what most people type: a name, a slip for one, or names between commas."""

from collections.abc import Mapping

from engine.knowledge.lexicon import Ingredient
from engine.reader.matching import UNKNOWN, Matcher, Piece
from engine.reader.mentions import NEVER_WANTED
from engine.reader.phrasebook import Meaning
from engine.reader.spelling import Corrector, Speller, doubling_slip
from engine.reader.text import fold, tokenise
from engine.reader.usage import STRANGE

LONGEST_SLIP = 12  # letters; a longer word may be a compound


def whole_name(text: str, matcher: Matcher) -> Meaning | None:
    typed = text if text.isalpha() else " ".join(tokenise(text))
    meaning = matcher.own.exact.get(fold(typed))
    if not meaning or not meaning.ingredient or meaning.kind == "diet":
        return None
    is_minus = text[0] == "-" and text[1:2].isalpha()
    is_spelt = text.isascii() or matcher.own.spells(meaning.ingredient, typed)
    return meaning if is_spelt and not is_minus else None


def listed_names(text: str, matcher: Matcher) -> tuple[Ingredient, ...]:
    """None, unless each is a food and nothing else."""
    foods: list[Ingredient] = []
    for name in text.split(","):
        meaning = whole_name(name.strip(), matcher)
        if not meaning or not meaning.ingredient or meaning.avoided_by in NEVER_WANTED:
            return ()
        is_heading = meaning.kind == "class" or meaning.ingredient.is_group  # "Oil, olive"
        is_narrowed = len(foods) == 1 and foods[0] in meaning.ingredient.ancestors()
        if (is_heading and not foods) or is_narrowed or fold(name.strip()) in matcher.own.contexts:
            return ()
        foods.append(meaning.ingredient)
    return tuple(dict.fromkeys(foods))


def mistyped_name(text: str, matcher: Matcher, spellers: Mapping[str, Speller]) -> Meaning | None:
    """One word, which is either a letter short of a name's doubling or of no language at all."""
    word, book = text.strip().lower(), matcher.own
    if not (word.isascii() and word.isalpha()) or word in book.exact or len(word) > LONGEST_SLIP:
        return None
    if meaning := doubling_slip(word, matcher):
        return meaning
    is_strange = matcher.use(word) is STRANGE and not word.endswith(book.compound_endings)
    if not is_strange or book.by_stem.phrases(book.stems([word])[0]) or book.cues.find([word], 0):
        return None
    [piece] = Corrector(matcher, spellers, [word]).mend([Piece(0, 1, UNKNOWN)])
    return piece.meaning if piece.book is book else None
