"""How long `Engine.cook` takes, beside a pairing list of the same run."""

import random
import time
from collections.abc import Callable, Sequence
from statistics import median

import numpy as np
from msgspec.structs import replace

import data
from engine import Engine, Ingredient, Query
from engine.build.draft import Draft
from engine.build.recipes.dishes import DishWriter
from engine.knowledge.dishes import Provenance
from engine.model import Model

TRIALS = 200
OWN_RECIPES = 100_000
COMMON = 400  # the foods that kitchens are drawn from
VEGETARIAN = frozenset({"vegetarian"})


def with_own_recipes(engine: Engine, chance: random.Random) -> Engine:
    """Shipped dishes over again, each with a new title and two more foods."""
    dishes, foods = engine.dishes, common_foods(engine)
    writer = DishWriter(engine.pairings.contexts.cuisines, engine.pairings.contexts.kinds)
    shipped = [dishes[row] for row in range(len(dishes))]
    for dish in shipped:
        writer.add(dish)
    for number in range(OWN_RECIPES):
        dish = shipped[number % len(shipped)]
        more = (*dish.ingredients, *chance.sample(foods, 2))
        title = f"{dish.title} {number}"
        writer.add(replace(dish, title=title, ingredients=more, provenance=Provenance.OWN))
    draft = Draft(dict(Model.load(data.MODEL).arrays))
    draft.put_table("dishes", writer.arrays())
    return Engine(draft)


def common_foods(engine: Engine) -> list[Ingredient]:
    ranked = np.argsort(-engine.corpus.recipes * engine.lexicon.advisable)
    return [engine.lexicon.ingredients[index] for index in ranked[:COMMON]]


def timed(
    ask: Callable[[tuple[Ingredient, ...]], object], lists: Sequence[list[Ingredient]]
) -> float:
    """The median in ms of processor time. No list is asked about twice."""
    times = []
    for foods in lists:
        started = time.process_time()
        ask(tuple(foods))
        times.append(time.process_time() - started)
    return median(times) * 1000


def report(engine: Engine, chance: random.Random) -> None:
    foods = common_foods(engine)
    engine.prepared()
    print(f"{len(engine.dishes):,} dishes")
    cases: dict[str, tuple[int, Callable[[tuple[Ingredient, ...]], object]]] = {
        "pairing list, 3 foods": (3, lambda had: engine.pairings.pair(Query(had))),
        "cook, 3 foods": (3, lambda had: engine.cooking.cook(Query(had))),
        "cook, pantry of 200": (200, lambda had: engine.cooking.cook(Query(), had)),
        "cook, 1 food and the pantry": (
            201,
            lambda had: engine.cooking.cook(Query(had[:1]), had[1:]),
        ),
        "cook, vegetarian pantry": (
            200,
            lambda had: engine.cooking.cook(Query(diets=VEGETARIAN), had),
        ),
    }
    times = {
        label: timed(ask, [chance.sample(foods, size) for _ in range(TRIALS)])
        for label, (size, ask) in cases.items()
    }
    baseline = next(iter(times.values()))
    for label, taken in times.items():
        print(f"  {label}: {taken:.2f} ms ({taken / baseline:.1f}x)")


def main() -> None:
    engine, chance = Engine.load(), random.Random(0)
    report(engine, chance)
    report(with_own_recipes(engine, chance), chance)


if __name__ == "__main__":
    main()
