"""A named dish with a food of the asker's choosing: "chicken stroganoff"."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.knowledge.catalogue import ENGLISH
from engine.knowledge.dishes import Dish, Provenance
from engine.knowledge.lexicon import Ingredient
from engine.ranking.cooking.results import Change, Version
from engine.resources import Resources

# A main food gives way only to another of its set of roles.
MEATS = frozenset({"protein", "seafood"})
ALIKE_ROLES = (MEATS, frozenset({"fruit"}), frozenset({"nut"}))
NEVER_VARIED = frozenset({"tartare", "ceviche", "sushi", "pickle"})  # they are not cooked through


def version_with(resources: Resources, dish: Dish, foods: Sequence[Ingredient]) -> Version:
    """Find the version of a dish that holds the foods, or else change its main food for one."""
    change = None
    # One who asks for hummus is not asking for it to be made of hummus.
    foods = [food for food in foods if food not in dish.mentioned]
    for food in [food for food in foods if not has_food(dish, food)][:1]:
        if other := _sibling(resources, dish, food):
            dish = other
        elif varied := _with_main_food(dish, food):
            dish, change = varied
    return Version(dish, change, tuple(food for food in foods if not has_food(dish, food)))


def has_food(dish: Dish, food: Ingredient) -> bool:
    """Say whether the dish holds the food, or a wider or narrower kind of it."""
    return any(_is_akin(food, other) for other in dish.ingredients)


def _sibling(resources: Resources, dish: Dish, food: Ingredient) -> Dish | None:
    """Find a dish of the same kind that is named for the food and for a word of this one."""
    found = (resources.dishes.find(key) for key in _named_alike(resources, dish, food))
    fitting = [d for d in found if d and d.kind == dish.kind and has_food(d, food)]
    return max(fitting, key=lambda other: bool(other.recipe), default=None)


def _with_main_food(dish: Dish, food: Ingredient) -> tuple[Dish, Change] | None:
    """Put the food in the place of the dish's main one, if they are alike enough."""
    roles = next((roles for roles in ALIKE_ROLES if _is_main(food, roles)), frozenset())
    mains = (other for other in dish.defining if _is_main(other, roles))
    main = next((other for other in mains if _is_cured(other) == _is_cured(food)), None)
    if not main or dish.kind in NEVER_VARIED or dish.provenance is not Provenance.REPERTOIRE:
        return None

    def swapped(foods: tuple[Ingredient, ...]) -> tuple[Ingredient, ...]:
        return tuple(food if other is main else other for other in foods)

    if recipe := dish.recipe:
        portions = tuple(p._replace(food=food) if p.food is main else p for p in recipe.portions)
        recipe = replace(recipe, portions=portions, defining=swapped(recipe.defining))
    varied = replace(
        dish,
        ingredients=swapped(dish.ingredients),
        defining=swapped(dish.defining),
        mentioned=tuple(other for other in dish.mentioned if not _is_akin(other, main)),
        recipe=recipe,
    )
    return varied, Change(food, main)


def _named_alike(resources: Resources, dish: Dish, food: Ingredient) -> Iterator[int]:
    reader = resources.written.reader
    english = [reader.books[ENGLISH]]
    words = dish.title.split()
    for name in dict.fromkeys((food.name, food.base.name)):
        for rest in (dish.title, " ".join(words[1:]), " ".join(words[:-1]), words[-1], words[0]):
            if rest and (key := reader.dishes.whole_name(f"{name} {rest}", english)):
                yield key


def _is_main(food: Ingredient, roles: frozenset[str]) -> bool:
    while food.is_group and food.kinds:
        food = food.kinds[0]
    return food.role in roles and "egg" not in (food.contains or ())


def _is_cured(food: Ingredient) -> bool:
    return any(family.name == "cured meat" for family in food.ancestors())


def _is_akin(one: Ingredient, other: Ingredient) -> bool:
    return one.base is other.base or one in other.ancestors() or other in one.ancestors()
