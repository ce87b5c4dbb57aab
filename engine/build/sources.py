"""The recipes of the public collections, each read as `data/sources.toml` lays it out."""

import hashlib
import io
import json
import re
import tarfile
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote

import jmespath
import pandas as pd
import rdata
from msgspec.structs import replace

import data
from data.sources import Layout, Source, read_sources
from engine.build.files.cells import split_cell
from engine.build.files.file import File
from engine.build.files.markdown import markdown_recipes
from engine.build.files.sheets import read_sheets
from engine.build.recipes.markup import plain
from engine.build.recipes.recipe import Recipe
from engine.knowledge.tables import read_table

SOURCES = read_sources()

# R's classes for a table and its column types, none of which changes the text in it.
_R_TABLES = ("spec_tbl_df", "tbl_df", "tbl")
_R_PLAIN = (
    "Date",
    "col_spec",
    *(f"collector_{kind}" for kind in ("character", "date", "double", "guess")),
)


def read_source(source: Source, folder: Path) -> Iterator[Recipe]:
    """`folder` holds a folder per source."""
    if source.name == "ahn":
        yield from _ahn(folder / source.name)
        return
    for file in source.files:
        yield from read_file(source, folder / source.name / file)


def read_file(source: Source, path: Path) -> Iterator[Recipe]:
    for name, content in _members(path, source.layout.members):
        if name.suffix == ".md":
            found = [("", recipe) for recipe in markdown_recipes(File(str(name), content))]
        else:
            records = _records(_document(name, content, source.layout), source.layout)
            found = [(_key(record, source), _recipe(record, source.layout)) for record in records]
        for key, recipe in found:
            skip = source.layout.skip
            if recipe.lines and not (skip and re.search(skip, "".join(recipe.lines))):
                page = source.page.format(key=key, stem=quote(name.stem))
                yield replace(recipe, language=source.language, url=page)


def recipes_digest(source: Source, path: Path) -> str:
    """An archive's bytes are not stable, so its pin is of its titles and lines, in any order."""
    layout = source.layout
    recipes: list[tuple[Any, Any]] = []
    for name, content in _members(path, layout.members):
        if name.suffix == ".md":
            recipes += [(r.title, r.lines) for r in markdown_recipes(File(str(name), content))]
        else:  # as they stand, so that tidying them differently changes no pin
            recipes += [
                (jmespath.search(layout.title, record), jmespath.search(layout.lines, record))
                for record in _records(_document(name, content, layout), layout)
            ]
    texts = sorted(json.dumps([title, lines]) for title, lines in recipes if lines)
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()


def _members(path: Path, pattern: str) -> Iterator[tuple[PurePosixPath, bytes]]:
    if path.suffix == ".zip":
        yield PurePosixPath(path.stem), zipfile.ZipFile(path).read(path.stem)
    elif pattern:
        with tarfile.open(path, "r|gz") as archive:
            for member in archive:
                name = PurePosixPath(member.name)
                if name.match(pattern) and (file := archive.extractfile(member)):
                    yield name, file.read()
    else:
        yield PurePosixPath(path.name), path.read_bytes()


def _document(name: PurePosixPath, content: bytes, layout: Layout) -> Any:
    if name.suffix == ".rda":
        frame = rdata.conversion.DEFAULT_CLASS_MAP["data.frame"]
        classes: dict[Any, Any] = dict.fromkeys(_R_TABLES, frame)
        classes.update(dict.fromkeys(_R_PLAIN, lambda value, _: value))
        table = rdata.read_rda(io.BytesIO(content), constructor_dict=classes)[name.stem]
        return table.astype(object).fillna("").to_dict("records")
    if name.suffix in (".csv", ".xlsx"):
        sheet = next(read_sheets(File(str(name), content), str, [layout.group_by or layout.lines]))
        return [dict(zip(sheet.header, cells, strict=False)) for _, cells in sheet.rows]
    return json.loads(content)


def _records(document: Any, layout: Layout) -> list[Any]:
    found: Any = jmespath.search(layout.records, document) or []
    if layout.is_keyed:
        return [{"key": key, "value": value} for key, value in found.items()]
    if layout.group_by:
        groups = defaultdict(list)
        for row in found:
            groups[row[layout.group_by]].append(row)
        return list(groups.values())
    return found if isinstance(found, list) else [found]


def _key(record: Any, source: Source) -> str:
    return quote(record["key"].replace(" ", "_"), safe=":/") if source.layout.is_keyed else ""


def _recipe(record: Any, layout: Layout) -> Recipe:
    def pick(expression: str) -> Any:
        return jmespath.search(expression, record) if expression else None

    def listed(expression: str, separator: str = "") -> list[str]:
        found = pick(expression) or []
        if isinstance(found, str):
            found = re.split(separator, found) if separator else split_cell(found)
        return [text.strip() for text in found if text and text.strip()]

    lines = (_as_meant(line, layout) for line in listed(layout.lines, layout.separator))
    return Recipe(
        list(filter(None, lines)),
        listed(layout.cuisines),
        title=" ".join(plain(pick(layout.title) or "").split()),
        labels=listed(layout.labels),
        site=pick(layout.site) or "",
    )


def _as_meant(line: str, layout: Layout) -> str:
    for pattern, sense in layout.reworded.items():
        line = re.sub(pattern, sense, line, flags=re.IGNORECASE)
    return layout.meant.get(line, line)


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


def _ahn(folder: Path) -> Iterator[Recipe]:
    # Many of these names stand for more than they say: `wheat` is flour.
    meant = {row["name"]: row["stands_for"] for row in read_table(data.FOODS / "ahn_names.tsv")}
    for site, cuisine, names in ahn_recipes(folder).itertuples(index=False):
        lines = [meant.get(f"{site} {name}") or meant.get(name, name) for name in names]
        yield Recipe(lines, [cuisine], site=site)
