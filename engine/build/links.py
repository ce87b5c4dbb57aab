"""Turning sparse scores into the fixed-width tables that the engine reads."""

from collections.abc import Iterable, Mapping

import numpy as np
from scipy import sparse

from engine.model import Links


def strongest(rows: Iterable[Mapping[int, float]], width: int) -> Links:
    """Keeps the best of each row. Spare places point at the row's own ingredient."""
    to, weight = [], []
    for index, row in enumerate(rows):
        others, weights = np.fromiter(row, np.intp), np.fromiter(row.values(), np.float64)
        # Rounded, and with ties by position, so that builds agree.
        best = np.lexsort((others, -weights.round(6)))[: min(width, np.count_nonzero(weights > 0))]
        to.append(np.full(width, index))
        weight.append(np.zeros(width, dtype=np.float32))
        to[-1][: len(best)], weight[-1][: len(best)] = others[best], weights[best].round(6)
    return Links(np.array(to), np.array(weight))


def rows_of(scores: sparse.csr_array) -> Iterable[dict[int, float]]:
    for start, end in zip(scores.indptr, scores.indptr[1:], strict=False):
        yield dict(
            zip(scores.indices[start:end].tolist(), scores.data[start:end].tolist(), strict=True)
        )


def row_of(links: Links, index: int) -> dict[int, float]:
    pairs = zip(links.to[index].tolist(), links.weight[index].tolist(), strict=True)
    return {other: weight for other, weight in pairs if weight > 0}
