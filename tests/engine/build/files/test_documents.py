"""Markdown, plain text, saved pages and Cooklang."""

import json

import pytest

from engine.errors import DataError
from tests.own_files import BOTH, LINK, SOUP, recipes_of, titled

# Each is filled in with a title and two lines, once for each recipe.
WRITTEN = {
    "usual.md": "# {}\n\nWarm and quick.\n\n## Ingredients\n\n- {}\n- {}\n\n"
    "## Method\n\n1. Add ham.\n\n",
    "parts.md": "## {}\n### Why I love it\nEasy.\n### 🛒 Ingredients (serves 4)\n#### Stock\n* {}\n"
    "#### For the cake\n* {}\n### Serving\n* ham\n",
    "two-lists.md": "# {}\n## Ingredients for the base\n- {}\n## Method\nStir.\n"
    "## Ingredients for the top\n- {}\n",
    "flat.md": "## {}\n## Ingredients\n- [ ] {}\n- [x] [{}](https://shop.example)\n"
    "## Steps\n- Add ham\n",
    "bold.md": "### {}\n**Serves:** 4\n\n**Ingredients:**\n- *{}*\n- [[{}]]\n\n"
    "**Directions:**\n- Add ham\n",
    "no-method.md": "# {}\n## Ingredients\nWe like these\n- {}\n- {}\n\n"
    "Then the ham\n\n1. Add ham\n",
    "pasted.md": "#\xa0{}\n##\xa0Ingredients\n-\xa0{}\n-\xa0{}\n",
    "numbered.md": "{}\n===\nZutaten\n---\n1. {}\n2. {}\n\nZubereitung\n---\n1. Schinken\n\n",
    "table.md": "# {}\n## Ingredients\n| Food |\n|---|\n| {} |\n| {} |\n\n",
    "inline.md": "# {}\nIngredients: {}; {}\n\nFry the ham in butter.\n\n",
    "plain.txt": "{}\nServes 4\n\nINGREDIENTS\n{}\n{}\n\nMETHOD\nFry the ham\n\n",
    "packed.txt": "{}\nIngredients:\n    {}\n    {}\nFry the ham in butter.\n\n",
    "lists.txt": "{}\n\nIngredients\n• {}\n• {}\n\n",
    "bare.txt": "Title: {}\r\nИнгредиенты:\r\n{}\r\n{}\r\n\r\n",
    "steps.txt": "{}\n\nIngredients\n\n{}\n\n{}\n\n1) Fry the ham\n2) Serve\n\n",
    "headings.html": "<nav><ul><li>Ham</ul></nav><h2>{}</h2><h3>Ingredients</h3><ul><li>{}"
    "<li><p><a href=x>{}</a></ul><h3>Method</h3><ol><li>Add ham</ol>",
    "breaks.html": "<h2>{}</h2><p><b>Ingredients:</b><br>{}<br>{}</p><p>Fry the ham in butter.</p>",
    "microdata.html": '<div itemscope itemtype="http://schema.org/Recipe">'
    '<p itemprop=author itemscope>'
    "<b itemprop=name>A cook</b></p><h1 itemprop=name>{}</h1><li itemprop=recipeIngredient>\n{}"
    '</li><meta itemprop="recipeIngredient" content="{}"></div>',
    "old-microdata.html": '<div itemscope itemtype="https://schema.org/Recipe"><meta itemprop=name '
    'content="{}"><ul itemprop=ingredients><li>{}<li>{}</ul></div>',
    "rdfa.html": '<div typeof="schema:Recipe"><i property="schema:name">{}</i>'
    '<i property="schema:recipeIngredient">{}</i>'
    '<i property="schema:recipeIngredient">{}</i></div>',
    "hrecipe.html": "<div class=hrecipe><h2 class=fn>{}</h2><p class=ingredient>{}"
    "<p class=ingredient>{}</div>",
    "app.html": "<div class=recipe-details><h2 itemprop=name>{}</h2>"
    "<div itemprop=recipeIngredients><p>{}</p><p>{}</p></div></div>",
}  # fmt: skip


@pytest.mark.parametrize("name", WRITTEN)
@pytest.mark.parametrize("count", [1, 2])
def test_recipes_as_people_write_them(tmp_path, name, count):
    text = "".join(WRITTEN[name].format(title, *lines) for title, lines in BOTH[:count])
    assert titled(recipes_of(tmp_path, name, text)) == BOTH[:count]


def test_a_book_with_a_title_and_chapters(tmp_path):
    recipes = (f"### {t}\n#### Ingredients\n- {a}\n- {b}\n" for t, (a, b) in BOTH)
    text = "# Our book\n## Winter\n" + "## Summer\n".join(recipes)
    assert titled(recipes_of(tmp_path, "book.md", text)) == BOTH


@pytest.mark.parametrize(
    "rest",
    ["---\n## Ingredients\n- {}\n- {}\n", "ingredients:\n  - {}\n  - {}\n---\nStir.\n"],
)
def test_front_matter(tmp_path, rest):
    text = f"---\ntitle: Soup\nsource: {LINK}\ntags: [winter]\n" + rest.format(*SOUP)
    [recipe] = recipes_of(tmp_path, "a.md", text)
    assert (recipe.title, recipe.lines, recipe.url, recipe.labels) == (
        "Soup",
        SOUP,
        LINK,
        ["winter"],
    )


def test_a_document_with_no_list_of_ingredients_holds_no_recipe(tmp_path):
    for name in ("README.md", "notes.txt", "frame.html"):
        assert recipes_of(tmp_path, name, "# Notes\n\nBuy the ingredients, and ham.\n- ham\n") == []


def page(*scripts):
    blocks = "".join(f'<script type="application/ld+json">{text}</script>' for text in scripts)
    return f'<link rel=canonical href="{LINK}">{blocks}<h1>Soup</h1><h2>Ingredients we sell</h2>'


def test_a_page_gives_its_recipe_once_whatever_else_is_broken(tmp_path):
    recipe = json.dumps({"@type": "Recipe", "name": "Soup", "recipeIngredient": SOUP})
    [found] = recipes_of(tmp_path, "a.html", page("{broken", f"<!--{recipe}-->", recipe))
    assert (found.lines, found.url) == (SOUP, LINK)
    with pytest.raises(DataError, match=r"^a\.html, its JSON-LD, line 1: not valid JSON"):
        recipes_of(tmp_path, "a.html", page(recipe[:-9]))


def test_deep_nesting_costs_little(tmp_path):
    with pytest.raises(DataError, match=r"^a\.html: elements are nested over the limit of 1,000"):
        recipes_of(tmp_path, "a.html", "<div>" * 1001)
    for front in ("a: " + "[" * 600 + "]" * 600, "a: &a [fig]\nb: [*a, *a]"):
        text = f"---\ntitle: Ignored\n{front}\n---\n# Soup\n## Ingredients\n- fig"
        assert titled(recipes_of(tmp_path, "a.md", text)) == [("Soup", ["fig"])]


def test_cooklang(tmp_path):
    text = (
        f">> source: {LINK}\n= Dough @ham\n> Ask me@example.org about @ham.\n"
        "Put @salt, @ground black pepper{} and @leeks{2}(sliced) in a #big pot{}. -- or @ham\n"
        "[- no @ham\nhere -] Add @?thyme. Boil ~{5%minutes}, with @&leeks{} and @&(~1)dough{}.\n"
        "Top with @./sauces/Pesto{50%g}, @white wine|wine{1/2%cup} and @crème fraîche{}.\n"
    )
    [recipe] = recipes_of(tmp_path, "Soup.cook", text)
    assert (recipe.title, recipe.url) == ("Soup", LINK)
    assert "|".join(recipe.lines) == (
        "salt|ground black pepper|leeks|thyme|Pesto|white wine|crème fraîche"
    )
    [recipe] = recipes_of(tmp_path, "a.cook", "---\ntitle: Tea\n---\n@tea")
    assert (recipe.lines, recipe.title, recipe.url) == (
        ["tea"],
        "Tea",
        "",
    )
