"""Reading the repertoire: the classic dishes and the recipes that `data/dishes` writes down."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

import data
from engine.errors import DataError
from engine.knowledge.catalogue import ENGLISH, Catalogue
from engine.knowledge.dishes import Dish, Provenance, dish_key
from engine.knowledge.lexicon import Ingredient
from engine.knowledge.recipes import parse_recipe, recipe_rows
from engine.knowledge.tables import cells, read_table
from engine.query import Course
from engine.reader.reader import Reader
from engine.reader.text import phrase

FOLDER = data.DISHES
DEFINING = "*"
LONGEST_NAME = 5  # words


def read_repertoire(
    catalogue: Catalogue,
    reader: Reader,
    cuisine_of: Callable[[str], str | None],
    folder: Path = FOLDER,
) -> list[Dish]:
    """Read every dish once. A recipe takes the place of the row that has its title."""

    @cache
    def find(name: str) -> Ingredient | None:
        """By its whole name alone: a guess could hide an allergen."""
        meaning = reader.books[ENGLISH].exact.get(phrase(name.removeprefix(DEFINING)))
        return meaning.ingredient if meaning else None

    dishes: dict[int, Dish] = {}
    for row in recipe_rows(folder / "recipes"):
        recipe = parse_recipe(row, reader.lexicon)
        dishes[dish_key(recipe.title)] = Dish(
            recipe.title,
            recipe.foods,
            recipe.defining,
            Provenance.REPERTOIRE,
            recipe.course,
            cuisine_of(recipe.cuisine),
            recipe.kind,
            mentioned=reader.read_title(recipe.title, ENGLISH).foods,
        )
    for path in sorted(folder.glob("*.tsv")):
        for row in read_table(path):
            if row["course"] not in tuple(Course) or row["kind"] not in catalogue.dish_kinds:
                raise DataError(f"{path.name}, “{row['name']}”: no such course or kind of dish.")
            names = cells(row["ingredients"])
            dish = Dish(
                row["name"],
                tuple(dict.fromkeys(filter(None, map(find, names)))),
                tuple(filter(None, (find(name) for name in names if name.startswith(DEFINING)))),
                Provenance.REPERTOIRE,
                Course(row["course"]),
                cuisine_of(row["cuisine"]),
                row["kind"],
                mentioned=reader.read_title(row["name"], ENGLISH).foods,
                is_clear=all(map(find, names)),
            )
            dishes.setdefault(dish.key, dish)
    return list(dishes.values())


def best_known_first(dishes: Iterable[Dish], titles: Iterable[str]) -> list[Dish]:
    """Order dishes by how many recipe titles end in their names, as "Easy moussaka" does."""
    names = {dish: phrase(dish.title) for dish in dishes}
    known = set(names.values())
    fame: Counter[str] = Counter()
    for title in titles:
        words = phrase(title).split()
        endings = (" ".join(words[-length:]) for length in range(1, LONGEST_NAME + 1))
        fame.update(known.intersection(endings))
    return sorted(names, key=lambda dish: -fame[names[dish]])
