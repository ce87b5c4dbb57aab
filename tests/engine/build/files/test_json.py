import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.errors import DataError
from tests.own_files import BOTH, LINK, SOUP, recipes_of, titled


def each(shape):
    return [shape(title, lines) for title, lines in BOTH]


def schema(title, lines, **more):
    return {"@type": "Recipe", "name": title, "recipeIngredient": lines} | more


PLAIN = each(lambda title, lines: {"name": title, "Ingredients": lines, "cuisine": None})
SHAPES = {
    "list": PLAIN,
    "wrapped": {"title": "Book", "recipes": PLAIN},
    "keyed by title": {title: {"ingredients": lines} for title, lines in BOTH},
    "graph": {
        "@graph": [
            {"@type": "WebPage", "name": "Page", "mainEntity": {"@id": "#r"}},
            {"@id": "#author", "name": "A cook"},
            {"@type": "Review", "itemReviewed": {"@type": "Recipe", "name": "Soup"}},
            {"@type": "ItemList", "itemListElement": [{"@type": "Recipe", "name": "Other"}]},
            *each(lambda title, lines: schema(title, lines, author={"name": "A"})),
        ]
    },
    "spelt out twice": each(lambda title, lines: schema(title, lines, **{"@id": title})) * 2,
    "empty older key": each(lambda title, lines: schema(title, lines, ingredients=[])),
    "expanded": each(
        lambda title, lines: {
            "@type": ["http://schema.org/Recipe"],
            "http://schema.org/name": [{"@value": title}],
            "schema:recipeIngredient": {"@list": [{"@value": line} for line in lines]},
        }
    ),
    "one text": each(lambda title, lines: schema(title, ["<br>".join(lines)])),
    "properties": each(
        lambda title, lines: schema(title, [{"value": "1", "name": line} for line in lines])
    ),
    "groups": each(
        lambda title, lines: schema(
            title, [{"name": "Pastry", "items": lines}, {"name": "Icing", "items": []}]
        )
    ),
    "named groups": each(lambda title, lines: schema(title, {"Dough": lines})),
    "numbered": each(
        lambda title, lines: (
            {"strMeal": title, "strIngredient3": None, "strIngredient4": ""}
            | {f"strIngredient{number}": line for number, line in enumerate(lines, 1)}
        )
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_recipes_are_found_in_any_shape(tmp_path, shape):
    assert titled(recipes_of(tmp_path, "a.json", json.dumps(SHAPES[shape]))) == BOTH


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.jsonl", "```json\n" + "\n\n".join(map(json.dumps, PLAIN)) + "\n```"),
        ("a.jsonl", "\n".join(json.dumps({"title": "A", "recipe": recipe}) for recipe in PLAIN)),
        ("a.jsonl", json.dumps(PLAIN, indent=2)),
        ("a.json", json.dumps(PLAIN, indent="\N{NO-BREAK SPACE}")),
        ("a.json", "\n".join(map(json.dumps, PLAIN))),
        ("a.json", "\ufeff" + json.dumps(PLAIN).replace("]", ",]")),
        ("a.json", json.dumps(PLAIN).replace("1 potato", "1\n    potato")),
        ("a.jsonld", f"<script>//<![CDATA[\n{json.dumps(PLAIN)};\n//]]></script>"),
    ],
)
def test_json_as_it_is_copied(tmp_path, name, text):
    assert titled(recipes_of(tmp_path, name, text)) == BOTH


def test_a_recipe_keeps_its_link_and_labels(tmp_path):
    more = {"recipeCuisine": ["French", "Welsh, Irish"], "keywords": "quick, winter"}
    page = schema("Tom&#39;s <b>soup</b>\x1b", SOUP, mainEntityOfPage={"@id": LINK}, **more)
    [recipe] = recipes_of(tmp_path, "a.json", json.dumps(page))
    assert (recipe.title, recipe.url) == ("Tom's soup", LINK)
    assert (recipe.cuisines, recipe.labels) == (["French", "Welsh", "Irish"], ["quick", "winter"])


def test_a_page_describes_its_recipe_twice_but_a_file_repeats_one_on_purpose(tmp_path):
    stub = schema("Soup", [], recipeInstructions="Stir.")
    page = [stub, schema("Soup", SOUP, author="A cook"), schema("Soup", SOUP)]
    assert titled(recipes_of(tmp_path, "a.jsonld", json.dumps(page))) == [("Soup", SOUP)]
    assert len(recipes_of(tmp_path, "a.json", json.dumps([schema("Soup", SOUP)] * 30))) == 30


def test_a_recipe_without_ingredients_is_shown_to_the_report(tmp_path):
    recipes = recipes_of(tmp_path, "a.json", json.dumps([*PLAIN, {"name": "Toast"}]))
    assert titled(recipes) == [*BOTH, ("Toast", [])]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", '[\n{"ingredients": ["leek"]},\n{oops}]', "a.json, line 3: not valid JSON"),
        ("a.json", "[" * 100_000, "a.json, line 1: lists are nested over the limit"),
        ("a.json", '{"ingredients":' + "[" * 600 + '"a"' + "]" * 600 + "}", "a.json.*limit of 50"),
        ("a.jsonl", '{"ingredients": []}\n{"ingredients": [\n', "a.jsonl, line 2: not valid JSON"),
        ("a.jsonl", '\n{"ingredients": [5]}\n', "a.jsonl, line 2, recipe 1: an ingredient must be"),
    ],
    ids=lambda value: value[:30],
)
def test_broken_json_is_named_with_its_line_and_cause(tmp_path, name, content, message):
    with pytest.raises(DataError, match=f"^{message}"):
        recipes_of(tmp_path, name, content)


KEYS = st.sampled_from(
    ["ingredients", "name", "steps", "food", "@type", "@id", "url", "cuisine", "tags", "items", "x"]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text("ab [\"'{,:]&;\\u\n\ud800", max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
)


@given(st.dictionaries(KEYS, VALUES))
@settings(derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck))
def test_any_json_gives_texts_or_a_message(tmp_path, document):
    with suppress(DataError):
        for recipe in recipes_of(tmp_path, "a.json", json.dumps(document)):
            assert all(isinstance(text, str) for text in (*recipe.lines, *recipe.labels))
            assert recipe.title.isprintable()
