"""How welcome each ingredient is as an answer, whatever was asked."""

import numpy as np
from scipy import sparse

from engine.build.settings import Settings
from engine.build.sparse_rows import best_of, rows_of, strongest, times_columns
from engine.counts import Integers, Scores
from engine.knowledge.diets import Mask
from engine.knowledge.lexicon import Lexicon

# In so many batters, pans and stockpots that a cook hardly counts them as advice.
BACKGROUND = {
    **dict.fromkeys(("black pepper", "butter", "olive oil", "milk"), 0.4),
    **dict.fromkeys(("egg", "brown sugar", "bay leaf", "celery", "carrot"), 0.65),
}
BASICS = frozenset({*BACKGROUND, "onion", "cream", "bread", "breadcrumbs"})
# Who asks what goes with a food wants to hear of flavours before bulk and cooking liquids.
BY_ROLE = {"herb": 1.25, "spice": 1.1, "acid": 1.1, "aromatic": 1.1, "condiment": 0.9,
           "sweet": 0.9, "legume": 0.85, "drink": 0.85, "dairy": 0.75, "starch": 0.7,
           "stock": 0.5}  # fmt: skip
ASKED_ABOUT = frozenset({
    "protein", "seafood", "vegetable", "fruit", "herb", "spice", "nut", "legume", "cheese",
    "aromatic",
})  # fmt: skip
VAGUE = 0.6  # for a name whose recipes mostly say which kind
NARROW = 0.8  # for a kind, so that it is named only where it is mostly that kind
MOSTLY = 0.6  # the share of its recipes from which a name is vague
UNSEEN_RECIPES = 10  # granted to every food, so that one in no recipe may still be an answer
USUAL_RECIPES = 1000  # at which popularity neither raises nor lowers
OFTEN_ASKED = 170  # the best-known foods, whose lists the cap counts
FEWEST_LISTS = 100  # with fewer, shares mean nothing
LISTED = 12  # answers that count as standing in a list
CANDIDATES = 40  # answers that damping could bring into one
ROUNDS = 30
STEP = 0.2  # the power of an excess that one round takes off
ASKED_TRUST = 0.5  # from which a food's list counts


def basics(lexicon: Lexicon) -> Mask:
    """What a dish holds for being that kind of dish, whichever food it is about."""
    foods = lexicon.ingredients
    return lexicon.mask(i for i in foods if i.base.name in BASICS or i.role == "stock")


def appeal_of(lexicon: Lexicon, recipes: Integers, settings: Settings) -> Scores:
    """Favours what is easy to find, and "balsamic vinegar" over a "vinegar" that means many."""
    of_base = recipes[[food.base.index for food in lexicon.ingredients]]
    appeal = (((of_base + UNSEEN_RECIPES) / USUAL_RECIPES) ** settings.popularity).astype(
        np.float32
    )
    for food in lexicon.ingredients:
        if food.base is not food:
            appeal[food.index] *= NARROW
        if sum(recipes[kind.index] for kind in food.kinds) > MOSTLY * recipes[food.index]:
            appeal[food.index] *= VAGUE
        if settings.by_role:
            appeal[food.index] *= BY_ROLE.get(food.role, 1) * BACKGROUND.get(food.base.name, 1)
    return appeal


def damping_of_overused(
    scores: sparse.csr_array, lexicon: Lexicon, trust: Scores, settings: Settings
) -> Scores:
    """Lowers the answers that would stand in most lists, until they no longer do."""
    bases = lexicon.advisable & lexicon.mask(i for i in lexicon.ingredients if i.base is i)
    is_asked = lexicon.mask(i for i in lexicon.ingredients if i.role in ASKED_ABOUT)
    asked = np.flatnonzero(bases & is_asked & (trust >= ASKED_TRUST))
    asked = asked[np.argsort(-trust[asked], kind="stable")[:OFTEN_ASKED]]
    damping = np.ones(len(lexicon), dtype=np.float32)
    if len(asked) >= FEWEST_LISTS:
        rows = scores[asked]
        lists = strongest(rows_of(best_of(times_columns(rows, bases), CANDIDATES)), CANDIDATES)
        for _ in range(ROUNDS):
            best = np.argsort(-lists.weight * damping[lists.to], kind="stable")[:, :LISTED]
            listed = np.bincount(
                np.take_along_axis(lists.to, best, 1).ravel(), minlength=len(bases)
            )
            room = settings.most_lists * len(asked) / np.maximum(listed, 1)
            damping = np.minimum(damping * room**STEP, 1, dtype=np.float32)
    return damping[[food.base.index for food in lexicon.ingredients]]
