import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.build.recipes import titles
from engine.build.recipes.titles import ManyTitles, TitlesByParts

FOODS = st.sampled_from(["leek", "sweet potatoes", "olive oil", "black beans", "goat's cheese"])
KINDS = st.sampled_from(["soup", "salad", "ice cream", "stir-fry", "pie"])
SHAPES = st.sampled_from(["{0} {2}", "Thai {0} and {1} {2}", "Easy {2} with {0}", "{0}, {1} {2}"])


@pytest.fixture(scope="module")
def english(engine):
    return TitlesByParts(engine.reader, engine.catalogue.dish_kinds, "en")


@settings(max_examples=60)
@given(SHAPES, FOODS, FOODS, KINDS)
def test_a_title_reads_by_parts_as_it_does_whole(engine, english, shape, first, second, kind):
    text = shape.format(first, second, kind)
    assert english.read(text) == engine.reader.read_title(text)


@pytest.mark.parametrize(
    ("text", "language", "foods", "kind"),
    [
        ("Sweet potato taco soup", "en", ["sweet potato"], "soup"),
        ("Lamb stew with bean salad", "en", ["lamb", "bean"], "stew"),
        ("Sopa de ajo con arroz", "es", ["garlic", "rice"], "soup"),
    ],
)
def test_titles_past_the_first_are_still_read(engine, monkeypatch, text, language, foods, kind):
    monkeypatch.setattr(titles, "MAX_READ_WHOLE", 0)
    title = ManyTitles(engine.reader, engine.catalogue.dish_kinds).read(text, language)
    assert ([food.name for food in title.foods], title.dish_kind) == (foods, kind)
