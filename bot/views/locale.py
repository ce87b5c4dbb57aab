"""One language: its messages, names and numbers."""

import gettext
from collections.abc import Iterable
from functools import cache

import data
from engine import Engine, Ingredient


class Locale:
    def __init__(self, engine: Engine, language: str) -> None:
        self.language = language
        book = engine.reader.books[language]
        self.name, self.label = book.name, book.label
        self._reader = engine.reader
        translations, self._symbols, self.before_reason = _load_language(language)
        self._, self.ngettext = translations.gettext, translations.ngettext

    def title(self, ingredient: Ingredient) -> str:
        return capitalised(self.name(ingredient))

    def names(self, ingredients: Iterable[Ingredient], between: str = ", ") -> str:
        return between.join(map(self.name, ingredients))

    def dish_name(self, title: str) -> str:
        return self._reader.dish_name(title, self.language)

    def number(self, value: float, decimals: int = 0) -> str:
        if isinstance(value, int) and value < 1000 and not decimals:
            return str(value)
        return f"{value:,.{decimals}f}".translate(self._symbols)

    def times(self, lift: float) -> str:
        return self.number(lift, 1 if lift < 9.95 else 0)


def N_(message: str) -> str:
    """Marks a message for the catalogues. It is translated where it is shown."""
    return message


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


@cache
def _load_language(language: str) -> tuple[gettext.NullTranslations, dict[int, str], str]:
    """Its compiled catalogue, its marks for numbers, and what parts a name from its reason."""
    translations = gettext.translation("messages", data.LANGUAGES, [language], fallback=True)
    # Translators: a number, with your marks for thousands and decimals.
    sample = translations.gettext("1,234.5")
    # Translators: a line of a list. Only what stands between the two parts may change.
    between = translations.gettext("{name}: {reason}").format(name="", reason="")
    return translations, str.maketrans({",": sample[1], ".": sample[-2]}), between
