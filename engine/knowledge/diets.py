"""The one filter for diets and exclusions. It goes by tags and relations, never by names."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from engine.knowledge.catalogue import Catalogue
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.query import Query

Mask = NDArray[np.bool_]


class Diets:
    def __init__(self, catalogue: Catalogue, lexicon: Lexicon) -> None:
        self.names = list(catalogue.diets)
        self._forbidden = catalogue.diets
        self._tags = catalogue.tags
        self._lexicon = lexicon
        self._tagged = cache(self._find_tagged)

    def allowed(self, query: Query) -> Mask:
        tags = {tag for diet in query.diets for tag in self._forbidden[diet]}
        barred = np.zeros(len(self._lexicon), dtype=bool)
        for ingredient in query.excluded:
            tags.update(tag for tag, names in self._tags.items() if ingredient.name in names)
            barred |= self._with_groups(_containing(ingredient))
        for tag in tags:
            barred |= self._tagged(tag)
        return ~barred

    def _find_tagged(self, tag: str) -> Mask:
        everything = self._lexicon.ingredients
        return self._with_groups(i for i in everything if i.contains is None or tag in i.contains)

    def _with_groups(self, barred: Iterable[Ingredient]) -> Mask:
        """A group is only as safe as its members: "stock" may be chicken stock."""
        found = set(barred)
        groups = {group for i in found for group in i.ancestors() if group.is_group}
        return self._lexicon.mask(found | groups)


def _containing(excluded: Ingredient) -> set[Ingredient]:
    """The ingredient, its kinds, what is made with any of them, and so on."""
    found, waiting = {excluded}, [excluded]
    while waiting:
        ingredient = waiting.pop()
        new = {*ingredient.kinds, *ingredient.products} - found
        found |= new
        waiting += new
    return found
