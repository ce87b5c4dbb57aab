"""Do the main ratios of our recipes lie within the middle 80% of real recipes of their names?

python -m benchmarks.ratios FOLDER, which holds a folder per source.
"""

import re
import sys
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine import ENGLISH, Amount, Engine, Ingredient, Portion
from engine.build.sources import SOURCES, read_source
from engine.knowledge.measures import GRAMS, MILLILITRES, ratio
from engine.knowledge.recipes import PIECE, Recipe
from engine.reader.text import phrase

LEAST_RECIPES = 20
MAIN_FOODS = 3  # the heaviest of a recipe, water aside
MIDDLE = (10, 90)  # percentiles
_NUMBER = r"(?:(\d+)\s+(?=\d/))?(\d+/[1-9]\d*|\d+(?:\.\d+)?)"
# A count of tins or packets with their size in brackets, or else a number and its next word.
_AMOUNT = re.compile(rf"\s*{_NUMBER}\s*(?:\((\d+(?:\.\d+)?)[ -])?([a-z]*)")
_SIZES = frozenset({"small", "medium", "large", "whole", "ripe"})


class Ratio(NamedTuple):
    title: str
    foods: tuple[str, str]
    ours: float
    low: float
    high: float
    recipes: int


class Scales:
    """Weighs recipes in grams. Kinds of one food count together."""

    def __init__(self, engine: Engine) -> None:
        self._reader, self._table = engine.reader, engine.resources.written.stand_ins
        self._units = engine.reader.books[ENGLISH].tables.keys_by_phrase("unit")

    def weigh(self, portions: Iterable[Portion]) -> dict[Ingredient, float]:
        """Leave out a food if any line of it cannot be weighed."""
        grams: dict[Ingredient, float] = defaultdict(float)
        for portion in portions:
            amount, weights = portion.amount, self._table.weights(portion)
            is_measured = amount and amount.unit in (PIECE, *GRAMS, *MILLILITRES)
            weight = ratio(amount, Amount(1, "g"), weights) if amount and is_measured else None
            grams[portion.food.base] += weight or np.nan
        return {food: weight for food, weight in grams.items() if weight > 0}

    def read(self, lines: Iterable[str]) -> Iterator[Portion]:
        for line in lines:
            if foods := self._reader.read_line(line[:200], correct=False).query.ingredients:
                state = next((s for s in ("juice", "zest", "cooked") if s in line.lower()), None)
                yield Portion(foods[0], self._amount(line, foods[0]), state)

    def _amount(self, line: str, food: Ingredient) -> Amount | None:
        spelt = unicodedata.normalize("NFKC", re.sub("(?=[¼-¾⅐-⅞])", " ", line.lower()))
        if not (found := _AMOUNT.match(spelt.replace("\u2044", "/"))):
            return None
        whole, number, size, word = found.groups()
        value = (int(whole or 0) + float(Fraction(number))) * float(size or 1)
        is_counted = word in _SIZES or word.startswith(tuple(food.name.lower().split()))
        unit = self._units.get(word) or (PIECE if is_counted else None)
        return Amount(value, unit) if unit else None


def real_recipes(engine: Engine, folder: Path) -> dict[int, list[dict[Ingredient, float]]]:
    """Weigh the English recipes whose titles end in the name of a dish that we have written."""
    scales, names = Scales(engine), engine.reader.dishes
    english = [engine.reader.books[ENGLISH]]
    ours = {engine.dishes[row].key for row in engine.dishes.recipes}
    found = defaultdict(list)
    for source in SOURCES.values():
        for recipe in read_source(source, folder) if source.language == ENGLISH else ():
            words = phrase(recipe.title).partition(" with ")[0].split()
            endings = (span.key for span in names.spans(words, english) if span.end == len(words))
            if (key := next(endings, None)) and key in ours:
                found[key].append(scales.weigh(scales.read(recipe.lines)))
    return found


def main_ratios(
    recipe: Recipe, real: list[dict[Ingredient, float]], scales: Scales
) -> Iterator[Ratio]:
    ours = scales.weigh(part for part in recipe.portions if part.food.name != "water")
    for (one, a), (other, b) in combinations(Counter(ours).most_common(MAIN_FOODS), 2):
        theirs = [each[one] / each[other] for each in real if one in each and other in each]
        if len(theirs) >= LEAST_RECIPES:
            low, high = np.percentile(theirs, MIDDLE)
            yield Ratio(recipe.title, (one.name, other.name), a / b, low, high, len(theirs))


def main(folder: Path) -> None:
    engine = Engine.load()
    real, scales = real_recipes(engine, folder), Scales(engine)
    ratios = [
        each
        for row, recipe in engine.dishes.recipes.items()
        for each in main_ratios(recipe, real.get(engine.dishes[row].key, []), scales)
    ]
    outliers = [each for each in ratios if not each.low <= each.ours <= each.high]
    for title, foods, ours, low, high, count in outliers:
        print(f"{title}, {' / '.join(foods)}: {ours:.2f}; {low:.2f} to {high:.2f} in {count}")
    within, dishes = len(ratios) - len(outliers), len({each.title for each in ratios})
    print(f"{within} of {len(ratios)} ratios, of {dishes} recipes, lie within the middle 80%.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
