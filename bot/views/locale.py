"""One language: its messages, names and numbers."""

import gettext
from collections.abc import Iterable
from functools import cache

import data
from engine.engine import Engine
from engine.knowledge.lexicon import Ingredient


class Locale:
    def __init__(self, engine: Engine, language: str) -> None:
        self.language = language
        book = engine.reader.books[language]
        self.name, self.label = book.name, book.label
        translations, self._symbols = _load_language(language)
        self._, self.ngettext = translations.gettext, translations.ngettext

    def title(self, ingredient: Ingredient) -> str:
        return capitalised(self.name(ingredient))

    def names(self, ingredients: Iterable[Ingredient]) -> str:
        return ", ".join(map(self.name, ingredients))

    def number(self, value: float, decimals: int = 0) -> str:
        return f"{value:,.{decimals}f}".translate(self._symbols)

    def times(self, lift: float) -> str:
        return self.number(lift, 1 if lift < 9.95 else 0)


def N_(message: str) -> str:
    """Marks a message for the catalogues. It is translated where it is shown."""
    return message


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


@cache
def _load_language(language: str) -> tuple[gettext.NullTranslations, dict[int, str]]:
    """Its compiled catalogue, and its marks for numbers. English needs neither."""
    translations = gettext.translation("messages", data.LANGUAGES, [language], fallback=True)
    # Translators: a number, with your marks for thousands and decimals.
    sample = translations.gettext("1,234.5")
    return translations, str.maketrans({",": sample[1], ".": sample[-2]})
