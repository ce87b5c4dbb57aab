"""A dish as it is to be cooked: scaled, and with stand-ins for what is ruled out."""

from collections.abc import Collection, Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from engine.knowledge.dishes import Dish
from engine.knowledge.lexicon import Ingredient
from engine.knowledge.stand_ins import Portion
from engine.query import Amount, Query
from engine.ranking.cooking.results import Change
from engine.ranking.swaps import StandIn, Swapper
from engine.ranking.uses import DishName
from engine.resources import Resources

MOST_SERVINGS = 100
STAND_INS_TRIED = 10


class Item(Struct, frozen=True):
    """A line of a recipe."""

    portion: Portion  # not yet rounded
    replaces: Ingredient | None = None  # the recipe's own food, where this one stands in for it
    is_ruled_out: bool = False  # it breaks a restriction, and nothing can stand in


class Serving(Struct, frozen=True):
    """A dish's lines. They have amounts only if it has a recipe."""

    dish: Dish
    serves: int | None
    items: tuple[Item, ...]


def scaled_serving(dish: Dish, serves: int | None = None) -> Serving:
    """Scale the dish's recipe, if it has one, to so many servings."""
    if not (recipe := dish.recipe):
        foods = dict.fromkeys((*dish.defining, *dish.ingredients))
        return Serving(dish, None, tuple(Item(Portion(food)) for food in foods))
    serves = min(max(serves or recipe.serves, 1), MOST_SERVINGS)
    factor = serves / recipe.serves
    return Serving(dish, serves, tuple(Item(_times(part, factor)) for part in recipe.portions))


class Adapter:
    """Finds the stand-ins that make a dish suit the restrictions."""

    def __init__(self, resources: Resources, swapper: Swapper) -> None:
        self._diets = resources.diets
        self._equivalents = resources.written.equivalents
        self._swapper = swapper

    def adapted(
        self,
        serving: Serving,
        query: Query,
        had: Collection[Ingredient],
        kept: Collection[Ingredient],
    ) -> Serving:
        """Replace each food that is ruled out and not `kept`, with one at hand if that will do."""
        foods = [item.portion.food for item in serving.items]
        barred = {conflict.food for conflict in self._diets.conflicts(foods, query)}.difference(
            kept
        )
        items: list[Item] = []
        for at, item in enumerate(serving.items):
            food = item.portion.food
            rest = [other.portion.food for other in (*items, *serving.items[at + 1 :])]
            # Under kosher, a stand-in for the meat has mended the dairy too.
            if food in barred and not self._suits([food], rest, query):
                found = self._stand_ins(item.portion, serving.dish, query, had)
                fitting = (ps for ps in found if self._suits([p.food for p in ps], rest, query))
                stand_ins = [Item(portion, food) for portion in next(fitting, ())]
                items += stand_ins or [replace(item, is_ruled_out=True)]
            else:
                items.append(item)
        return replace(serving, items=tuple(items))

    def changed(self, serving: Serving, changes: Iterable[Change], query: Query) -> Serving:
        chosen = {change.replaced: change.stand_in for change in changes}

        def line(item: Item) -> Item:
            food = item.portion.food
            if food not in chosen or item.replaces or item.is_ruled_out:
                return item
            found = self._stand_ins(item.portion, serving.dish, query, ())
            same = (ps[0] for ps in found if [p.food for p in ps] == [chosen[food]])
            return next((Item(portion, food) for portion in same if portion.amount), item)

        return replace(serving, items=tuple(map(line, serving.items)))

    def mend(self, dish: Dish, query: Query, had: Collection[Ingredient]) -> Change | None:
        """Find the one plain change that makes a dish suit, and leaves it the same dish."""
        items = self.adapted(scaled_serving(dish), query, had, ()).items
        changed = [item for item in items if item.replaces or item.is_ruled_out]
        if len(changed) != 1 or not (food := changed[0].replaces):
            return None
        stand_in = changed[0].portion.food
        is_named = food in dish.defining or food.name.casefold() in dish.title.casefold()
        eaten = [*(item.portion.food for item in items), *dish.mentioned]
        if is_named or self._diets.conflicts(eaten, query):
            return None
        is_plain = stand_in in self._equivalents.stand_ins(food, "frying")
        return Change(stand_in, food) if is_plain else None

    def _suits(self, foods: list[Ingredient], rest: list[Ingredient], query: Query) -> bool:
        return all(c.food not in foods for c in self._diets.conflicts([*foods, *rest], query))

    def _stand_ins(
        self, portion: Portion, dish: Dish, query: Query, had: Collection[Ingredient]
    ) -> Iterator[list[Portion]]:
        """Yield those that work in this dish, with plain ones that the cook has first."""
        food, unit = portion.food, portion.amount and portion.amount.unit
        asked = replace(query.restrictions, ingredients=(food,), amount=portion.measure)
        name = DishName(dish.title, dish.kind, dish.course)
        found = self._swapper.swap(asked, self._diets.allowance(asked), STAND_INS_TRIED, name)
        plain = self._equivalents.stand_ins(food)
        handy = {*had, *self._equivalents.staples}.intersection(plain)
        for entry in sorted(found.entries, key=lambda entry: entry.ingredient not in handy):
            if entry.replaces.state in (None, portion.state, unit):
                yield _in_place_of(portion, entry)


def _in_place_of(portion: Portion, entry: StandIn) -> list[Portion]:
    """Give the stand-in's parts their amounts, where those follow from the recipe's."""
    main = entry.portions[0]
    if portion.amount and main.amount and entry.replaces.amount == portion.amount:
        return list(entry.portions)
    if entry.is_one_for_one or (len(entry.portions) == 1 and not main.amount):
        return [main._replace(amount=portion.amount)]
    return [part._replace(amount=None) for part in entry.portions]


def _times(portion: Portion, factor: float) -> Portion:
    amount = portion.amount
    return portion._replace(amount=amount and Amount(amount.value * factor, amount.unit))
