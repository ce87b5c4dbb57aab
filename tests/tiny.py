"""A corpus small enough to work out by hand, on the real lexicon."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from engine.build.draft import Draft
from engine.build.flavours import add_flavours
from engine.build.recipes.recipe import Recipe
from engine.build.shipped import collect, complete
from engine.engine import Engine
from engine.knowledge.catalogue import read_catalogue
from engine.knowledge.partners import Partners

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


def repeated(times, *lines, cuisine="", title="", label="main course"):
    for number in range(times):
        padding = (p for bit, p in enumerate(PADDING) if number >> bit & 1)
        yield Recipe([*lines, *padding], [cuisine], title=title, labels=[label])


SOURCES = {
    "first": [
        *repeated(60, "broccoli", "cheddar", cuisine="British"),
        *repeated(8, "broccoli", "lemon"),
        *repeated(60, "cauliflower", "anchovy"),
        *repeated(40, "lemon", "honey", label="drink"),
        *repeated(60, "apple", "cinnamon", label="dessert"),
        *repeated(60, "cod", "dill", title="Baked cod"),
        *repeated(30, "lamb", "mint", "tomato", title="Lamb with mint"),
        *repeated(9, "lamb", "barley", title="Grandmother's soup"),
        *repeated(40, "egg", "vanilla", label="dessert", title="Plain cake"),
        *repeated(20, "egg", "chives", title="Baked eggs"),
    ],
    "second": [
        *repeated(12, "broccoli", "ginger", "tofu", cuisine="Thai"),
        *repeated(30, "apple", "honey", label="dessert"),
        *repeated(5, "broccoli", "cheddar"),  # all repeat the first source
        *repeated(4, "broccoli", "feta"),
    ],
}
REPERTOIRE = """name\tcourse\tcuisine\tkind\tingredients
Roast venison\tsavoury\tgerman\troast\t*venison|*juniper berry|bacon
Hake in green sauce\tsavoury\tspanish\tstew\t*hake|*parsley|moon dust
Lucuma ice cream\tsweet\tperuvian\tice cream\t*lucuma|*chocolate|cream|milk|butter
Camel tagine\tsavoury\tmoroccan\tstew\t*camel|*cumin|cardamom|prune|saffron|turnip|turmeric
Stir-fried choy sum\tsavoury\tthai\tstir-fry\t*choy sum|ginger
"""
STAND_INS = {"hake": ["cod"], "camel": ["lamb"], "choy sum": ["broccoli"]}


@cache
def tiny_engine():
    return built_afresh()


def built_afresh():
    catalogue = read_catalogue()
    for row in catalogue.ingredients:
        row["profile"] = row["name"] if row["name"] in PROFILES else ""
        row["stand_ins"] = STAND_INS.get(row["name"], [])
    table = pd.DataFrame(
        [[compound in held for compound in range(31)] for held in PROFILES.values()],
        index=list(PROFILES),
        columns=[f"c{compound}" for compound in range(31)],
    )
    draft = Draft({})
    add_flavours(draft, table, list(PROFILES))
    with TemporaryDirectory() as folder:
        Path(folder, "classics.tsv").write_text(REPERTOIRE)
        collected = collect(catalogue, SOURCES, Path(folder))
    return without_written_partners(Engine(complete(draft, catalogue, collected), catalogue))


def without_written_partners(engine):
    """Every answer then follows from the recipes alone."""
    with TemporaryDirectory() as empty:
        engine.resources.written.partners = Partners(engine.lexicon, Path(empty))
    return engine
