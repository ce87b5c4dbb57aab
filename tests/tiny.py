"""A corpus small enough to work out by hand, on the real lexicon."""

import pandas as pd

from engine.build.flavours import add_flavours
from engine.build.recipes import Recipe
from engine.build.shipped import add_recipes
from engine.engine import Engine
from engine.knowledge.catalogue import read_catalogue
from engine.model import Draft

# Jaccard: broccoli and cauliflower 6/8, broccoli and kohlrabi 4/8, cheddar and feta 6/8.
PROFILES = {
    "broccoli": range(7),
    "cauliflower": range(1, 8),
    "kohlrabi": [0, 1, 2, 3, 30],
    "cheddar": range(10, 17),
    "feta": range(11, 18),
}
# Repeats count once, so each recipe has a staple or two of its own.
PADDING = ["salt", "water", "ice", "flour", "sugar", "yeast", "baking soda", "canola oil"]


def repeated(times, *lines, cuisine=""):
    for number in range(times):
        yield Recipe([*lines, *(p for bit, p in enumerate(PADDING) if number >> bit & 1)], [cuisine])


SOURCES = {
    "first": [
        *repeated(60, "broccoli", "cheddar", cuisine="British"),
        *repeated(8, "broccoli", "lemon"),
        *repeated(60, "cauliflower", "anchovy"),
        *repeated(40, "lemon", "honey"),
        *repeated(60, "apple", "cinnamon"),
        *repeated(60, "cod", "dill"),
    ],
    "second": [
        *repeated(12, "broccoli", "ginger", "tofu", cuisine="Thai"),
        *repeated(30, "apple", "honey"),
        *repeated(5, "broccoli", "cheddar"),  # all repeat the first source
    ],
}


def tiny_engine():
    catalogue = read_catalogue()
    for row in catalogue.ingredients:
        row["profile"] = row["name"] if row["name"] in PROFILES else ""
        row["stand_ins"] = []
    table = pd.DataFrame(
        [[compound in held for compound in range(31)] for held in PROFILES.values()],
        index=list(PROFILES),
        columns=[f"c{compound}" for compound in range(31)],
    )
    draft = Draft({})
    add_flavours(
        draft, table, list(PROFILES), {"cabbage": ["c1", "c2"], "grassy": ["c3"], "cheesy": ["c11"]}
    )
    add_recipes(draft, catalogue, SOURCES)
    return Engine(draft, catalogue)
