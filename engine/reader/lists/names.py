"""Looking up a text that is one name: as it stands, with an amount, or through a slip."""

import re

from engine.knowledge.lexicon import Ingredient
from engine.reader.names.correcting import Corrector, doubling_slip
from engine.reader.names.matching import Matcher
from engine.reader.text import fold, has_minus, phrase, tokenise
from engine.reader.words.meanings import KITCHEN_KINDS, Meaning
from engine.reader.words.phrasebook import Phrasebook
from engine.reader.words.usage import STRANGE

LONGEST_SLIP = 12  # letters; a longer word may be a compound
LONGEST_MISTYPED_NAME = 5  # words

_NUMBER = re.compile(r"[\d./]+")


def whole_name(text: str, matcher: Matcher) -> Meaning | None:
    typed = text if text.isalpha() else " ".join(tokenise(text))
    meaning = matcher.own.exact.get(fold(typed))
    if not meaning or not meaning.ingredient or meaning.kind == "diet":
        return None
    is_spelt = text.isascii() or matcher.own.spells(meaning.ingredient, typed)
    return meaning if is_spelt and not has_minus(text) else None


def is_own_name(food: Ingredient, text: str, matcher: Matcher) -> bool:
    """Say whether the text is the food's shown name or its plural, and no mere synonym."""
    typed = phrase(text)
    names = {phrase(book.name(food)) for book in matcher.familiar}
    return not names.isdisjoint({typed, typed.removesuffix("s"), typed.removesuffix("es")})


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
    return bool(is_word) and not book.cues.of_word(word)


def _may_open_name(words: list[str], book: Phrasebook) -> bool:
    """As "white" does in "1 white chocolate bar"."""
    stems = book.stems(words)
    ends = range(2, min(book.reach(stems[0]), len(words)) + 1)
    return any(book.with_stems(stems[:end]) for end in ends)


def mistyped_name(text: str, matcher: Matcher) -> Meaning | None:
    """One of its words belongs to no language at all, or has a letter doubled amiss."""
    words, book = fold(" ".join(tokenise(text))).split(" "), matcher.own
    if len(words) > LONGEST_MISTYPED_NAME or not "".join(words).isalpha() or has_minus(text):
        return None
    if len(words) == 1:
        if not text.isascii() or words[0] in book.exact or len(words[0]) > LONGEST_SLIP:
            return None
        if meaning := doubling_slip(words[0], matcher):
            return meaning
    slips = [word for word in words if book.code not in matcher.use(word).named]
    if len(slips) != 1 or not _is_only_a_slip(slips[0], matcher):
        return None
    if book.with_stems(book.stems(words)):
        return None
    best = Corrector(matcher, words).whole_name(slips[0])
    return best.meaning if best and best.book is book and not best.meaning.key else None


def _is_only_a_slip(word: str, matcher: Matcher) -> bool:
    book = matcher.own
    if matcher.use(word) is not STRANGE or word.endswith(book.compound_endings):
        return False
    return not book.cues.of_word(word) and word not in book.contexts.exact
