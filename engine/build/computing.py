"""The steps from collected recipes to all the tables of a model."""

from engine.build.counts.counting import Recipes, with_families
from engine.build.counts.courses import learn_courses
from engine.build.counts.totals import add_counts, start_counts
from engine.build.draft import Draft
from engine.build.ratings.rating import add_ratings
from engine.build.recipes.collecting import RecipesAndDishes
from engine.build.settings import Settings
from engine.knowledge.catalogue import Catalogue
from engine.knowledge.lexicon import Lexicon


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
