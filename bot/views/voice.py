"""Speaking one language: messages, names and numbers."""

import gettext
import io
from collections.abc import Iterable
from functools import cache

import data
from engine.catalogue import ENGLISH
from engine.engine import Engine
from engine.lexicon import Ingredient


class Voice:
    def __init__(self, engine: Engine, language: str) -> None:
        self.language = language
        book = engine.reader.books[language]
        self.name, self.label = book.name, book.label
        translations, self._symbols = load_language(language)
        self._, self.ngettext = translations.gettext, translations.ngettext

    def title(self, ingredient: Ingredient) -> str:
        return capitalised(self.name(ingredient))

    def names(self, ingredients: Iterable[Ingredient]) -> str:
        return ", ".join(map(self.name, ingredients))

    def number(self, value: float, decimals: int = 0) -> str:
        return f"{value:,.{decimals}f}".translate(self._symbols)

    def times(self, lift: float) -> str:
        return self.number(lift, 1 if lift < 9.95 else 0)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


@cache
def load_language(language: str) -> tuple[gettext.NullTranslations, dict[int, str]]:
    """Its catalogue, and its separators for numbers."""
    if language == ENGLISH:
        return gettext.NullTranslations(), {}
    # Imported here, as an English answer in the terminal should not wait for Babel.
    from babel import numbers
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with (data.LANGUAGES / language / "messages.po").open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file))
    compiled.seek(0)
    symbols = {",": numbers.get_group_symbol(language), ".": numbers.get_decimal_symbol(language)}
    return gettext.GNUTranslations(compiled), str.maketrans(symbols)
