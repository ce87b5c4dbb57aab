"""Sorting each language's common words into forms of known words and all the rest."""

from collections import defaultdict

import numpy as np
import simplemma
import wordfreq

import data
from engine.knowledge.catalogue import ENGLISH, Catalogue, read_catalogue
from engine.knowledge.lexicon import Lexicon
from engine.reader.text import fold, phrase
from engine.reader.words.dish_names import DishBook
from engine.reader.words.phrasebook import Phrasebook
from engine.reader.words.usage import Arrays, text_hash

# Shares of running text. Well-worn misspellings ("expresso") lie just below the English one.
EVERYDAY_IN_ENGLISH = 10**-6.5
EVERYDAY = 10**-6
ATTESTED = 10**-7.7
# Endings that simplemma misses or takes for another word's, and the name's: "kiwis", "шинку".
MISSED_FORMS = (
    ("s", ""), ("су", "с"), ("ру", "р"), ("ну", "н"), ("ду", "д"), ("ку", "к"),
    ("ку", "ка"), ("ну", "на"), ("цю", "ця"), ("кою", "ка"), ("ной", "на"),
    ("ов", "ы"), ("ами", "ы"), ("ами", "и"), ("ів", "и"),
)  # fmt: skip
NATIVE = 1 / 8  # of the word's share in the language that uses it most


def save_word_usage() -> None:
    """Write the shipped file. It is not compressed, as unpacking would slow every command."""
    np.savez(data.WORD_USAGE, allow_pickle=False, **word_usage(read_catalogue()))


def word_usage(catalogue: Catalogue) -> Arrays:
    """What `Usage` reads."""
    lexicon = Lexicon(catalogue.ingredients)
    shares: dict[int, dict[str, float]] = defaultdict(dict)
    known: dict[int, set[str]] = defaultdict(set)
    named: dict[int, set[str]] = defaultdict(set)
    in_dishes: dict[int, set[str]] = defaultdict(set)
    for code, language in catalogue.languages.items():
        book = Phrasebook(code, language, lexicon)
        for word in {word for text in book.exact for word in text.split(" ")}:
            named[text_hash(word)].add(code)
        for name, _ in DishBook(book, language).names():
            for word in phrase(name).split(" "):
                in_dishes[text_hash(word)].add(code)
        for word, share in _frequencies(code).items():
            if share < ATTESTED or not word.isalpha():
                continue
            key = text_hash(fold(word))
            if is_form := _is_form_of_known_word(word, book):
                known[key].add(code)
            if is_form or code in named.get(key, ()) or share >= _common(code):
                shares[key][code] = shares[key].get(code, 0) + share
    hashes = sorted({*shares, *named, *in_dishes})
    uses = [_use(shares[key], known[key], named[key], in_dishes[key]) for key in hashes]
    numbers = {use: number for number, use in enumerate(sorted(set(uses)))}
    sets = sorted({codes for use in numbers for codes in use})
    return {
        "words.hashes": np.array(hashes, np.uint32),
        "words.numbers": np.array([numbers[use] for use in uses], np.uint16),
        "words.uses": np.array([list(map(sets.index, use)) for use in numbers], np.uint16),
        "words.language_sets": np.array(sets),
    }


def _frequencies(code: str) -> dict[str, float]:
    return wordfreq.get_frequency_dict(code) if code in wordfreq.available_languages() else {}


def _common(code: str) -> float:
    return EVERYDAY_IN_ENGLISH if code == ENGLISH else EVERYDAY


def _use(
    shares: dict[str, float], known: set[str], named: set[str], in_dishes: set[str]
) -> tuple[str, ...]:
    """The fields of a `Use`. `named` holds the languages in which it is part of a name."""
    everyday = {code for code, share in shares.items() if share >= _common(code)} - known
    most = max(shares.values(), default=0)
    native = {code for code, share in shares.items() if share >= NATIVE * most}
    native = native or named or in_dishes
    return tuple(" ".join(sorted(codes)) for codes in (everyday, known, known | named, native))


def _is_form_of_known_word(word: str, book: Phrasebook) -> bool:
    """A shared stem is not enough: Spanish "pero" (but) is no form of "pera" (pear)."""
    folded = fold(word)
    if not book.with_stems(book.stems([folded])):
        return False
    try:
        lemma = fold(simplemma.lemmatize(word, book.code))
    except ValueError:  # a language that simplemma lacks: the stemmer decides
        return True
    forms = (folded.removesuffix(old) + new for old, new in MISSED_FORMS if folded.endswith(old))
    return any(form in book.exact for form in (folded, lemma, *forms))
