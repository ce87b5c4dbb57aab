"""Counting what recipes' titles put after "with", which is evidence for sides and sauces."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import product

import numpy as np

from engine.build.draft import Draft
from engine.build.recipes.recipe import Recipe
from engine.knowledge.catalogue import ENGLISH, Catalogue
from engine.knowledge.lexicon import Lexicon
from engine.knowledge.sides import Accompaniments
from engine.reader.reader import Reader

FEWEST_TITLES = 2


def add_accompaniments(draft: Draft, catalogue: Catalogue, recipes: Iterable[Recipe]) -> None:
    """Store the totals alone. A title that several recipes share counts once."""
    reader = Reader(catalogue, Lexicon(catalogue.ingredients))

    @cache
    def foods(text: str, language: str) -> set[int]:
        return {food.base.index for food in reader.read_title(text, language).foods}

    counts: Counter[tuple[int, int]] = Counter()
    for title, language in {(r.title.casefold(), r.language or ENGLISH) for r in recipes}:
        book = reader.books.get(language, reader.books[ENGLISH])
        joining = re.escape(book.tables.words("with", "")[0])
        main, *rest = re.split(rf" {joining} ", title, maxsplit=1)
        if rest:
            mains = foods(main, book.code)
            counts.update(product(mains, foods(rest[0], book.code) - mains))
    rows = sorted((*pair, count) for pair, count in counts.items() if count >= FEWEST_TITLES)
    draft.put_table("accompaniments", Accompaniments(*np.array(rows, int).reshape(-1, 3).T))
