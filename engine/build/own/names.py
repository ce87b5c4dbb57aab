"""Which ingredient has each name, while `ingredients.csv` is being read."""

from functools import cache, cached_property

from engine.knowledge.catalogue import ENGLISH, Catalogue
from engine.knowledge.lexicon import Lexicon, Row
from engine.knowledge.tables import cells
from engine.reader.text import phrase
from engine.reader.words.phrasebook import Phrasebook


class Names:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._owners = cache(self._shipped_owners)

    def find(self, name: str) -> Row | None:
        """By an English name. A row for "tomatoes" is about the tomato."""
        key = phrase(name)
        return self._owners(ENGLISH).get(key) or self._by_stem.get(self._stem(key))

    def claim(self, code: str, name: str, row: Row) -> Row:
        """The row that has the name: this one, unless another had it first."""
        return self._owners(code).setdefault(phrase(name), row)

    def _shipped_owners(self, code: str) -> dict[str, Row]:
        named = zip(self._catalogue.ingredients, self._catalogue.languages[code].names, strict=True)
        return {phrase(name): row for row, names in named for name in cells(names)}

    @cached_property
    def _by_stem(self) -> dict[str, Row]:
        return {self._stem(name): row for name, row in self._owners(ENGLISH).items()}

    @cached_property
    def _english(self) -> Phrasebook:
        catalogue = self._catalogue
        return Phrasebook(ENGLISH, catalogue.languages[ENGLISH], Lexicon(catalogue.ingredients))

    def _stem(self, name: str) -> str:
        return " ".join(self._english.stems(name.split(" ")))
