"""How likely a dish is to be wanted, whatever the cook has: a meal that they know and can cook."""

from collections import Counter
from functools import cache

import numpy as np

from engine.counts import Scores
from engine.knowledge.catalogue import ENGLISH
from engine.knowledge.diets import Mask
from engine.knowledge.dishes import Provenance, dish_key
from engine.knowledge.recipes import MealPart
from engine.knowledge.tables import read_rows
from engine.ranking.cooking.settings import WEIGHTS
from engine.resources import Resources

NOT_MEALS = (
    "sauce", "dressing", "salsa", "chutney", "pickle", "marinade", "spice mix", "dip", "jam",
    "sweet sauce", "infusion",
)  # fmt: skip
SIDES = (
    None, "side dish", "snack", "bread", "flatbread", "mash", "stuffing", "platter", "pâté",
    "candy", "sausages", "savoury pastry",
)  # fmt: skip
BY_KIND: dict[str | None, float] = {
    **dict.fromkeys(NOT_MEALS, WEIGHTS.not_a_meal),
    **dict.fromkeys(SIDES, WEIGHTS.side_dish),
    "salad": WEIGHTS.light_meal,
}
BY_PLACE = {
    MealPart.SAUCE: WEIGHTS.not_a_meal,
    **dict.fromkeys((MealPart.SIDE, MealPart.BREAD, MealPart.SNACK), WEIGHTS.side_dish),
    **dict.fromkeys((MealPart.STARTER, MealPart.BREAKFAST), WEIGHTS.light_meal),
}
FEW_FOODS = 3
NAMED_ABROAD = 3  # languages with a name for it, from which a dish counts as famous
JOINING_WORDS = ("and", "with", "in", "on", "of", "fried", "baked", "grilled", "roasted", "creamy")
OFTEN_TITLED_ROWS = 900  # the repertoire comes best known first


class Priors:
    """Every array has a value for each dish."""

    def __init__(self, resources: Resources, needs: Scores) -> None:
        """`needs` counts each dish's foods, staples aside."""
        self._dishes = dishes = resources.dishes
        self._catalogue, self._reader = resources.catalogue, resources.written.reader
        by_kind = np.array([BY_KIND.get(kind, 0) for kind in dishes.kinds], dtype=np.float32)
        self.as_meal: Scores = by_kind[dishes.arrays.kind]
        self.minutes: Scores = np.full(len(dishes), np.inf, dtype=np.float32)
        for row, recipe in dishes.recipes.items():
            self.as_meal[row], self.minutes[row] = BY_PLACE.get(recipe.place, 0), recipe.minutes
        self.general: Scores = self._cookability(needs) + self._fame()
        self.unreadable, self.homely = cache(self._find_unreadable), cache(self._find_homely)

    def _cookability(self, needs: Scores) -> Scores:
        arrays = self._dishes.arrays
        scores = np.where(arrays.is_clear, 0, WEIGHTS.not_understood).astype(np.float32)
        linked = np.flatnonzero(arrays.provenance == Provenance.LINKED)
        has_no_page = arrays.texts[arrays.text_ends[linked] - 1] == ord("\n")
        scores[linked] += np.where(has_no_page, WEIGHTS.no_page, WEIGHTS.link)
        scores[linked] += WEIGHTS.too_short * (needs[linked] <= FEW_FOODS)
        for row, recipe in self._dishes.recipes.items():
            further_hours = min(max(recipe.minutes / 60 - 1, 0), 2)
            scores[row] += WEIGHTS.recipe + WEIGHTS.each_further_hour * further_hours
        return scores

    def _fame(self) -> Scores:
        """Score the classics that many languages name, or whose titles explain themselves."""
        catalogue, dishes = self._catalogue, self._dishes
        named = Counter(
            dish_key(title)
            for language in catalogue.languages.values()
            for title, *_ in read_rows(language.folder / "dishes/classics.tsv")
        )
        names = [*(row["name"] for row in catalogue.ingredients), *catalogue.dish_kinds]
        words = " ".join([*names, *JOINING_WORDS]).lower().split()
        plain = {word + ending for word in words for ending in ("", "s", "es")}
        scores = np.zeros(len(dishes), dtype=np.float32)
        for row in np.flatnonzero(dishes.arrays.provenance == Provenance.REPERTOIRE).tolist():
            title = dishes.cited(row).title.lower().split()
            scores[row] = WEIGHTS.often_titled * max(1 - row / OFTEN_TITLED_ROWS, 0) + max(
                WEIGHTS.famous * min(named[dishes.arrays.keys.item(row)] / NAMED_ABROAD, 1),
                WEIGHTS.plainly_named * sum(map(plain.__contains__, title)) / len(title),
            )
        return scores

    def _find_unreadable(self, language: str) -> tuple[Mask, float]:
        """Return the dishes whose titles are foreign to the language, and what that costs them."""
        arrays, book = self._dishes.arrays, self._reader.books[language]
        if language == ENGLISH:
            return np.zeros(len(self._dishes), dtype=bool), 0
        is_readable = np.isin(arrays.keys, list(self._reader.dishes.books[language].translated))
        is_readable |= arrays.provenance == Provenance.OWN
        if not book.is_latin:
            return ~is_readable, WEIGHTS.other_alphabet
        # The repertoire gives a cuisine's dishes their own names.
        is_classic = arrays.provenance == Provenance.REPERTOIRE
        is_readable |= is_classic & self._dishes.labelled(book.cuisine or "")
        return ~is_readable, WEIGHTS.untranslated

    def _find_homely(self, cuisine: str, language: str) -> Mask:
        """Return the cuisine's dishes. A language's own also takes in its speakers' others."""
        book, chosen = self._reader.books[language], self._dishes.labelled(cuisine)
        if cuisine == book.cuisine:
            others = book.tables.words("dish_name", "home_cuisines")
            chosen[
                [r for r, recipe in self._dishes.recipes.items() if recipe.cuisine in others]
            ] = True
        return chosen
