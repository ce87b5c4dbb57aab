"""The recipes that we write: servings, minutes and amounts, with steps in every language."""

import re
from collections.abc import Iterator
from enum import StrEnum, auto
from pathlib import Path

from msgspec import Struct

import data
from engine.errors import DataError
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.knowledge.stand_ins import Portion
from engine.knowledge.tables import cells, read_table
from engine.query import Amount, Course

FOLDER = data.DISHES / "recipes"
PIECE = "piece"
COUNTED_UNITS = ("clove", "slice", "sprig", "bunch", "pinch", "dash")
_UNITS = "|".join(("g", "ml", "tbsp", "tsp", *COUNTED_UNITS))
_AMOUNT = re.compile(rf"(\*?)(?:([\d.]+) (?:({_UNITS}) (?!\())?)?(.+?)(?: \(([a-z]+)\))?")


class MealPart(StrEnum):
    """A dish's place on the table."""

    MAIN = auto()
    STARTER = auto()
    SIDE = auto()
    SAUCE = auto()
    BREAD = auto()
    DESSERT = auto()
    BREAKFAST = auto()
    SNACK = auto()
    DRINK = auto()


class Recipe(Struct, frozen=True):
    title: str  # in English
    course: Course
    cuisine: str  # an adjective, which may be finer than `Dish.cuisine`; blank for none
    kind: str
    place: MealPart
    serves: int
    minutes: int
    portions: tuple[Portion, ...]  # one without an amount is added to taste
    defining: tuple[Ingredient, ...]
    group: str  # the name of its files

    @property
    def foods(self) -> tuple[Ingredient, ...]:
        return tuple(dict.fromkeys(portion.food for portion in self.portions))

    def steps(self, language: str) -> list[str]:
        """Read the steps from the language's file, so that none are held in memory."""
        text = (data.LANGUAGES / language / "steps" / f"{self.group}.tsv").read_bytes()
        row = text.partition(f"\n{self.title}\t".encode())[2].partition(b"\n")[0]
        return cells(row.decode())


def recipe_rows(folder: Path = FOLDER) -> Iterator[dict[str, str]]:
    """Yield each recipe as its table gives it, with the name of that table as `group`."""
    for path in sorted(folder.glob("*.tsv")):
        yield from (row | {"group": path.stem} for row in read_table(path))


def parse_recipe(row: dict[str, str], lexicon: Lexicon) -> Recipe:
    """Make a recipe of a row, whose amounts read like `*2 tbsp lemon (juice)`."""
    portions, defining = [], []
    for text in cells(row["amounts"]):
        match = _AMOUNT.fullmatch(text)
        if not match or match[4] not in lexicon.by_name:
            raise DataError(f"Recipe “{row['name']}”: “{text}” is no amount of a known food.")
        star, value, unit, name, state = match.groups()
        amount = Amount(float(value), unit or PIECE) if value else None
        portions.append(Portion(lexicon.by_name[name], amount, state))
        if star:
            defining.append(lexicon.by_name[name])
    return Recipe(
        row["name"],
        Course(row["course"]),
        row["cuisine"],
        row["kind"],
        MealPart(row["place"]),
        int(row["serves"]),
        int(row["minutes"]),
        tuple(portions),
        tuple(dict.fromkeys(defining)),
        row["group"],
    )
