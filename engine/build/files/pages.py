"""Recipes in a saved web page: from its JSON-LD, else its marked-up elements, else its headings."""

import html
import re
from collections.abc import Iterator
from itertools import accumulate

from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser, LexborNode

from engine.build.files.cells import split_cell, split_labels
from engine.build.files.fields import first_link, make_recipe, tidy_title
from engine.build.files.file import File
from engine.build.files.json_files import documents, without_copies
from engine.build.files.objects import recipes_in
from engine.build.files.outline import outline_recipes
from engine.build.files.page_text import blocks_in
from engine.build.recipes.recipe import Recipe
from engine.errors import DataError

# Microdata, RDFa, the hRecipe microformats, and the pages that recipe apps export.
RECIPES = (
    '[itemtype*="/Recipe" i]:not([itemtype*="RecipeIngredient" i]), [typeof$="Recipe"],'
    " .hrecipe, .h-recipe, .recipe-details, .wprm-recipe, .recipe:has(.recipeIngredient)"
)
MARKED_LINES = ("recipeIngredient", "recipeIngredients", "ingredients", "ingredient")
CLASSED_LINES = ".ingredient, .p-ingredient, .recipeIngredient, .wprm-recipe-ingredient"
CLASSED_TITLES = ".fn, .p-name, .wprm-recipe-name, #name, h1, h2"
NOT_CONTENT = [
    "script", "style", "noscript", "template", "svg", "nav", "footer", "button", "select",
]  # fmt: skip
SAVED_FROM_WITHIN = 2000  # characters

MAX_DEPTH = 1000  # parsing takes time by its square

_CONTAINER = re.compile(r"<(/?)(?:div|section|ul|ol|table)\b", re.IGNORECASE)
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+) -->")


def page_recipes(file: File) -> Iterator[Recipe]:
    text = file.text()
    depths = accumulate(-1 if closes else 1 for closes in _CONTAINER.findall(text))
    if max(depths, default=0) > MAX_DEPTH:
        raise DataError(f"{file.name}: elements are nested over the limit of {MAX_DEPTH:,} deep.")
    page = LexborHTMLParser(text)
    linked, broken = _linked_data(page, file.name)
    page.strip_tags(NOT_CONTENT)
    title = _value(page.css_first("h1") or page.css_first("title")) or file.stem
    recipes = (
        [recipe for recipe in linked if recipe.lines]
        or list(_marked_up(page))
        or list(outline_recipes(list(blocks_in(page.body)), title))
    )
    if broken and not recipes:
        raise broken
    distinct = without_copies(recipes or linked)
    if len(distinct) != 1:
        return iter(distinct)
    [recipe] = distinct
    addresses = map(_value, page.css('link[rel="canonical"], meta[property="og:url"]'))
    url = recipe.url or first_link([*addresses, *_SAVED_FROM.findall(text, 0, SAVED_FROM_WITHIN)])
    return iter([replace(recipe, title=recipe.title or tidy_title(title), url=url)])


def _linked_data(page: LexborHTMLParser, name: str) -> tuple[list[Recipe], DataError | None]:
    recipes: list[Recipe] = []
    broken = None
    for script in page.css('script[type*="ld+json" i]'):
        text = script.text()
        if '"' not in text:
            text = html.unescape(text)
        try:
            recipes += recipes_in(documents(text, f"{name}, its JSON-LD"), name)
        except DataError as error:
            if "ngredient" in text:
                broken = error
    return recipes, broken


def _marked_up(page: LexborHTMLParser) -> Iterator[Recipe]:
    scopes = [scope for scope in page.css(RECIPES) if _line_nodes(scope)]
    # Where marks are nested, the innermost that has the lines is the recipe.
    outer = {parent.mem_id for scope in scopes for parent in _ancestors(scope)}
    scopes = list({s.mem_id: s for s in scopes if s.mem_id not in outer}.values())
    if not scopes and page.body and _marked(page.body, *MARKED_LINES):
        scopes = [page.body]
    for scope in scopes:
        texts = [_lines(node) for node in _line_nodes(scope)]
        if len(texts) > 1:  # an element for each line, whatever its inner layout
            lines = [" ".join(parts) for parts in texts]
        else:
            lines = split_cell("\n".join(texts[0]))
        titles = _own_values(scope, "name") or [_value(scope.css_first(CLASSED_TITLES))]
        yield make_recipe(
            lines,
            titles[0],
            _labels(scope, "recipeCuisine"),
            next(iter(_own_values(scope, "inLanguage")), ""),
            _own_values(scope, "url", "recipeSource"),
            _labels(scope, "recipeCategory", "recipeCourse", "keywords"),
        )


def _marked(scope: LexborNode, *names: str) -> list[LexborNode]:
    forms = ('[itemprop~="{}" i]', '[property="{}"]', '[property$=":{}"]')
    return scope.css(f":is({', '.join(form.format(name) for name in names for form in forms)})")


def _line_nodes(scope: LexborNode) -> list[LexborNode]:
    nodes = next(filter(None, (_marked(scope, name) for name in MARKED_LINES)), None)
    nodes = nodes or scope.css(f":is({CLASSED_LINES})")
    # A whole list may carry the mark that one line should.
    return [line for node in nodes for line in node.css("li") or [node]]


def _own_values(scope: LexborNode, *names: str) -> list[str]:
    """Not those of its author or its reviews, which are items of their own."""

    def is_own(node: LexborNode) -> bool:
        owners = (
            p for p in _ancestors(node) if p.mem_id == scope.mem_id or "itemscope" in p.attributes
        )
        return next(owners, scope).mem_id == scope.mem_id

    return [*filter(None, (_value(node) for node in _marked(scope, *names) if is_own(node)))]


def _labels(scope: LexborNode, *names: str) -> list[str]:
    return [label for text in _own_values(scope, *names) for label in split_labels(text)]


def _ancestors(node: LexborNode) -> Iterator[LexborNode]:
    while parent := node.parent:
        yield (node := parent)


def _value(node: LexborNode | None) -> str:
    if node is None:
        return ""
    return node.attributes.get("href") or " ".join(_lines(node))


def _lines(node: LexborNode) -> list[str]:
    content = node.attributes.get("content")
    return [content] if content else [block.text for block in blocks_in(node)]
