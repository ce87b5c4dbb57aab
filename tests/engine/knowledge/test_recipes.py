"""The recipes that we write."""

import re

import pytest

import data
from engine import DataError
from engine.knowledge.dishes import dish_key
from engine.knowledge.recipes import parse_recipe, recipe_rows
from engine.knowledge.tables import read_rows
from engine.reader.text import phrase

MADE_ROLES = ("prepared",)
COOKING_WORDS = ("water", "ice", "browning", "toast", "curds", "caramel", "custard")
ROW = {
    "name": "Aioli", "course": "savoury", "cuisine": "", "kind": "sauce", "place": "sauce",
    "serves": "4", "minutes": "5", "group": "sides",
}  # fmt: skip


@pytest.fixture(scope="module")
def recipes(engine):
    return [parse_recipe(row, engine.lexicon) for row in recipe_rows()]


def test_an_amount_has_a_number_a_unit_and_a_state_or_none_of_them(engine):
    amounts = "*3 clove garlic|2 clove|0.5 tbsp lemon (juice)|salt"
    recipe = parse_recipe(ROW | {"amounts": amounts}, engine.lexicon)
    assert [(food.name, amount, state) for food, amount, state in recipe.portions] == [
        ("garlic", (3, "clove"), None),
        ("clove", (2, "piece"), None),
        ("lemon", (0.5, "tbsp"), "juice"),
        ("salt", None, None),
    ]
    assert [food.name for food in recipe.defining] == ["garlic"]


def test_an_unknown_food_is_refused(engine):
    with pytest.raises(DataError, match=r"Aioli.*2 g stardust"):
        parse_recipe(ROW | {"amounts": "2 g stardust"}, engine.lexicon)


def test_every_recipe_is_a_dish_of_the_shipped_model(engine, recipes):
    built = {recipe.title for recipe in engine.dishes.recipes.values()}
    assert [recipe.title for recipe in recipes if recipe.title not in built] == []


def test_every_recipe_has_a_name_and_steps_in_every_language(engine, recipes):
    for language, book in engine.reader.dishes.books.items():
        assert [r.title for r in recipes if dish_key(r.title) not in book.translated] == []
        assert [r.title for r in recipes if not 2 <= len(r.steps(language)) <= 6] == []


def test_every_language_gives_the_same_temperatures(engine, recipes):
    def degrees(recipe, language):
        return set(re.findall(r"(\d+)\s?°", " ".join(recipe.steps(language))))

    languages = engine.catalogue.languages
    assert [
        (r.title, c) for r in recipes for c in languages if degrees(r, c) != degrees(r, "en")
    ] == []


def test_a_step_names_no_food_that_the_amounts_lack(engine, recipes):
    """What is made along the way, such as a dough or a sauce, is no further food."""
    book = engine.reader.books["en"]
    parts = [engine.lexicon.by_name[name] for name in ("egg yolk", "chicken skin")]
    strays = []
    for recipe in recipes:
        held = {kin for food in recipe.foods for kin in (food, *food.ancestors(), *food.made_with)}
        held |= {part for part in parts if not held.isdisjoint(part.made_with or part.ancestors())}
        names = [recipe.title, recipe.kind, *(n for food in held for n in book.all_names(food))]
        own_words = set(book.stems(phrase(" ".join(names)).split()))
        words = phrase(" ".join(recipe.steps("en"))).split()
        for start, word in enumerate(words):
            pair = book.exact.get(" ".join(words[start : start + 2]))
            meaning = book.exact.get(word) or book.exact.get(word.removesuffix("s"))
            for found, said in ((pair, words[start : start + 2]), (meaning, [word])):
                food = found and not found.kind and found.ingredient
                is_made = food and (
                    food.is_group or food.role in MADE_ROLES or said[-1] in COOKING_WORDS
                )
                if (
                    food
                    and not is_made
                    and food not in held
                    and not own_words >= {*book.stems(said)}
                ):
                    strays.append((recipe.title, " ".join(said)))
    assert not strays, str(strays)


@pytest.mark.parametrize("path", sorted(data.LANGUAGES.glob("*/dishes/classics.tsv")), ids=str)
def test_dish_names_are_of_dishes_that_we_have(path, recipes):
    known = {row[0] for table in data.DISHES.glob("*.tsv") for row in read_rows(table)}
    known = {dish_key(title) for title in (*known, *(recipe.title for recipe in recipes))}
    rows = read_rows(path)[1:]
    assert [
        row for row in rows if len(row) != 4 or dish_key(row[0]) not in known or not row[1]
    ] == []
