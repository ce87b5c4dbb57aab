"""Counting foods and tags in the recipes of each dish, kind of dish and way of cooking."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain

import numpy as np

from engine.build.draft import Draft
from engine.build.recipes.collecting import MAX_TITLE, NUMBERING
from engine.build.recipes.reading import Understood
from engine.knowledge.catalogue import ENGLISH
from engine.knowledge.lexicon import Ingredient
from engine.knowledge.shares import ShareArrays, dishes_named, main_words, style_key
from engine.knowledge.substances import WAYS
from engine.reader.labels.vocabulary import Vocabulary
from engine.reader.reader import Reader
from engine.reader.titles import Title

FEWEST_OF_A_DISH = 5  # recipes
FEWEST_OF_A_STYLE = 20
FEWEST_WITH_A_FOOD = 2  # so that no single recipe can be read back
LEAST_SHARE = 0.03


class ShareCounter:
    def __init__(self, reader: Reader, read_title: Callable[[str, str], Title]) -> None:
        self._reader = reader
        self._read_title = read_title
        self._vocabularies = {code: Vocabulary(book) for code, book in reader.books.items()}
        self._dishes: dict[int, list[Collection[Ingredient]]] = defaultdict(list)
        self._styles: dict[int, list[Collection[Ingredient]]] = defaultdict(list)

    def add(self, recipes: Iterable[Understood]) -> None:
        books, names = self._reader.books, self._reader.dishes.books
        for read in recipes:
            text, code = read.recipe.title[:MAX_TITLE].rstrip().rstrip(NUMBERING), read.language
            words = main_words(text, books[code])
            keys = {*dishes_named(words, books[code], names[code])}
            for key in keys or {*dishes_named(words, books[ENGLISH], names[ENGLISH])}:
                self._dishes[key].append(read.foods)
            for key in {*self._style_keys(text, words, code)}:
                self._styles[key].append(read.foods)

    def write(self, draft: Draft, tags: list[str]) -> None:
        """Store the totals alone."""
        groups = {k: held for k, held in self._dishes.items() if len(held) >= FEWEST_OF_A_DISH}
        groups |= {k: held for k, held in self._styles.items() if len(held) >= FEWEST_OF_A_STYLE}
        keys = sorted(groups)
        foods = [_common_foods(groups[key]) for key in keys]
        table = ShareArrays(
            np.array(keys, np.uint32),
            np.array([len(groups[key]) for key in keys], int),
            np.array([_tag_counts(groups[key], tags) for key in keys], int).reshape(-1, len(tags)),
            np.array([food.index for food, _ in chain(*foods)], int),
            np.array([count for _, count in chain(*foods)], int),
            np.array([len(row) for row in foods], int).cumsum(),
        )
        draft.put_table("shares", table)
        draft.put_json("share_tags", tags)

    def _style_keys(self, text: str, words: list[str], code: str) -> Iterator[int]:
        title = self._read_title(text, code)
        ways = (term.key for term in self._vocabularies[code].terms(words) if term.key in WAYS)
        for style in filter(None, (title.dish_kind, *ways)):
            yield from (style_key(style, food) for food in (None, *title.foods))


def _common_foods(recipes: list[Collection[Ingredient]]) -> list[tuple[Ingredient, int]]:
    least = max(FEWEST_WITH_A_FOOD, LEAST_SHARE * len(recipes))
    return [pair for pair in Counter(chain(*recipes)).most_common() if pair[1] >= least]


def _tag_counts(recipes: list[Collection[Ingredient]], tags: list[str]) -> list[int]:
    counts = Counter(
        tag for foods in recipes for tag in {t for food in foods for t in food.contains or ()}
    )
    return [counts[tag] for tag in tags]
