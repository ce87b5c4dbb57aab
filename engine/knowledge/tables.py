"""Reading the reviewable text tables in `data`."""

from pathlib import Path


def read_rows(path: Path) -> list[list[str]]:
    """Tab-separated and never quoted, with the header first."""
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines() if line]


def read_table(path: Path) -> list[dict[str, str]]:
    header, *rows = read_rows(path)
    blanks = [""] * len(header)
    return [dict(zip(header, row + blanks, strict=False)) for row in rows]


def cells(text: str) -> list[str]:
    return text.split("|") if text else []


def read_lists(path: Path) -> dict[str, list[str]]:
    """A table of two columns: a key and its list."""
    return {key: cells(values) for key, values in map(dict.values, read_table(path))}
