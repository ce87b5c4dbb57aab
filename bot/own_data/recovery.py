"""Recovering the own ingredients from a model whose record is missing or damaged."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from bot.own_data.record import Record
from engine.knowledge.additions import FIRST_OWN_ID, Addition, blank_row
from engine.knowledge.catalogue import read_catalogue
from engine.knowledge.tables import cells


def record_from_model(model: Path) -> Record:
    """Return an empty record if the file is too damaged."""
    try:
        with model.open("rb") as file:
            arrays = np.load(file, allow_pickle=False)
            is_first_format = "catalogue" in arrays
            held = json.loads(arrays["catalogue" if is_first_format else "additions"].tobytes())
    except Exception:  # NumPy, zipfile and zlib raise a dozen kinds between them
        return Record()
    additions = _from_catalogue(held) if is_first_format else held
    rows = (addition["row"] for addition in additions)
    return Record({row["name"]: row["id"] for row in rows if row["id"] >= FIRST_OWN_ID}, additions)


def _from_catalogue(catalogue: dict[str, Any]) -> list[Addition]:
    """A model of the first format held its whole catalogue."""
    rows, languages = catalogue["ingredients"], catalogue["languages"]
    now = read_catalogue()
    shipped = {row["id"]: row for row in now.ingredients}
    taken = {code: set(cells("|".join(book.names))) for code, book in now.languages.items()}
    additions = []
    for at, row in enumerate(rows):
        names = {
            code: [name for name in cells(language["names"][at]) if name not in taken[code]]
            for code, language in languages.items()
        }
        if row["id"] >= FIRST_OWN_ID:
            additions.append(Addition(row=row, names=names))
        elif row["id"] in shipped:
            # The operator's tags cannot be told from those shipped then, so all of them hold.
            kept = blank_row(row["id"], shipped[row["id"]]["name"])
            kept["contains"], kept["made_with"] = row["contains"] or None, row["made_with"]
            additions.append(Addition(row=kept, names=names))
    return additions
