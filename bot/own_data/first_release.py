"""The own ingredients in a model of the first release, which held its whole catalogue."""

import json
from pathlib import Path

import numpy as np

from bot.own_data.record import Record
from engine.knowledge.additions import FIRST_OWN_ID, Addition, blank_row
from engine.knowledge.catalogue import read_catalogue
from engine.knowledge.tables import cells


def salvage(model: Path) -> Record:
    """Empty if the file is of another release, or too damaged."""
    try:
        with model.open("rb") as file:
            catalogue = json.loads(np.load(file, allow_pickle=False)["catalogue"].tobytes())
        rows, languages = catalogue["ingredients"], catalogue["languages"]
    except Exception:  # NumPy, zipfile and zlib raise a dozen kinds between them
        return Record()
    shipped = {row["id"]: row for row in read_catalogue().ingredients}
    additions = []
    for at, row in enumerate(rows):
        if row["id"] >= FIRST_OWN_ID:
            names = {code: cells(language["names"][at]) for code, language in languages.items()}
            additions.append(Addition(row=row, names=names))
        elif now := shipped.get(row["id"]):
            # The operator's tags cannot be told from those shipped then, so all of them hold.
            kept = blank_row(now["id"], now["name"])
            kept["contains"] = row["contains"] or None
            kept["made_with"] = row["made_with"]
            additions.append(Addition(row=kept, names={}))
    return Record({row["name"]: row["id"] for row in rows if row["id"] >= FIRST_OWN_ID}, additions)
