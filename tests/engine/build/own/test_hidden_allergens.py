"""Own recipes and ingredients from which an allergen could go missing."""

import gzip
import json

import pytest

from bot.own_data.folder import DataFolder
from bot.own_data.last_good import LastGood
from bot.own_data.rebuild import rebuild
from engine import DataError, Query
from engine.build.own.ingredients import OwnIngredients
from engine.build.recipes.reading import RecipeReader
from tests.own_files import LINK, recipes_of, zipped

OATS = {"food": {"name": "oats"}}
PEANUTS = {"steps": [{"ingredients": [{"food": {"name": "peanuts"}}]}]}
HIDING = {
    "slash.cook": "Spread @peanut/almond butter{} on @rice cakes{}.",
    "mealie.json": {
        "name": "A",
        "recipeIngredient": [OATS, {"food": {"name": "butter"}, "note": "or peanut oil"}],
    },
    "typed.json": {
        "name": "A",
        "recipeIngredient": [
            OATS,
            {"food": {"name": "butter"}, "originalText": "butter or peanut oil"},
        ],
    },
    "tandoor.json": {
        "name": "A",
        "steps": [
            {"ingredients": [OATS]},
            {"ingredients": [], "step_recipe": 7, "step_recipe_data": PEANUTS},
        ],
    },
    "unlisted.json": {
        "name": "A",
        "steps": [{"ingredients": [OATS]}, {"ingredients": [], "step_recipe": 7}],
    },
}


@pytest.mark.parametrize("name", HIDING)
def test_a_recipe_that_may_hold_peanuts_is_never_clear_of_them(engine, tmp_path, name):
    content = HIDING[name]
    [recipe] = recipes_of(
        tmp_path, name, content if isinstance(content, str) else json.dumps(content)
    )
    read = RecipeReader(engine.reader, engine.cuisines).read(recipe)
    foods = [*read.foods, *read.also_mentioned]
    assert (
        engine.diets.conflicts(foods, Query(diets=frozenset({"peanut-free"}))) or not read.is_clear
    )


@pytest.mark.parametrize("source", [f"source:\n  name: Us\n  url: {LINK}", f"source.url: {LINK}"])
def test_a_braced_name_runs_to_its_brace(tmp_path, source):
    text = f"---\n{source}\n---\nShake @St. Germain{{20%ml}} in a #tin for ~{{10%s}}.\n\nAdd @🧂."
    [recipe] = recipes_of(tmp_path, "a.cook", text)
    assert (recipe.lines, recipe.url) == (["St. Germain", "🧂"], LINK)
    assert recipe.steps == ("Shake St. Germain (20 ml) in a tin for 10 s.", "Add 🧂.")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "# Soup\n## Ingredients\n- 1 leek\n## Method\n1. Chop.\n2. Boil.\n"),
        ("a.csv", 'title,ingredients,directions\nSoup,"leek, potato","Chop.\nBoil."\n'),
        ("a.json", '{"ingredients": ["leek"], "recipeInstructions": [{"text": "Chop."}, "Boil."]}'),
    ],
)
def test_a_recipe_keeps_its_steps(tmp_path, name, content):
    assert [recipe.steps for recipe in recipes_of(tmp_path, name, content)] == [("Chop.", "Boil.")]


def test_a_paprika_title_may_start_with_a_dot(tmp_path):
    recipe = gzip.compress(json.dumps({"name": "...and soup", "ingredients": "leek"}).encode())
    members = {"...and soup.paprikarecipe": recipe, "._litter.paprikarecipe": b"junk"}
    assert [r.title for r in recipes_of(tmp_path, "a.paprikarecipes", zipped(members))] == [
        "...and soup"
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "ingredients\nleek\n".encode("utf-16") + b"x", "a.csv is damaged text"),
        ("a.md", '---\ntitle: "\\UFFFFFFFF"\n---\n', "a.md: its front matter has a bad escape"),
    ],
)
def test_a_damaged_file_is_named_with_its_cause(tmp_path, name, content, cause):
    with pytest.raises(DataError, match=cause):
        recipes_of(tmp_path, name, content)


@pytest.mark.parametrize("has_model", [True, False])
def test_tags_outlive_a_damaged_record_beside_a_bad_row(tmp_path, has_model):
    folder, table = DataFolder(tmp_path), tmp_path / "ingredients.csv"
    table.write_text("name,contains\nhouse dukkah,nut\nzucchini,sesame\n")
    rebuild(folder, LastGood.of(folder))
    folder.record.write_text("{")
    table.write_text(table.read_text() + "house brine,fihs\n")
    if not has_model:
        folder.model.unlink()
    tags = {row["name"]: row["contains"] for row in LastGood.of(folder).catalogue.ingredients}
    assert (tags["house dukkah"], tags["zucchini"], tags["house brine"]) == (
        ["nut"],
        ["sesame"],
        None,
    )


def test_a_renamed_ingredient_keeps_its_id(tmp_path):
    table = tmp_path / "ingredients.csv"
    table.write_text("name,other names\nour dukkah,House dukkah\n")
    [addition] = OwnIngredients({"house dukkah": 9000}).read(table)
    assert addition["row"]["id"] == 9000
