"""The written tables as plain data: ingredients, languages, diets and cuisines."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from sys import intern

import data
from engine.knowledge.lexicon import Row
from engine.knowledge.tables import cells, read_lists, read_rows, read_table
from engine.packed import packed_texts

ENGLISH = "en"


class Language:
    """Its files are read on first use, so a plain English query pays for no other language."""

    def __init__(self, folder: Path, rows: Sequence[Row], names: dict[str, str] | None) -> None:
        """`names` are the English ones, which stand in the lexicon itself."""
        self.folder = folder
        self._rows = rows
        self._names = names
        self._added: dict[str, list[str]] = {}

    def add_names(self, english: str, names: list[str]) -> None:
        """Before `names` is first used."""
        self._added.setdefault(english, []).extend(names)

    @cached_property
    def names(self) -> Sequence[str]:
        """Per ingredient, `|`-separated, the shown name first; blank if untranslated."""
        named = self._names or {
            english: "|".join(filter(None, names))
            for english, *names in read_rows(self.folder / "names.tsv")
        }
        for english, more in self._added.items():
            named[english] = "|".join(dict.fromkeys([*cells(named.get(english, "")), *more]))
        listed = [named.get(row["name"], "") for row in self._rows]
        return listed if self._names else packed_texts(listed)


@dataclass
class Catalogue:
    ingredients: list[Row]
    languages: dict[str, Language]
    diets: dict[str, list[str]]  # diet -> the tags that it forbids
    tags: dict[str, list[str]]  # tag -> the ingredients whose exclusion rules it out
    cuisines: dict[str, list[str]]  # cuisine -> its labels in recipe files
    dish_kinds: dict[str, str]  # kind of dish -> its course
    cautions: dict[str, str]  # ingredient -> the key of what must be said about it
    former_ids: dict[int, int] = field(default_factory=dict)  # of own ingredients, shipped since
    own_stand_ins: dict[str, list[str]] = field(default_factory=dict)  # by English name


def read_catalogue(folder: Path = data.FOLDER) -> Catalogue:
    """Ingredients come in the order of their ids, which is their order in a model's tables."""
    lines = [line for path in folder.glob("foods/lexicon/*.tsv") for line in read_table(path)]
    rows = sorted(map(_row, lines), key=lambda row: row["id"])
    english = {line["name"]: f"{line['name']}|{line['other_names']}".rstrip("|") for line in lines}
    return Catalogue(
        ingredients=rows,
        languages={
            path.name: Language(path, rows, english if path.name == ENGLISH else None)
            for path in sorted((folder / "languages").iterdir())
            if path.is_dir()
        },
        diets=read_lists(folder / "foods/diets.tsv"),
        tags=read_lists(folder / "foods/tags.tsv"),
        cuisines=read_lists(folder / "dishes/labels/cuisines.tsv"),
        dish_kinds={
            row["kind"]: row["course"] for row in read_table(folder / "dishes/labels/kinds.tsv")
        },
        cautions={row["name"]: row["caution"] for row in read_table(folder / "foods/cautions.tsv")},
    )


def _row(line: dict[str, str]) -> Row:
    """What many rows repeat is interned, to be held once."""
    tags = cells(line["contains"])
    return Row(
        id=int(line["id"]),
        name=intern(line["name"]),
        family=intern(line["family"]),
        role=intern(line["role"]),
        emoji=intern(line["emoji"]),
        contains=[intern(tag) for tag in tags if tag != "none"] if tags else None,
        made_with=list(map(intern, cells(line["made_with"]))),
        stand_ins=list(map(intern, cells(line["stand_ins"]))),
        profile=intern(line["profile"]),
    )
