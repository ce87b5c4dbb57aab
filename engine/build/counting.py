"""From recipes as sets of ingredients to pair counts."""

from array import array
from collections.abc import Iterable, Mapping, Sized
from dataclasses import replace

import numpy as np
from scipy import sparse

from engine.counts import PairCounts
from engine.knowledge.lexicon import Lexicon

CHUNK = 300_000  # ingredient mentions held before they are folded into the counts


class Tally:
    """Pair counts of one group of recipes, in memory that does not grow with their number."""

    def __init__(self, counts_as: sparse.csr_array) -> None:
        """`counts_as` has a row per ingredient: all that a mention of it counts for."""
        self.recipes = 0
        self._counts_as = counts_as
        self._pairs = sparse.csr_array(counts_as.shape, dtype=np.int32)
        self._mentions = array("i")
        self._ends = array("i", [0])

    def add(self, indices: Iterable[int]) -> None:
        self.recipes += 1
        self._mentions.extend(indices)
        self._ends.append(len(self._mentions))
        if len(self._mentions) > CHUNK:
            self._fold()

    def pairs(self) -> sparse.csr_array:
        self._fold()
        return self._pairs

    @classmethod
    def resumed(cls, counts: PairCounts, counts_as: sparse.csr_array) -> dict[str, "Tally"]:
        """A tally per group that goes on from the counts, with room for new ingredients."""
        tallies = {name: cls(counts_as) for name in counts.groups}
        for group, tally in enumerate(tallies.values()):
            tally.recipes = int(counts.recipes[group])
            tally._pairs = matrix(counts, group, counts_as.shape[0])
        return tallies

    def _fold(self) -> None:
        ones = np.ones(len(self._mentions), dtype=np.int32)
        shape = len(self._ends) - 1, self._pairs.shape[0]
        named = sparse.csr_array((ones, np.array(self._mentions), np.array(self._ends)), shape)
        recipes = named @ self._counts_as
        recipes.data[:] = 1
        self._pairs += recipes.T @ recipes
        self._mentions, self._ends = array("i"), array("i", [0])


def with_families(lexicon: Lexicon) -> sparse.csr_array:
    """A recipe with shiitake is a recipe with mushroom too, and with a vegetable."""
    cells = [(i.index, wider.index) for i in lexicon.ingredients for wider in (i, *i.ancestors())]
    ones = np.ones(len(cells), dtype=np.int32)
    return sparse.csr_array((ones, np.transpose(cells)), shape=(len(lexicon), len(lexicon)))


def as_named(ingredients: Sized) -> sparse.csr_array:
    return sparse.eye_array(len(ingredients), dtype=np.int32, format="csr")


def pair_counts(tallies: Mapping[str, Tally], size: int) -> PairCounts:
    return from_matrices({name: (t.recipes, t.pairs()) for name, t in tallies.items()}, size)


def from_matrices(groups: Mapping[str, tuple[int, sparse.csr_array]], size: int) -> PairCounts:
    """From each group's number of recipes and its symmetric matrix."""
    keys, counts = [np.zeros(0, np.int64)], [np.zeros(0, np.int32)]
    for group, (_, pairs) in enumerate(groups.values()):
        upper = sparse.triu(pairs, format="csr").sorted_indices().tocoo()
        keys.append((group * size + upper.row.astype(np.int64)) * size + upper.col)
        counts.append(upper.data.astype(np.int32))
    recipes = np.array([recipes for recipes, _ in groups.values()], dtype=np.int64)
    return PairCounts(size, list(groups), recipes, np.concatenate(keys), np.concatenate(counts))


def pruned(counts: PairCounts, lexicon: Lexicon) -> PairCounts:
    """Without the pairs with a group that no list needs, which are over a third of all."""
    a, b = np.divmod(counts.keys % counts.size**2, counts.size)
    is_group = lexicon.mask(i for i in lexicon.ingredients if i.is_group)
    is_useful = (lexicon.advisable[a] | lexicon.advisable[b]) & (counts.counts > 1)
    kept = (a == b) | is_useful | ~(is_group[a] | is_group[b])
    return replace(counts, keys=counts.keys[kept], counts=counts.counts[kept])


def matrix(counts: PairCounts, group: int, size: int | None = None) -> sparse.csr_array:
    """One group's counts as a symmetric matrix, with room for `size` ingredients."""
    cells = counts.size**2
    start, end = counts.keys.searchsorted(np.array([group, group + 1], counts.keys.dtype) * cells)
    rows, columns = np.divmod(counts.keys[start:end] % cells, counts.size)
    size = size or counts.size
    upper = sparse.csr_array((counts.counts[start:end], (rows, columns)), (size, size), np.int32)
    return upper + sparse.triu(upper, k=1).T
