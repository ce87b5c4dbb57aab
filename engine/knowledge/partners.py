"""The partners that we have written down, where recipes alone would miss or misplace them."""

from collections import defaultdict
from functools import cache
from pathlib import Path

from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.knowledge.tables import cells, read_rows

Table = dict[Ingredient, list[Ingredient]]


class Partners:
    """A headline partner is one that a cook names at once. A find is great, but less famous."""

    def __init__(self, lexicon: Lexicon, folder: Path) -> None:
        self._headlines: Table = {}
        self._finds: Table = defaultdict(list)
        for path in sorted(folder.glob("*.tsv"), reverse=True):
            table = read_foods(path, lexicon)
            if path.stem != "finds":
                self._headlines |= table
                continue
            for food, partners in table.items():
                for partner in partners:
                    self._finds[food].append(partner)
                    self._finds[partner].append(food)
        self.headlines = cache(self._find_headlines)
        self.finds = cache(self._find_finds)
        self._widening = cache(_widening)

    def _find_headlines(self, food: Ingredient) -> list[Ingredient]:
        """Return the food's own, best first, or else its nearest family's."""
        return next(filter(None, map(self._headlines.get, (food, *food.ancestors()))), [])

    def has_own(self, food: Ingredient) -> bool:
        return food in self._headlines

    def _find_finds(self, food: Ingredient) -> list[Ingredient]:
        return [find for wider in _widening(food) for find in self._finds.get(wider, ())]

    def is_headline(self, a: Ingredient, b: Ingredient) -> bool:
        """Tell whether either is a headline partner of the other."""
        return self._is_among(b, self.headlines(a)) or self._is_among(a, self.headlines(b))

    def is_find(self, a: Ingredient, b: Ingredient) -> bool:
        return self._is_among(b, self.finds(a))

    def _is_among(self, food: Ingredient, partners: list[Ingredient]) -> bool:
        return any(map(partners.__contains__, self._widening(food)))


def read_foods(path: Path, lexicon: Lexicon) -> Table:
    """Read a table of a food and a list of foods."""
    by_name = lexicon.by_name
    return {
        by_name[name]: [by_name[other] for other in cells(others) if other in by_name]
        for name, others in read_rows(path)[1:]
        if name in by_name
    }


def _widening(food: Ingredient) -> list[Ingredient]:
    """Return the food and the foods that it is a kind of, as what suits onion suits red onion."""
    return [food, *(family for family in food.ancestors() if not family.is_group)]
