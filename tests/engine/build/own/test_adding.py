"""An operator's recipes, added to the tiny model."""

import pytest
from msgspec.structs import replace

from engine import Course, Engine, Reason
from engine.build.own.adding import with_recipes
from engine.build.recipes.collecting import Collector
from engine.build.recipes.reading import RecipeReader
from engine.build.recipes.recipe import Recipe
from engine.knowledge.catalogue import read_catalogue
from engine.knowledge.dishes import Provenance
from engine.knowledge.lexicon import Lexicon
from engine.reader.reader import Reader
from tests.engine.queries import query_of
from tests.tiny import tiny_engine, without_written_partners

OWN = [
    *[Recipe(["cod", "fennel"], title="Cod and fennel soup")] * 4,
    Recipe(["lamb", "mint"]),
]


@pytest.fixture(scope="module")
def extended():
    tiny = tiny_engine()
    catalogue = read_catalogue()
    rows = catalogue.ingredients
    rows.append(
        rows[0] | {"id": 30_000, "name": "orchard gold", "family": "apple", "made_with": []}
    )
    lexicon = Lexicon(catalogue.ingredients)
    reader = Reader(catalogue, lexicon)
    collector = Collector(catalogue, reader, reader.read_title)
    recipe_reader = RecipeReader(reader, {})
    recipes = [replace(recipe_reader.read(recipe), cuisine="greek") for recipe in OWN]
    collector.add("own", recipes, Provenance.OWN)
    model = with_recipes(tiny.model, catalogue, lexicon, collector)
    return without_written_partners(Engine(model, catalogue))


def entries(engine, name, **context):
    listing = engine.pairings.pair(query_of(engine, name, **context))
    return {entry.ingredient.name: entry for entry in listing.entries}


def test_own_recipes_are_counted_ranked_and_cited(extended):
    found = entries(extended, "cod")
    assert list(found) == ["dill", "fennel"]
    assert (found["fennel"].together, found["fennel"].titles) == (4, 4)
    assert entries(extended, "lamb")["mint"].together == 31
    evidence = extended.pairings.why(query_of(extended, "cod"), found["fennel"].ingredient)
    [dish] = evidence.dishes
    assert (dish.title, dish.course, dish.kind) == ("Cod and fennel soup", Course.SAVOURY, "soup")
    assert evidence.cuisines == (("greek", 4),)


def test_other_foods_keep_their_lists(extended):
    for name in ("broccoli", "apple", "venison"):
        for context in ({}, {"course": Course.SAVOURY}):
            before, after = (entries(e, name, **context) for e in (tiny_engine(), extended))
            assert [(n, e.score) for n, e in before.items()] == [
                (n, e.score) for n, e in after.items()
            ]


def test_an_own_ingredient_borrows_from_its_family(extended):
    cinnamon = entries(extended, "orchard gold")["cinnamon"]
    assert (cinnamon.reason, cinnamon.via.name) == (Reason.REVERSE, "apple")
