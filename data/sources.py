"""The public recipe collections as `sources.toml` configures them."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

import data

PREFACE = """\
foodpair's model is computed from the collections below. Their ingredient lines were reduced to our
own names and counted; no recipe's text is included. Titles, links and lists of ingredients are
included only where this says so, and stay under that collection's licence.

The flavour compounds are Ahn's too, whichever recipes are counted. That table is also in the
journal's supplement, under CC BY-NC-SA 3.0, https://creativecommons.org/licenses/by-nc-sa/3.0/

The reader holds hashes of common words, computed from Robyn Speer's wordfreq (data under
CC BY-SA 4.0, https://creativecommons.org/licenses/by-sa/4.0/) and from simplemma's lemmas.

The weights and the vocabulary in generated/reader derive from
sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2, by Nils Reimers and Iryna Gurevych,
under the Apache License 2.0, of which a copy lies beside them. We pruned its vocabulary, added
three heads, fine-tuned it on our own sentences and quantised it."""


@dataclass(frozen=True)
class Layout:
    """Where a source keeps what. From `records` on, the values are JMESPath expressions."""

    members: str = ""  # the recipe files in an archive; with this, its pin is of the recipes read
    separator: str = ""  # a regular expression, where the lines are one text
    skip: str = ""  # a regular expression: a recipe with such a line is left out
    meant: dict[str, str] = field(default_factory=dict)  # a line -> its sense here; "" for no food
    reworded: dict[str, str] = field(default_factory=dict)  # a regular expression -> its sense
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


def notice() -> str:
    """The text of `data/NOTICE`."""
    return "\n\n".join([PREFACE, *map(_entry, read_sources().values())]) + "\n"


def _entry(source: Source) -> str:
    licence = f"{source.licence}, {source.licence_url}" if source.licence else "none stated"
    used = "totals, titles, links and ingredients" if source.is_linkable else "totals only"
    return f"{source.name}\n  Credit: {source.credit}\n  Licence: {licence}\n  Used: {used}"


if __name__ == "__main__":
    print(notice(), end="")
