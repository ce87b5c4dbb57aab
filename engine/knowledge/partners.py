"""The partners that we have written down, where recipes alone would miss or misplace them."""

from collections import defaultdict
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

    def headlines(self, food: Ingredient) -> list[Ingredient]:
        """Return the food's own, best first, or else its nearest family's."""
        return next(filter(None, map(self._headlines.get, (food, *food.ancestors()))), [])

    def has_own(self, food: Ingredient) -> bool:
        return food in self._headlines

    def finds(self, food: Ingredient) -> list[Ingredient]:
        return [find for wider in _widening(food) for find in self._finds.get(wider, ())]

    def is_headline(self, a: Ingredient, b: Ingredient) -> bool:
        """Tell whether either is a headline partner of the other."""
        return any(w in self.headlines(x) for x, y in ((a, b), (b, a)) for w in _widening(y))

    def is_find(self, a: Ingredient, b: Ingredient) -> bool:
        return any(wider in self.finds(a) for wider in _widening(b))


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
