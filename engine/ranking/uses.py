"""What a food does in a dish, which decides what can stand in for it there."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from engine.knowledge.lexicon import Ingredient
from engine.knowledge.stand_ins import Portion, Replacement, StandIns
from engine.knowledge.tables import cells
from engine.query import Course, Eater, Query

RAW = "raw"
BAKED = frozenset({
    "cake", "cheesecake", "muffins", "brownies", "cookies", "pie", "tart", "crumble", "pastry",
    "sweet bread", "scones", "doughnuts", "pancakes", "waffles", "savoury pie", "savoury pastry",
    "quiche", "bread", "flatbread", "pizza", "dumplings", "soufflé",
})  # fmt: skip
# Kinds of dish, and words of titles, that are not cooked once they are put together.
UNCOOKED = (
    "tartare", "ceviche", "sushi", "sashimi", "carpaccio", "gravlax", "mayonnaise", "aioli",
    "dressing", "tiramisu", "mousse", "cookie dough", "smoothie", "milkshake", "cocktail",
)  # fmt: skip
# A food needs cooking if the nearest of its families that is named here says so.
NEEDS_COOKING = dict.fromkeys(
    (
        "meat", "seafood", "egg", "legume", "flours and meals", "starch", "tuber", "mushroom",
        "sprouts", "bacon", "pancetta", "guanciale", "salt pork", "turkey bacon", "ham hock",
        "sausage", "smoked haddock", "kipper", "elderberry", "plantain", "fiddlehead", "nettle",
        "bamboo shoot", "taro leaf", "cassava leaf", "eggplant", "tempeh",
    ),
    True,
) | dict.fromkeys(
    ("cured meat", "roast beef", "smoked fish", "roe", "imitation crab", "anchovy", "tofu"), False
)  # fmt: skip
READY_STATES = frozenset({"cooked", "mashed"})
COOKING_TIPS = frozenset({"cook_through", "cook_out", "boil_dried", "slurry"})
SOLD_FOR_RAW = "sold_for_raw"
AT_RISK = frozenset({Eater.BABY, Eater.CHILD, Eater.PREGNANT})


class DishName(NamedTuple):
    """As much as is known of a dish: its English title, or only its kind."""

    title: str
    kind: str | None = None
    course: Course | None = None

    def is_called(self, name: str) -> bool:
        """Whether the title ends in these words, before any "with": mousse cake is no mousse."""
        head = self.title.casefold().partition(" with ")[0]
        return bool(re.search(rf"\b{re.escape(name)}s?$", head))


class Use(NamedTuple):
    purpose: str | None = None
    replacements: tuple[Replacement, ...] = ()  # written for this dish; if any, no others will do
    is_raw: bool = False
    allows_raw_fish: bool = True

    def accepts(self, portions: Iterable[Portion], tip: str | None) -> bool:
        """Whether a stand-in is safe for this use."""
        if tip == SOLD_FOR_RAW:
            return self.allows_raw_fish
        return not (self.is_raw and (tip in COOKING_TIPS or any(map(_needs_cooking, portions))))


def use_in(dish: DishName, food: Ingredient, query: Query, table: StandIns) -> Use:
    """Find what the food does in the dish. A purpose that the cook states comes first."""
    if query.purpose == RAW and not (dish.title or dish.kind):
        dish = DishName("", "ceviche" if _needs_cooking(Portion(food)) else "dressing")
    is_raw = any(dish.kind == name or dish.is_called(name) for name in UNCOOKED)
    use = Use(query.purpose, is_raw=is_raw, allows_raw_fish=not query.eaters & AT_RISK)
    if query.purpose not in (None, RAW) or not (dish.title or dish.kind):
        return use
    # A yolk is a kind of egg, but what replaces an egg does not replace a yolk.
    foods = [food, *(f for f in food.ancestors() if f.is_group or food.name not in table.dish_rows)]
    rows = [row for each in foods for row in table.dish_rows.get(each.name, ())]
    by_title = [r for r in rows if any(map(dish.is_called, cells(r["dishes"])))]
    if rows := by_title or [row for row in rows if dish.kind in cells(row["dishes"])]:
        purpose = rows[0]["purposes"] or query.purpose
        return use._replace(purpose=purpose, replacements=table.parse(rows, food))
    return use._replace(purpose=query.purpose or _usual_purpose(dish, food))


def _usual_purpose(dish: DishName, food: Ingredient) -> str | None:
    if dish.kind in BAKED:
        return "baking"
    if dish.course is Course.DRINK:
        return RAW
    is_fried_in = food.role == "fat" and dish.course is Course.SAVOURY and dish.kind != "sauce"
    return "frying" if is_fried_in else None


def _needs_cooking(portion: Portion) -> bool:
    names = (food.name for food in (portion.food, *portion.food.ancestors()))
    is_raw = portion.state not in READY_STATES
    return is_raw and next((NEEDS_COOKING[name] for name in names if name in NEEDS_COOKING), False)
