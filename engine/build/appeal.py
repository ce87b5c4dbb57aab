"""How welcome each ingredient is as an answer, whatever was asked."""

import numpy as np
from scipy import sparse

from engine.build.links import best_of, rows_of, strongest, with_values
from engine.build.settings import Settings
from engine.counts import Integers, Scores
from engine.knowledge.lexicon import Lexicon

# In so many batters, pans and stockpots that a cook hardly counts them as advice.
BACKGROUND = frozenset({
    "egg", "milk", "butter", "brown sugar", "black pepper", "olive oil", "bay leaf", "celery",
    "carrot",
})  # fmt: skip
ASKED_ABOUT = frozenset({
    "protein", "seafood", "vegetable", "fruit", "herb", "spice", "nut", "legume", "cheese",
    "aromatic",
})  # fmt: skip
VAGUE = 0.7  # for a name whose recipes mostly say which kind
FEWEST_LISTS = 100  # with fewer, shares mean nothing
LISTED = 12
ROUNDS = 30


def appeal_of(lexicon: Lexicon, recipes: Integers, settings: Settings) -> Scores:
    """Favours what is easy to find, and "balsamic vinegar" over a "vinegar" that means many."""
    appeal = (((recipes + 10) / 1000) ** settings.popularity).astype(np.float32)
    for food in lexicon.ingredients:
        if sum(recipes[kind.index] for kind in food.kinds) > 0.6 * recipes[food.index]:
            appeal[food.index] *= VAGUE
        if food.base.name in BACKGROUND:
            appeal[food.index] *= settings.background
    return appeal


def damping_of_hubs(
    scores: sparse.csr_array, lexicon: Lexicon, trust: Scores, settings: Settings
) -> Scores:
    """Lowers the answers that would stand in most lists, until they no longer do."""
    bases = lexicon.advisable & lexicon.mask(i for i in lexicon.ingredients if i.base is i)
    is_asked = lexicon.mask(i for i in lexicon.ingredients if i.role in ASKED_ABOUT)
    asked = np.flatnonzero(bases & is_asked & (trust >= 0.5))
    damping = np.ones(len(lexicon), dtype=np.float32)
    if len(asked) >= FEWEST_LISTS:
        rows = scores[asked]
        lists = strongest(
            rows_of(best_of(with_values(rows, rows.data * bases[rows.indices]), 40)), 40
        )
        for _ in range(ROUNDS):
            best = np.argsort(-lists.weight * damping[lists.to], kind="stable")[:, :LISTED]
            listed = np.bincount(
                np.take_along_axis(lists.to, best, 1).ravel(), minlength=len(bases)
            )
            damping *= (
                np.minimum(1, settings.most_lists * len(asked) / np.maximum(listed, 1)) ** 0.2
            )
    return damping[[food.base.index for food in lexicon.ingredients]]
