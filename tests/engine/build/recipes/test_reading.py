import pytest

from engine.build.files.cells import split_at_commas
from engine.build.recipes.reading import RecipeReader
from engine.build.recipes.recipe import Recipe


@pytest.fixture
def foods(engine):
    reader = RecipeReader(engine.reader, engine.cuisines)

    def foods(*lines):
        read = reader.read(Recipe(lines, language=""))
        return [food.name for food in read.foods], reader.coverage.missed

    return foods


@pytest.mark.parametrize(
    "line",
    [
        *("For the cake:", "For the 2 pie crusts:", "For the peanut sauce", "Pour la pâte"),
        *("[Sauce]", "## Caramel", "**Pastry**", "--- Dough ---", "<b>Cake</b>", "CHOCOLATE ICING"),
        *("1 9-inch cake pan", "candy thermometer", "Special equipment: an ice cream maker"),
        "12 bamboo skewers, soaked in water",
    ],
)
def test_headings_and_equipment_are_no_foods(foods, line):
    assert foods(line, "2 leeks, sliced", "1 tin of figs") == (["leek", "fig"], 0)


@pytest.mark.parametrize(
    ("line", "food"),
    [
        ("For the cake: 2 eggs", "egg"),
        ("butter for the pan", "butter"),
        ("8 shrimp on skewers", "shrimp"),
        ("2 chicken skewers", "chicken"),
        ("EGGS", "egg"),
        ("oignons &#233;minc&#233;s", "onion"),
        ("1 jalape\\u00f1o", "jalapeño"),
    ],
)
def test_a_food_is_not_lost_with_them(foods, line, food):
    assert foods(line) == ([food], 0)


def test_a_recipe_is_read_in_the_language_that_fits_it(foods):
    assert foods("200 g di farina", "2 uova", "un pizzico di sale")[0] == ["flour", "egg", "salt"]
    assert foods("1 cup farina", "2 cups of milk")[0] == ["semolina", "milk"]


def test_commas_part_lines_but_not_remarks():
    text = "⅓ cup butter, softened, 2 (1, or 2 oz) eggs, 1,5 l milk"
    assert split_at_commas(text) == ["⅓ cup butter, softened", "2 (1, or 2 oz) eggs", "1,5 l milk"]
