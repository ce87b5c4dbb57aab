"""How much more often two ingredients share a recipe than chance would have it."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

PLAIN_MINIMUM = 5
SMOOTHING = 0.5  # recipes
COUNT_POWER = 0.65
SHUNNED = 0.6  # times chance; garlic is in so much that it can hardly exceed chance with anything


def pmi(
    together: ArrayLike, count_a: ArrayLike, count_b: ArrayLike, mentions: float, pairs: float
) -> NDArray[np.float64]:
    """Pointwise mutual information; 0 if negative, or if the pair was seen under five times."""
    chance = np.divide(count_a, mentions) * np.divide(count_b, mentions)
    seen = np.where(np.less(together, PLAIN_MINIMUM), 0, together)
    return _positive_log(seen / pairs / np.maximum(chance, 1e-30))


def strength(together: ArrayLike, by_chance: ArrayLike) -> NDArray[np.float64]:
    """Smoothed, shifted PMI, weighted by the count so that a handful cannot outweigh a thousand."""
    lift = np.divide(together, np.add(by_chance, SMOOTHING))
    weighted: NDArray[np.float64] = np.power(together, COUNT_POWER) * _positive_log(lift / SHUNNED)
    return weighted


def _positive_log(ratio: NDArray[np.float64]) -> NDArray[np.float64]:
    logarithm: NDArray[np.float64] = np.log(np.maximum(ratio, 1))
    return logarithm
