"""The operator's ingredients, laid over the shipped catalogue whenever it loads."""

from collections.abc import Iterable, Sequence
from typing import TypedDict

from engine.knowledge.catalogue import ENGLISH, Catalogue
from engine.knowledge.lexicon import Ingredient, Lexicon, Row

FIRST_OWN_ID = 8192  # the shipped lexicon stays below


class Addition(TypedDict):
    """A new ingredient, or what is added to a shipped one. Blank parts of its row add nothing."""

    row: Row
    names: dict[str, list[str]]  # by language


def blank_row(number: int, name: str) -> Row:
    return Row(id=number, name=name, family="", role="", emoji="", contains=None,
               made_with=[], stand_ins=[], profile="")  # fmt: skip


def lay_over(catalogue: Catalogue, additions: Sequence[Addition]) -> Catalogue:
    """Changes it in place. The additions may have been made to an earlier release's catalogue."""
    rows = catalogue.ingredients
    by_id = {row["id"]: row for row in rows}
    by_name = {row["name"]: row for row in rows}
    targets = []
    for given in (addition["row"] for addition in additions):
        row = by_id.get(given["id"]) or by_name.get(given["name"])
        if row is None:
            rows.append(row := blank_row(given["id"], given["name"]))
        elif row["id"] != given["id"]:  # it has been shipped since
            catalogue.former_ids[given["id"]] = row["id"]
        by_name[given["name"]] = row
        targets.append(row)

    def present(names: Iterable[str]) -> list[str]:
        return [by_name[name]["name"] for name in names if name in by_name]

    for row, addition in zip(targets, additions, strict=True):
        given = addition["row"]
        if row["id"] >= FIRST_OWN_ID:
            row["family"] = "".join(present([given["family"]]))
            catalogue.languages[ENGLISH].add_names(row["name"], [row["name"]])
        for key in ("role", "emoji", "profile"):
            row[key] = given[key] or row[key]
        row["made_with"] = list(dict.fromkeys(row["made_with"] + present(given["made_with"])))
        row["stand_ins"] = list(dict.fromkeys(present(given["stand_ins"]) + row["stand_ins"]))
        catalogue.own_stand_ins[row["name"]] = present(given["stand_ins"])
        if given["contains"] is not None:
            # Tags are only ever added: a slip here must not clear a shipped allergen.
            row["contains"] = sorted({*given["contains"], *(row["contains"] or ())})
        for code, names in addition["names"].items():
            catalogue.languages[code].add_names(row["name"], names)
    if additions:
        _inherit_tags(rows)
    return catalogue


def tags_passed_on(tags: Iterable[str], heir: Ingredient) -> set[str]:
    """Olives are cured in salt, but their oil holds none."""
    return set(tags) - {"salt"} if heir.role == "fat" else set(tags)


def _inherit_tags(rows: list[Row]) -> None:
    """What a thing contains, its kinds and its products contain. Unknown spreads to products."""
    lexicon = Lexicon(rows)
    waiting = list(lexicon.ingredients)
    while waiting:
        source = waiting.pop()
        tags = rows[source.index]["contains"]
        for heir in source.products if tags is None else (*source.kinds, *source.products):
            row = rows[heir.index]
            passed = None if tags is None else tags_passed_on(tags, heir)
            if row["contains"] is not None and (passed is None or passed - set(row["contains"])):
                row["contains"] = None if passed is None else sorted({*passed, *row["contains"]})
                waiting.append(heir)
