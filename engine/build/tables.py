"""Reading the reviewable text files in `data` into a catalogue, and checking it."""

import csv
import hashlib
from collections import Counter
from pathlib import Path

import data
from engine.catalogue import ENGLISH, Catalogue, Language
from engine.errors import DataError
from engine.lexicon import ROLES, Row


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))


def cells(text: str) -> list[str]:
    return [part for part in text.split("|") if part]


def read_lists(path: Path) -> dict[str, list[str]]:
    """A table of two columns: a key and its list."""
    return {key: cells(values) for key, values in map(dict.values, read_table(path))}


def fingerprint(folder: Path = data.FOLDER) -> str:
    """Changes whenever a file that the model is built from does."""
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*.tsv")):
        digest.update(path.read_text(encoding="utf-8").encode())
    return digest.hexdigest()


def read_catalogue(folder: Path = data.FOLDER) -> Catalogue:
    lines = [line for path in sorted(folder.glob("lexicon/*.tsv")) for line in read_table(path)]
    lines.sort(key=lambda line: int(line["id"]))
    catalogue = Catalogue(
        ingredients=[_row(line) for line in lines],
        languages={
            path.parent.name: _language(path.parent, lines)
            for path in sorted(folder.glob("languages/*/words.tsv"))
        },
        diets=read_lists(folder / "diets.tsv"),
        tags=read_lists(folder / "tags.tsv"),
        cuisines=read_lists(folder / "cuisines.tsv"),
    )
    names = {line["name"] for line in lines}
    for row in catalogue["ingredients"]:
        strangers = {row["family"], *row["made_with"], *row["stand_ins"]} - {""} - names
        fault = (
            f"“{min(strangers)}” is not an ingredient." if strangers else find_fault(row, catalogue)
        )
        if fault:
            raise DataError(f"The lexicon, “{row['name']}”: {fault}")
    for column in ("id", "name"):
        [(value, times)] = Counter(line[column] for line in lines).most_common(1)
        if times > 1:
            raise DataError(f"The lexicon has the {column} “{value}” {times} times.")
    return catalogue


def find_fault(row: Row, catalogue: Catalogue) -> str | None:
    if row["role"] not in ROLES:
        return f"“{row['role']}” is not a role. The roles are {', '.join(sorted(ROLES))}."
    for tag in row["contains"] or ():
        if tag not in catalogue["tags"]:
            return f"“{tag}” is not a tag. The tags are none, {', '.join(catalogue['tags'])}."
    return None


def _row(line: dict[str, str]) -> Row:
    tags = cells(line["contains"])
    return Row(
        id=int(line["id"]),
        name=line["name"],
        family=line["family"],
        role=line["role"],
        emoji=line["emoji"],
        contains=[tag for tag in tags if tag != "none"] if tags else None,
        made_with=cells(line["made_with"]),
        stand_ins=cells(line["stand_ins"]),
        profile=line["profile"],
    )


def _language(folder: Path, lexicon: list[dict[str, str]]) -> Language:
    if folder.name == ENGLISH:
        named = {line["name"]: line for line in lexicon}
    else:
        named = {line["english"]: line for line in read_table(folder / "names.tsv")}
    language = Language(settings={}, names=[], words={})
    for ingredient in lexicon:
        line = named.get(ingredient["name"])
        language["names"].append(
            "|".join([line["name"], *cells(line["other_names"])]) if line else ""
        )
    tables = (read_table(folder / f"{name}.tsv") for name in ("words", "diets", "contexts"))
    for line in (line for table in tables for line in table):
        if line["kind"] == "setting":
            language["settings"][line["key"]] = line["words"]
        else:
            kind = language["words"].setdefault(line["kind"], {})
            kind.setdefault(line["key"], []).extend(cells(line["words"]))
    return language
