"""The public recipe collections as `sources.toml` configures them."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

import data


@dataclass(frozen=True)
class Layout:
    """Where a source keeps what. From `records` on, the values are JMESPath expressions."""

    members: str = ""  # the recipe files in an archive; with this, its pin is of the recipes read
    separator: str = ""  # a regular expression, where the lines are one text
    is_keyed: bool = False  # one object, whose entries become {"key": …, "value": …}
    group_by: str = ""  # a row per ingredient: the rows that agree in this column become a list
    records: str = "@"
    title: str = ""
    lines: str = ""
    cuisines: str = ""
    labels: str = ""
    site: str = ""


@dataclass(frozen=True)
class Source:
    name: str
    credit: str
    url: str  # of a folder, at a pinned commit
    files: dict[str, str]  # name -> SHA-256
    layout: Layout
    weight: float  # of one of its recipes in the ranking; never in a count that users see
    language: str = "en"
    licence: str = ""  # blank where none is stated that covers the recipes
    licence_url: str = ""
    is_linkable: bool = False  # its titles may ship; of the others, only totals
    page: str = ""  # a recipe's address, from its {key} or its file's {stem}


def read_sources(path: Path = data.FOLDER / "sources.toml") -> dict[str, Source]:
    return {
        name: Source(name, **table | {"layout": Layout(**table.get("layout", {}))})
        for name, table in tomllib.loads(path.read_text(encoding="utf-8")).items()
    }
