"""The names under which tables, apps and sites keep a recipe's parts."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from engine.build.recipes.markup import plain, printable
from engine.build.recipes.recipe import Recipe
from engine.reader.text import phrase

MAX_KEY = 40  # characters
MAX_STEP = 2000
MAX_TITLE = 200
MAX_MARKED_UP_TITLE = 1000
INGREDIENTS = (
    "ingredients|ingredientes|ingredienti|zutaten|ингредиенты|інгредієнти|інгредіенти"
    "|продукты|продукти|состав|склад|складники"
)
# Without case, accents or marks between words.
FIELDS = {
    "ingredients": r"(recipe)?ingredient(s|list|slist|lines|parts|stext)|recipeingredient"
    r"|ingredientes|ingredienti|zutaten|ингредиенты|інгредієнти",
    "numbered": r"(str)?ingredient\d+",
    "other_ingredients": r"(cleaned|raw|extended|translated|main)ingredients"
    r"|ingredients(raw(str)?)|ner",
    "ingredient": "ingredient(name)?|ingrediente|zutat|ингредиент|інгредієнт",
    "steps": "steps|ingredient(groups|sections)",
    "method": "(recipe|str)?(instructions?|directions|method)|zubereitung|preparation",
    "title": "(recipe|dish)(name|title)|title|recipe|dish|str(meal|drink)|titre|titel|titulo|titolo"
    "|recette|rezept|receta|receita|ricetta|рецепт|блюдо|страва",
    "name": "name|headline|nom|nombre|nome|название|назва",
    "id": "(recipe|dish)?id",
    "cuisine": "(recipe)?cuisines?|cuisinetype|strarea|cocina|cozinha|cucina|kuche|кухня",
    "language": "(in)?language|lang|locale",
    "url": "(source|org|recipe|canonical|original)?(url|link)|(str)?source|mainentityofpage",
    "labels": "(recipe|str)?(category|categories|course|courses|tags|keywords)|(dish|meal)types?",
}
LINE_FIELDS = ("ingredients", "numbered", "other_ingredients", "ingredient")  # the best first

_FIELD = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in FIELDS.items()))
_VOCABULARY = re.compile(r"^(?:https?://(?:www\.)?schema\.org/|schema:)")
_LINK = re.compile(r"https?://[^\s\"<>/\x00-\x1f\x7f][^\s\"<>\x00-\x1f\x7f]{1,1000}", re.IGNORECASE)


def bare(key: str) -> str:
    """ "schema:recipeIngredient" and "Recipe ingredient" are the same key."""
    return phrase(_VOCABULARY.sub("", key)[:MAX_KEY].replace(".", " ")).replace(" ", "")


@lru_cache(maxsize=10_000)
def field_of(key: str) -> str | None:
    match = _FIELD.fullmatch(bare(key))
    return match.lastgroup if match else None


def tidy_title(title: str) -> str:
    return printable(plain(title[:MAX_MARKED_UP_TITLE]))[:MAX_TITLE]


def first_link(candidates: Iterable[str]) -> str:
    links = (text.strip().replace("&amp;", "&") for text in candidates)
    return next((link for link in links if _LINK.fullmatch(link) and link.isprintable()), "")


def make_recipe(
    lines: Sequence[str],
    title: str = "",
    cuisines: Sequence[str] = (),
    language: str = "",
    links: Sequence[str] = (),
    labels: Sequence[str] = (),
    steps: Iterable[str] = (),
) -> Recipe:
    link = first_link(links) if links else ""
    method = tuple(filter(None, (printable(plain(step[:MAX_STEP])) for step in steps)))
    return Recipe(lines, cuisines, language.strip(), tidy_title(title), link, labels, steps=method)
