"""The public recipe collections. Each is a function from its folder to its recipes."""

import warnings
from collections.abc import Callable, Iterator
from pathlib import Path

import pandas as pd
import rdata

import data
from engine.build.recipes import Recipe, split_at_commas
from engine.knowledge.tables import read_table


def ahn_recipes(folder: Path) -> pd.DataFrame:
    """The site, a cuisine label and a list of Ahn's own names per recipe."""
    frames = []
    for site in ("epicurious", "allrecipes", "menupan"):
        lines = pd.read_table(folder / f"{site[:4]}_recipes.txt", sep="|", header=None)[0]
        fields = lines.str.strip().str.split("\t")
        frames.append(
            pd.DataFrame({"site": site, "cuisine": fields.str[0], "names": fields.str[1:]})
        )
    return pd.concat(frames)


def ahn(folder: Path) -> Iterator[Recipe]:
    # Many of these names stand for more than they say: `wheat` is flour.
    meant = {row["name"]: row["stands_for"] for row in read_table(data.FOLDER / "ahn_names.tsv")}
    for site, cuisine, names in ahn_recipes(folder).itertuples(index=False):
        lines = [meant.get(f"{site} {name}") or meant.get(name, name) for name in names]
        yield Recipe(lines, cuisine, site=site)


def yummly(folder: Path) -> Iterator[Recipe]:
    frame = pd.concat(pd.read_json(folder / f"{part}.json.zip") for part in ("train", "test"))
    for lines, cuisine in zip(frame["ingredients"], frame["cuisine"].fillna(""), strict=True):
        yield Recipe(lines, cuisine)


def tastyr(folder: Path) -> Iterator[Recipe]:
    with warnings.catch_warnings(action="ignore"):  # rdata warns of R classes that we do not use
        frames = [
            rdata.read_rda(folder / f"{name}.rda")[name] for name in ("cuisines", "allrecipes")
        ]
    frame = pd.concat(frames).dropna(subset="ingredients").drop_duplicates("ingredients")
    for text, country in zip(frame["ingredients"], frame["country"].fillna(""), strict=True):
        yield Recipe(split_at_commas(text), country)


def wikibooks(folder: Path) -> Iterator[Recipe]:
    frame = pd.read_json(folder / "recipes_en-us.json", orient="index")
    for page, lines, category in zip(
        frame.index, frame["ingredients"], frame["category"].fillna(""), strict=True
    ):
        yield Recipe(lines, category, page=page)


# A repeated recipe counts for the first source that has it, so the fullest come first.
SOURCES: dict[str, Callable[[Path], Iterator[Recipe]]] = {
    source.__name__: source for source in (wikibooks, tastyr, yummly, ahn)
}
