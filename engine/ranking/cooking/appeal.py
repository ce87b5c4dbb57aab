"""How likely a dish is to be wanted, whatever the cook has: a meal, and one that they know."""

from collections import Counter

import numpy as np

from engine.counts import Integers, Scores, span
from engine.knowledge.catalogue import Catalogue
from engine.knowledge.dishes import Dishes, Provenance, dish_key
from engine.knowledge.tables import read_rows

NOT_MEALS = (
    "sauce", "dressing", "salsa", "chutney", "pickle", "marinade", "spice mix", "dip", "jam",
    "sweet sauce", "infusion",
)  # fmt: skip
SIDES = (
    None, "side dish", "snack", "bread", "flatbread", "mash", "stuffing", "platter", "pâté",
    "candy", "sausages", "savoury pastry",
)  # fmt: skip
NOT_A_MEAL, A_SIDE, A_SALAD = -7.0, -1.8, -0.5
LINKED = -1.3
NO_PAGE = -1.5  # of a linked source: a title, and a rough list of foods
FEW_FOODS, TOO_FEW_FOODS = 3, -1.5  # a linked recipe so short is a method, or was badly read
UNCLEAR = -1.0  # it may lack more than is known
FAMOUS = 1.3
NAMED_ABROAD = 3  # languages with a name for it, from which a dish counts as famous
PLAINLY_NAMED = 0.9  # "Chicken with mushrooms" needs no fame
JOINING_WORDS = ("and", "with", "in", "on", "of", "fried", "baked", "grilled", "roasted", "creamy")
OFTEN_TITLED, OFTEN_TITLED_ROWS = 0.5, 900  # the repertoire comes best known first


def appeal_of_kinds(dishes: Dishes) -> Scores:
    """By a kind's place in `dishes.kinds`."""
    appeal = dict.fromkeys(NOT_MEALS, NOT_A_MEAL) | dict.fromkeys(SIDES, A_SIDE)
    appeal["salad"] = A_SALAD
    return np.array([appeal.get(kind, 0) for kind in dishes.kinds], dtype=np.float32)


def appeal_of_dishes(dishes: Dishes, needs: Scores, catalogue: Catalogue) -> Scores:
    """`needs` counts each dish's foods, staples aside."""
    arrays = dishes.arrays
    appeal = np.zeros(len(dishes), dtype=np.float32)
    appeal[arrays.is_clear == 0] = UNCLEAR
    linked = np.flatnonzero(arrays.provenance == Provenance.LINKED)
    has_no_page = arrays.texts[arrays.text_ends[linked] - 1] == ord("\n")
    appeal[linked] += LINKED + NO_PAGE * has_no_page + TOO_FEW_FOODS * (needs[linked] <= FEW_FOODS)
    classics = np.flatnonzero(arrays.provenance == Provenance.REPERTOIRE)
    appeal[classics] += np.maximum(
        FAMOUS * _fame(arrays.keys[classics], catalogue),
        PLAINLY_NAMED * _plainness(dishes, classics, catalogue),
    )
    appeal[classics] += OFTEN_TITLED * (1 - np.arange(len(classics)) / OFTEN_TITLED_ROWS).clip(0)
    return appeal


def _fame(keys: Integers, catalogue: Catalogue) -> Scores:
    named = Counter(
        title
        for language in catalogue.languages.values()
        for path in language.folder.glob("dishes/classics.tsv")
        for title, *_ in read_rows(path)
    )
    fame = {dish_key(title): min(times / NAMED_ABROAD, 1) for title, times in named.items()}
    return np.array([fame.get(key, 0) for key in keys.tolist()], dtype=np.float32)


def _plainness(dishes: Dishes, rows: Integers, catalogue: Catalogue) -> Scores:
    """The share of each title's words that name a food or a kind of dish."""
    names = [*(row["name"] for row in catalogue.ingredients), *catalogue.dish_kinds, *JOINING_WORDS]
    words = " ".join(names).lower().encode().split()
    plain = {word + ending for word in words for ending in (b"", b"s", b"es")}
    texts, ends = dishes.arrays.texts.data, dishes.arrays.text_ends
    titles = (bytes(texts[span(ends, row)]).lower().split() for row in rows.tolist())
    shares = [sum(map(plain.__contains__, title)) / len(title) for title in titles]
    return np.array(shares, dtype=np.float32)
