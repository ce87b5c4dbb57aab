"""The quick way, for what most people type: a name, a slip for one, a line, or a list."""

import re
from collections.abc import Mapping

from engine.knowledge.lexicon import Ingredient
from engine.reader.matching import UNKNOWN, Matcher, Piece
from engine.reader.mentions import NEVER_WANTED
from engine.reader.phrasebook import Meaning, Phrasebook
from engine.reader.scanning import KITCHEN_KINDS
from engine.reader.spelling import Corrector, Speller, doubling_slip
from engine.reader.text import fold, tokenise
from engine.reader.usage import STRANGE

LONGEST_SLIP = 12  # letters; a longer word may be a compound

_NUMBER = re.compile(r"[\d./]+")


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


def measured_name(text: str, matcher: Matcher) -> Meaning | None:
    """A number, kitchen words and one name: "2 cups chopped leeks, rinsed"."""
    if not text[:1].isdigit():
        return None
    line, _, remark = text.partition(",")
    book, words = matcher.own, line.lower().split()
    if not text.isascii() or not _NUMBER.fullmatch(words[0]) or "\n" in text:
        return None
    if not all(_is_kitchen_word(word, book) for word in remark.lower().split()):
        return None
    for at in range(1, len(words)):
        meaning = book.exact.get(" ".join(words[at:]))
        if meaning and meaning.ingredient and not meaning.kind and not meaning.avoided_by:
            return meaning
        if not _is_kitchen_word(words[at], book) or _may_open_name(words[at:], book):
            return None
    return None


def _is_kitchen_word(word: str, book: Phrasebook) -> bool:
    meaning = book.exact.get(word) or book.exact.get(word.removesuffix("s"))
    is_word = meaning and meaning.kind in KITCHEN_KINDS and not meaning.ingredient
    return bool(is_word) and not book.cues.find([word], 0)


def _may_open_name(words: list[str], book: Phrasebook) -> bool:
    """As "white" does in "1 white chocolate bar"."""
    stems = book.stems(words)
    ends = range(2, min(book.by_stem.reach.get(stems[0], 1), len(words)) + 1)
    return any(book.by_stem.phrases(" ".join(stems[:end])) for end in ends)


def mistyped_name(text: str, matcher: Matcher, spellers: Mapping[str, Speller]) -> Meaning | None:
    """One word, which has a letter doubled amiss, or else belongs to no language at all."""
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
