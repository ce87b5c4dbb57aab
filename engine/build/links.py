"""Turning sparse scores into the fixed-width tables that the engine reads."""

from collections.abc import Iterable, Mapping

import numpy as np
from scipy import sparse

from engine.model import Links


def strongest(rows: Iterable[Mapping[int, float]], width: int) -> Links:
    """Keeps the best of each row. Spare places point at the row's own ingredient."""
    rows = list(rows)
    to = np.repeat(np.arange(len(rows))[:, None], width, axis=1)
    weight = np.zeros(to.shape, dtype=np.float32)
    for index, row in enumerate(rows):
        best = sorted((-round(w, 6), other) for other, w in row.items() if w > 0)[:width]
        to[index, : len(best)] = [other for _, other in best]
        weight[index, : len(best)] = [-negative for negative, _ in best]
    return Links(to, weight)


def rows_of(scores: sparse.csr_array) -> Iterable[dict[int, float]]:
    for start, end in zip(scores.indptr, scores.indptr[1:], strict=False):
        yield dict(
            zip(scores.indices[start:end].tolist(), scores.data[start:end].tolist(), strict=True)
        )


def row_of(links: Links, index: int) -> dict[int, float]:
    pairs = zip(links.to[index].tolist(), links.weight[index].tolist(), strict=True)
    return {other: weight for other, weight in pairs if weight > 0}
