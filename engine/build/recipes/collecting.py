"""From recipes and dishes to table rows: their foods, headliners and labels."""

from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

import data
from engine.build.counts.counting import Recipes
from engine.build.recipes.dishes import DishWriter
from engine.build.recipes.headliners import headliners_of
from engine.build.recipes.reading import Understood
from engine.build.recipes.table import REPERTOIRE, RecipeRow, RecipeTable
from engine.knowledge.catalogue import Catalogue
from engine.knowledge.dishes import Dish, DishArrays, Provenance
from engine.knowledge.tables import read_lists
from engine.query import Course
from engine.reader.reader import Reader
from engine.reader.text import phrase
from engine.reader.titles import Title

MAX_TITLE = 120  # characters
MAX_LABELS = 20
NUMBERING = "0123456789 #"  # "Leek soup #2" is read as "Leek soup" was


class RecipesAndDishes:
    """The table of all recipes, and those of them that are kept as dishes too."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.table = RecipeTable()
        self.dishes = DishWriter(list(catalogue.cuisines), list(catalogue.dish_kinds))
        self.dish_rows = array("i")  # each dish's row in the table

    def add_classic(self, dish: Dish) -> None:
        places = self.dishes
        self.dish_rows.append(len(self.table))
        self.dishes.add(dish)
        foods, defining = dict.fromkeys(dish.ingredients), dict.fromkeys(dish.defining)
        labels = places.courses[dish.course], 0, places.cuisines[dish.cuisine]
        self.table.add(RecipeRow(REPERTOIRE, foods, defining, *labels, places.kinds[dish.kind]))

    def dish_arrays(self, recipes: Recipes) -> DishArrays:
        """The dishes, with the labels that were settled for their recipes."""
        rows = np.array(self.dish_rows, dtype=np.intp)
        return self.dishes.arrays()._replace(
            course=recipes.course[rows], cuisine=recipes.cuisine[rows], kind=recipes.kind[rows]
        )


class Collector(RecipesAndDishes):
    """Reads each recipe's title and labels as it is added."""

    def __init__(
        self, catalogue: Catalogue, reader: Reader, read_title: Callable[[str, str], Title]
    ) -> None:
        super().__init__(catalogue)
        self._kinds = {kind: Course(course) for kind, course in catalogue.dish_kinds.items()}
        self._courses = {
            phrase(label): Course(course)
            for course, labels in read_lists(data.DISHES / "labels/courses.tsv").items()
            for label in labels
        }
        self._read_title = read_title
        self._read_label = lru_cache(10_000)(reader.read_title)
        self._labelled = lru_cache(10_000)(self._read_labels)

    def add(
        self, source: str, recipes: Sequence[Understood], provenance: Provenance | None = None
    ) -> None:
        """With a `provenance`, a recipe that has a title is kept as a dish too."""
        texts = [read.recipe.title[:MAX_TITLE].rstrip() for read in recipes]
        titles = [
            self._read_title(text.rstrip(NUMBERING), read.language)
            for text, read in zip(texts, recipes, strict=True)
        ]
        rows = [self._row(source, read, title) for read, title in zip(recipes, titles, strict=True)]
        if provenance is not None:
            titled = [at for at, text in enumerate(texts) if text]
            self.dish_rows.fromlist([len(self.table) + at for at in titled])
            self.dishes.add(
                *[_dish(texts[at], titles[at], recipes[at], rows[at], provenance) for at in titled]
            )
        self.table.add(*rows)

    def _row(self, source: str, read: Understood, title: Title) -> RecipeRow:
        recipe, places = read.recipe, self.dishes
        course, kind = None, title.dish_kind
        if recipe.labels:
            course, labelled_kind = self._labelled(tuple(recipe.labels[:MAX_LABELS]), read.language)
            kind = kind or labelled_kind
        return RecipeRow(
            f"{source} {recipe.site}" if recipe.site else source,
            read.foods,
            headliners_of(title.foods, read.foods),
            places.courses[course],
            places.courses[title.course or self._kinds.get(kind or "")],
            places.cuisines[read.cuisine or title.cuisine],
            places.kinds[kind],
        )

    def _read_labels(
        self, labels: tuple[str, ...], language: str
    ) -> tuple[Course | None, str | None]:
        """The course and the kind of dish on which they agree."""
        read = [self._read_label(label, language) for label in labels]
        listed = (self._courses.get(phrase(label).removesuffix(" recipes")) for label in labels)
        courses = {*listed, *(label.course for label in read)} - {None}
        kinds = {label.dish_kind for label in read} - {None}
        return (
            courses.pop() if len(courses) == 1 else None,
            kinds.pop() if len(kinds) == 1 else None,
        )


def _dish(
    text: str, title: Title, read: Understood, row: RecipeRow, provenance: Provenance
) -> Dish:
    return Dish(
        text,
        tuple(read.foods),
        tuple(row.headliners.values()),
        provenance,
        url=read.recipe.url or None,
        mentioned=(*title.foods, *read.also_mentioned),
        is_clear=read.is_clear and len(read.recipe.title) <= MAX_TITLE,
    )
