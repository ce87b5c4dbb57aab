"""The steps from collected recipes to all the tables of a model."""

import numpy as np

from engine.build.counts.counting import Recipes, with_families
from engine.build.counts.courses import learn_courses
from engine.build.counts.totals import add_counts, start_counts
from engine.build.draft import Draft
from engine.build.ratings.rating import add_ratings
from engine.build.recipes.collecting import RecipesAndDishes
from engine.build.settings import Settings
from engine.knowledge.catalogue import Catalogue
from engine.knowledge.diets import Allowance
from engine.knowledge.dishes import DishArrays, Dishes
from engine.knowledge.lexicon import Lexicon
from engine.query import Query
from engine.ranking import ready
from engine.ranking.pairing import Pairer
from engine.ranking.picking import Page


def compute(
    draft: Draft, catalogue: Catalogue, collection: RecipesAndDishes, settings: Settings
) -> None:
    """Into a draft that has its flavours."""
    lexicon = Lexicon(catalogue.ingredients)
    draft.arrays["odds"] = odds = learn_courses(collection.table, with_families(lexicon))
    recipes = Recipes.settled(collection.table, lexicon, catalogue.dish_kinds, odds)
    start_counts(draft, catalogue)
    add_counts(draft, recipes, lexicon)
    add_ratings(draft, recipes, lexicon, settings)
    draft.put_table("dishes", collection.dish_arrays(recipes))
    draft.put_json("house", [])
    _add_ready_lists(draft, lexicon, catalogue.dish_kinds)


def _add_ready_lists(draft: Draft, lexicon: Lexicon, dish_kinds: dict[str, str]) -> None:
    """The start of each food's usual list, as the engine itself gives it."""
    cells = np.zeros((len(lexicon), ready.DEPTH), ready.CELL)
    draft.arrays["ready"] = cells.copy()
    dishes = Dishes(draft.table("dishes", DishArrays), lexicon, **draft.json("labels"))
    pairer = Pairer(draft, lexicon, draft.corpus(len(lexicon)), dishes, dish_kinds)
    anything = Allowance(np.ones(len(lexicon), dtype=bool), is_restricted=False)
    for food in lexicon.ingredients:
        entries = pairer.pair(Query((food,)), anything, None, Page(0, ready.DEPTH)).entries
        cells[food.index, : len(entries)] = ready.as_cells(entries)
    draft.arrays["ready"] = cells
