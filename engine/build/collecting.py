"""From recipes and dishes to table rows: their foods, headliners and labels."""

from array import array
from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache

import numpy as np

from engine.build.counting import Recipes
from engine.build.dishes import DishWriter
from engine.build.recipe_table import REPERTOIRE, Labels, RecipeTable
from engine.build.recipes import Line, Recipe
from engine.knowledge.catalogue import Catalogue
from engine.knowledge.dishes import Dish, DishArrays, Provenance
from engine.knowledge.lexicon import Ingredient
from engine.query import Course
from engine.reader.reader import Reader

MAX_TITLE = 120  # characters
MAX_LABELS = 20


class Collector:
    def __init__(self, catalogue: Catalogue, reader: Reader) -> None:
        self.table = RecipeTable()
        self.dishes = DishWriter(list(catalogue.cuisines), list(catalogue.dish_kinds))
        self.dish_rows = array("i")  # each dish's row in the table
        self._kinds = {kind: Course(course) for kind, course in catalogue.dish_kinds.items()}
        self._language = lru_cache(1000)(reader.language)
        self._title = lru_cache(10_000)(reader.read_title)
        self._wider = cache(lambda food: frozenset((food, *food.ancestors())))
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
        title = self._title(recipe.title[:MAX_TITLE], language)
        headliners = self._headliners(title.foods, foods)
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

    def _read_labels(
        self, labels: tuple[str, ...], language: str
    ) -> tuple[Course | None, str | None]:
        """The course and the kind of dish on which they agree."""
        read = [self._title(label, language) for label in labels]
        courses = {label.course for label in read} - {None}
        kinds = {label.dish_kind for label in read} - {None}
        return (
            courses.pop() if len(courses) == 1 else None,
            kinds.pop() if len(kinds) == 1 else None,
        )

    def _headliners(
        self, named: Iterable[Ingredient], foods: Collection[Ingredient]
    ) -> dict[Ingredient, Ingredient]:
        """The foods that the title names and the lines hold, each with the line's word for it."""
        found = {}
        for name in named:
            if name in foods:
                found[name] = name
            elif kinds := [food for food in foods if name in self._wider(food)]:
                if len(kinds) == 1 or not name.is_group:  # "vegetable soup" singles out none
                    found[name] = kinds[0]
            elif held := _made_from(name, foods):
                found[name] = held  # "coconut curry", with coconut milk
            elif held := next((f for f in (name.family, *name.made_with[:1]) if f in foods), None):
                found[held] = held  # "carrot cake", with carrots
        return found


def _made_from(source: Ingredient, foods: Iterable[Ingredient]) -> Ingredient | None:
    return next((food for food in foods if food.made_with and food.made_with[0] is source), None)
