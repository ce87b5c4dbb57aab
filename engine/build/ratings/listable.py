"""Which pairs a list could show: not a staple, nor a form of the food asked about."""

import numpy as np
from scipy import sparse

from engine.build.sparse_rows import cells_of, values_at, with_values
from engine.counts import Integers
from engine.knowledge.diets import Mask
from engine.knowledge.lexicon import Lexicon


class ListablePairs:
    def __init__(self, lexicon: Lexicon, families: sparse.csr_array) -> None:
        foods = lexicon.ingredients
        self._advisable = lexicon.advisable
        self._families = families
        self._base = np.array([food.base.index for food in foods])
        self._source = np.array([(food.source or food).base.index for food in foods])

    def only(self, scores: sparse.csr_array) -> sparse.csr_array:
        return with_values(scores, scores.data * self._holds(*cells_of(scores)))

    def _holds(self, asked: Integers, answer: Integers) -> Mask:
        base, source = self._base, self._source
        holds: Mask = (
            self._advisable[answer]
            & (base[asked] != base[answer])
            & (source[asked] != base[answer])
            & (base[asked] != source[answer])
            & (values_at(self._families, (answer, asked)) == 0)
        )
        return holds
