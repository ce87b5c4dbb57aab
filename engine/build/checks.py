"""Checking that the written tables hold together."""

from collections import Counter

from engine.errors import DataError
from engine.knowledge.catalogue import Catalogue
from engine.knowledge.lexicon import ROLES, Row


def check_catalogue(catalogue: Catalogue) -> None:
    rows = catalogue.ingredients
    names = {row["name"] for row in rows}
    for row in rows:
        strangers = {row["family"], *row["made_with"], *row["stand_ins"]} - {""} - names
        fault = (
            f"“{min(strangers)}” is not an ingredient." if strangers else find_fault(row, catalogue)
        )
        if fault:
            raise DataError(f"The lexicon, “{row['name']}”: {fault}")
    for values in ([row["id"] for row in rows], [row["name"] for row in rows]):
        [(value, times)] = Counter(values).most_common(1)
        if times > 1:
            raise DataError(f"The lexicon has “{value}” {times} times.")


def find_fault(row: Row, catalogue: Catalogue) -> str | None:
    if row["role"] not in ROLES:
        return f"“{row['role']}” is not a role. The roles are {', '.join(sorted(ROLES))}."
    for tag in row["contains"] or ():
        if tag not in catalogue.tags:
            return f"“{tag}” is not a tag. The tags are none, {', '.join(catalogue.tags)}."
    return None
