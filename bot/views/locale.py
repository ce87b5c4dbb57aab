"""One language: its messages, names and numbers."""

import gettext
from collections.abc import Iterable
from functools import cache, lru_cache
from weakref import WeakKeyDictionary

import data
from engine import Engine, Ingredient

NAMES_REMEMBERED = 500

_locales: "WeakKeyDictionary[Engine, dict[str, Locale]]" = WeakKeyDictionary()


class Locale:
    def __init__(self, engine: Engine, language: str) -> None:
        self.language = language
        book = engine.reader.books[language]
        self.label = book.label
        self.name = lru_cache(NAMES_REMEMBERED)(book.name)
        self.title = lru_cache(NAMES_REMEMBERED)(lambda food: capitalised(book.name(food)))
        self.dishes = engine.reader.dishes.books[language]
        translations = gettext.translation("messages", data.LANGUAGES, [language], fallback=True)
        self._, self.ngettext = cache(translations.gettext), translations.ngettext
        # Translators: a number, with your marks for thousands and decimals.
        sample = self._("1,234.5")
        self._symbols = str.maketrans({",": sample[1], ".": sample[-2]})
        # Translators: a line of a list. Only what stands between the two parts may change.
        self.before_reason = self._("{name}: {reason}").format(name="", reason="")

    @staticmethod
    def of(engine: Engine, language: str) -> "Locale":
        locales = _locales.setdefault(engine, {})
        return locales.get(language) or locales.setdefault(language, Locale(engine, language))

    def names(self, ingredients: Iterable[Ingredient], between: str = ", ") -> str:
        return between.join(map(self.name, ingredients))

    def dish_name(self, title: str) -> str:
        return self.dishes.shown(title)

    def gloss(self, title: str) -> str:
        """Say in a few words what a dish is, if its name would not tell."""
        return self.dishes.gloss(title)

    def number(self, value: float, decimals: int = 0) -> str:
        if isinstance(value, int) and value < 1000 and not decimals:
            return str(value)
        return f"{value:,.{decimals}f}".translate(self._symbols)

    def times(self, lift: float) -> str:
        return self.number(lift, 1 if round(lift, 1) < 10 else 0)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
