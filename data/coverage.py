"""What a language's folder still lacks: `python -m data.coverage xx`."""

import sys
from collections.abc import Iterator
from pathlib import Path

import data

MODEL_LANGUAGE = "es"  # English keeps its names in the lexicon, and its messages in the source
KEYS_SHOWN = 6
# Each language has its own rows in these, so only their kinds are compared.
_OWN_ROWS = ("words/cues.tsv", "words/diets.tsv", "words/kitchen.tsv", "words/units.tsv")
_FREE_FORM = ("sentences/", "dishes/classics.tsv", "packaging.tsv", "settings.tsv")


def gaps(folder: Path, model: Path = data.LANGUAGES / MODEL_LANGUAGE) -> Iterator[str]:
    """Yield a line for each file that is missing, or that lacks keys."""
    for path in sorted([*model.rglob("*.tsv"), *model.rglob("*.po")]):
        name = path.relative_to(model).as_posix()
        if not (folder / name).exists():
            yield f"{name} is missing"
        elif path.suffix == ".tsv" and not name.startswith(_FREE_FORM):
            lacking = sorted(_keys(path, name) - _keys(folder / name, name))
            if lacking:
                yield f"{name} lacks {len(lacking)}: {', '.join(lacking[:KEYS_SHOWN])}"


def _keys(path: Path, name: str) -> set[str]:
    header, *rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    width = 2 if header[0] in ("kind", "food") and name not in _OWN_ROWS else 1
    return {" ".join(row[:width]) for row in rows}


if __name__ == "__main__":
    print("\n".join(gaps(data.LANGUAGES / sys.argv[1])) or "No file or key is missing.")
