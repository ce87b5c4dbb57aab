"""The dish that sides are to go beside, however much or little is known of it."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from engine.knowledge.dishes import Dish
from engine.knowledge.lexicon import Ingredient
from engine.knowledge.tastes import Tastes
from engine.query import Course

LONGEST_NAME = 4  # words
SAUCY_KINDS = frozenset({
    "soup", "stew", "curry", "braise", "chili", "dal", "beans", "stir-fry", "meatballs", "pasta",
    "casserole",
})  # fmt: skip
RICH_KINDS = frozenset({
    "fried dish", "gratin", "savoury pie", "quiche", "burger", "pizza", "sausages", "fritters",
    "savoury pastry", "risotto", "casserole", "pâté", "cutlets",
})  # fmt: skip
SOFT_KINDS = SAUCY_KINDS | {
    "risotto", "mash", "omelette", "egg dish", "gratin", "dumplings", "porridge", "pâté", "dip",
    "cake", "custard", "mousse", "pudding", "ice cream", "cheesecake", "burger",
}  # fmt: skip
# These bring their own starch, so a second one needs a custom of the dish itself.
STARCHY_KINDS = frozenset({
    "pasta", "noodles", "risotto", "fried rice", "rice dish", "rice bowl", "pizza", "sushi",
    "dumplings", "mash", "hash", "porridge", "savoury pancakes",
})  # fmt: skip
STARCHES = frozenset({"potato", "sweet potato", "rice", "pasta", "noodle", "couscous", "buckwheat"})
MAIN_ROLES = ("protein", "seafood", "legume", "vegetable", "cheese", "fruit")  # in this order
MILD_HEAT = frozenset({"black pepper", "white pepper", "ginger", "mustard", "garlic"})


class Plate(NamedTuple):
    title: str  # in English: the dish's own, or made of its food and kind
    kind: str | None
    cuisine: str | None
    course: Course
    defining: tuple[Ingredient, ...]
    foods: tuple[Ingredient, ...]
    is_named: bool = False  # it is a dish that we know, and not only foods

    @classmethod
    def of(cls, dish: Dish) -> "Plate":
        course, defining = dish.course or Course.SAVOURY, dish.defining or dish.ingredients
        return cls(dish.title, dish.kind, dish.cuisine, course, defining, dish.ingredients, True)

    @property
    def main_food(self) -> Ingredient | None:
        """The meat or fish if there is one, or else the food that is most like a main course."""
        by_role = {_role(food): food for food in reversed(self.defining)}
        return next((by_role[role] for role in MAIN_ROLES if role in by_role), None)

    @property
    def has_its_starch(self) -> bool:
        """Whether it comes with potatoes, rice or the like, as "salmon with rice" does."""
        is_joined = not self.is_named or bool(re.search(" (?:with|and) ", self.title))
        return is_joined and any(food.base.name in STARCHES for food in self.defining)

    def names(self, kinds: Collection[str]) -> Iterator[str]:
        """Yield the phrases of the title that may be the dish's name, the likeliest first.

        Those that end it lead. "Taco soup" ends in a kind of dish, so it is no taco.
        """
        head = re.split(r" (?:with|in|on) ", self.title.casefold(), maxsplit=1)[0].split()
        ends_in_kind = bool(head) and (head[-1] in kinds or f"{head[-1]}s" in kinds)
        spans = [
            (a, b) for b in range(len(head), 0, -1) for a in range(max(b - LONGEST_NAME, 0), b)
        ]
        spans.sort(key=lambda span: (span[1] < len(head), span[0] - span[1], span[0]))
        for start, end in spans:
            if end == len(head) or not ends_in_kind:
                yield " ".join(head[start:end])

    def traits(self, tastes: Tastes) -> frozenset[str]:
        """Return what a side can answer in the dish: that it is rich, hot, saucy or soft."""
        fat = [food for food in self.foods if "fat" in tastes.traits(food)]
        is_rich = self.kind in RICH_KINDS or any(
            food in self.defining or food.role in ("cheese", "dairy") for food in fat
        )
        hot = (food for food in self.foods if "heat" in tastes.traits(food))
        is_savoury = self.course is Course.SAVOURY
        held = {
            "rich": is_rich,
            "lean": is_savoury and not fat and _role(self.main_food) in ("protein", "seafood"),
            "hot": is_savoury and any(food.base.name not in MILD_HEAT for food in hot),
            "saucy": self.kind in SAUCY_KINDS,
            "soft": self.kind in SOFT_KINDS,
            "sweet": self.course is Course.SWEET,
            "savoury": is_savoury,
        }
        return frozenset(trait for trait, holds in held.items() if holds)


def _role(food: Ingredient | None) -> str:
    """A group such as "fish" has the role of its first member."""
    return next((kind.role for kind in food.with_kinds() if not kind.is_group), "") if food else ""
