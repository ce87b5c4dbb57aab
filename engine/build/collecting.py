"""From recipes and dishes to table rows: their foods, headliners and labels."""

from array import array
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

import data
from engine.build.counting import Recipes
from engine.build.dishes import DishWriter
from engine.build.headliners import headliners_of
from engine.build.recipe_table import REPERTOIRE, Labels, RecipeTable
from engine.build.recipes import Line, Recipe
from engine.knowledge.catalogue import Catalogue
from engine.knowledge.dishes import Dish, DishArrays, Provenance
from engine.knowledge.tables import read_lists
from engine.query import Course
from engine.reader.reader import Reader
from engine.reader.text import phrase

MAX_TITLE = 120  # characters
MAX_LABELS = 20
NUMBERING = "0123456789 #"  # "Leek soup #2" is read as "Leek soup" was


class Collection:
    """The table of recipes, and the dishes among them."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.table = RecipeTable()
        self.dishes = DishWriter(list(catalogue.cuisines), list(catalogue.dish_kinds))
        self.dish_rows = array("i")  # each dish's row in the table

    def add_classic(self, dish: Dish) -> None:
        self._keep(dish)
        labels = self._labels(dish.course, None, dish.cuisine, dish.kind)
        self.table.add(REPERTOIRE, dish.ingredients, dish.defining, labels)

    def dish_arrays(self, recipes: Recipes) -> DishArrays:
        """The dishes, with the courses and kinds that were settled for their recipes."""
        rows = np.array(self.dish_rows, dtype=np.intp)
        return self.dishes.arrays()._replace(course=recipes.course[rows], kind=recipes.kind[rows])

    def _keep(self, dish: Dish) -> None:
        self.dish_rows.append(len(self.table))
        self.dishes.add(dish)

    def _labels(
        self, course: Course | None, suggested: Course | None, cuisine: str | None, kind: str | None
    ) -> Labels:
        places = self.dishes
        return Labels(
            places.courses[course],
            places.courses[suggested],
            places.cuisines[cuisine],
            places.kinds[kind],
        )


class Collector(Collection):
    """Reads each recipe's title and labels as it is added."""

    def __init__(self, catalogue: Catalogue, reader: Reader) -> None:
        super().__init__(catalogue)
        self._kinds = {kind: Course(course) for kind, course in catalogue.dish_kinds.items()}
        self._courses = {
            phrase(label): Course(course)
            for course, labels in read_lists(data.FOLDER / "course_labels.tsv").items()
            for label in labels
        }
        self._language = lru_cache(1000)(reader.language)
        self._title = lru_cache(100_000)(reader.read_title)
        self._labelled = lru_cache(10_000)(self._read_labels)

    def add(
        self,
        source: str,
        recipe: Recipe,
        lines: Sequence[Line],
        cuisines: Sequence[str],
        provenance: Provenance | None = None,
    ) -> None:
        """With a `provenance`, a recipe that has a title is kept as a dish too."""
        language = self._language(recipe.language)
        foods = dict.fromkeys([food for line in lines for food in line.ingredients])
        title = self._title(recipe.title[:MAX_TITLE].rstrip(NUMBERING), language)
        headliners = headliners_of(title.foods, foods)
        course, labelled_kind = self._labelled(tuple(recipe.labels[:MAX_LABELS]), language)
        kind = title.dish_kind or labelled_kind
        cuisine = cuisines[0] if cuisines else title.cuisine
        if provenance is not None and recipe.title.strip():
            mentioned = (*title.foods, *(food for line in lines for food in line.also_mentioned))
            self._keep(
                Dish(
                    " ".join(recipe.title[:MAX_TITLE].split()),
                    tuple(foods),
                    tuple(headliners.values()),
                    provenance,
                    cuisine=cuisine,
                    url=recipe.url or None,
                    mentioned=mentioned,
                    is_clear=len(recipe.title) <= MAX_TITLE and all(n.is_clear for n in lines),
                )
            )
        suggested = title.course or self._kinds.get(kind or "")
        self.table.add(source, foods, headliners, self._labels(course, suggested, cuisine, kind))

    def _read_labels(
        self, labels: tuple[str, ...], language: str
    ) -> tuple[Course | None, str | None]:
        """The course and the kind of dish on which they agree."""
        read = [self._title(label, language) for label in labels]
        listed = (self._courses.get(phrase(label).removesuffix(" recipes")) for label in labels)
        courses = {*listed, *(label.course for label in read)} - {None}
        kinds = {label.dish_kind for label in read} - {None}
        return (
            courses.pop() if len(courses) == 1 else None,
            kinds.pop() if len(kinds) == 1 else None,
        )
