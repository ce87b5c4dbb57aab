"""Sorting each language's common words into forms of known words and all the rest."""

import numpy as np
import simplemma
import wordfreq
from numpy.typing import NDArray

from engine.knowledge.catalogue import ENGLISH, Catalogue
from engine.knowledge.lexicon import Lexicon
from engine.reader.phrasebook import Phrasebook
from engine.reader.text import fold
from engine.reader.usage import word_hash

# Shares of running text. Well-worn misspellings ("expresso") lie just below the English one.
EVERYDAY_IN_ENGLISH = 10**-6.5
EVERYDAY = 10**-6
ATTESTED = 10**-7.7


def word_usage(catalogue: Catalogue) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The sorted hashes of everyday words, and of inflected ones: see `Usage`."""
    lexicon = Lexicon(catalogue.ingredients)
    everyday, inflected = set(), set()
    for code, language in catalogue.languages.items():
        if code not in wordfreq.available_languages():
            continue
        book = Phrasebook(code, language, lexicon)
        common = EVERYDAY_IN_ENGLISH if code == ENGLISH else EVERYDAY
        for word, share in wordfreq.get_frequency_dict(code).items():
            folded = fold(word)
            if share < ATTESTED or not word.isalpha():
                continue
            if _is_form_of_known_word(word, book):
                inflected.add(word_hash(code, folded))
            elif share >= common:
                everyday.add(word_hash(code, folded))
    return (
        np.array(sorted(everyday - inflected), dtype=np.int64),
        np.array(sorted(inflected), dtype=np.int64),
    )


def _is_form_of_known_word(word: str, book: Phrasebook) -> bool:
    """A shared stem is not enough: Spanish "pero" (but) is no form of "pera" (pear)."""
    folded = fold(word)
    if book.stems([folded])[0] not in book.by_stem:
        return False
    try:
        lemma = fold(simplemma.lemmatize(word, book.code))
    except ValueError:  # a language that simplemma lacks: the stemmer decides
        return True
    is_plural = folded.endswith("s") and folded[:-1] in book.exact  # simplemma misses "kiwis"
    return folded in book.exact or lemma in book.exact or is_plural
