"""`ingredients.csv`: new ingredients, and more names and tags for shipped ones."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from zlib import crc32

from engine.build.checks import find_fault
from engine.build.files.sheets import check_size, fault, read_sheets
from engine.knowledge.catalogue import ENGLISH, Catalogue
from engine.knowledge.lexicon import ID_BITS, Lexicon, Row
from engine.knowledge.tables import cells
from engine.reader.phrasebook import Phrasebook
from engine.reader.text import phrase

FIRST_OWN_ID = 8192  # the shipped lexicon stays below
MAX_DEPTH = 12  # families within families
COLUMNS = {
    "name": "name|ingredient",
    "other_names": "othernames|aliases|synonyms",
    "family": "family",
    "role": "role",
    "emoji": "emoji",
    "contains": "contains|tags|allergens",
    "made_with": "madewith",
    "stand_ins": "standins",
    "profile": "(flavou?r)?profile|tasteslike",
}


class CellError(Exception):
    pass


class OwnIngredients:
    """Changes the catalogue in place."""

    def __init__(self, catalogue: Catalogue, earlier_ids: Mapping[str, int]) -> None:
        """`earlier_ids`, by name, keep the buttons that were sent before a reload true."""
        self._catalogue = catalogue
        self._rows = catalogue.ingredients
        self._earlier_ids = earlier_ids
        self._taken = set(earlier_ids.values())
        self._named = {
            code: {
                phrase(name): at for at, names in enumerate(language.names) for name in cells(names)
            }
            for code, language in catalogue.languages.items()
        }
        self._english = Phrasebook(ENGLISH, catalogue.languages[ENGLISH], Lexicon(self._rows))
        self._stemmed = {self._stem(name): at for name, at in self._named[ENGLISH].items()}
        self._shipped = len(self._rows)
        self._usual_role = cache(self._find_usual_role)
        self.added: list[str] = []
        self.changed: list[str] = []
        self.ignored_columns: list[str] = []

    def read(self, path: Path) -> None:
        check_size(path)
        [sheet] = read_sheets(path, self._column, {"name"})
        headings = zip(sheet.header, sheet.columns, strict=True)
        self.ignored_columns = [
            heading for heading, known in headings if heading.strip() and not known
        ]
        [(column, times)] = Counter(filter(None, sheet.columns)).most_common(1)
        if times > 1:
            raise fault(path.name, 1, f"two columns both mean “{column}”.")
        known = [(at, name) for at, name in enumerate(sheet.columns) if name]
        lines = [(line, {name: _tidy(row[at]) for at, name in known}) for line, row in sheet.rows]
        # All the names first, as a row may refer to one further down.
        for step in (self._add_names, self._describe, self._check_families):
            for line, given in lines:
                try:
                    step(given)
                except CellError as error:
                    raise fault(path.name, line, str(error)) from None
        _inherit_tags(self._rows)

    def _column(self, heading: str) -> str | None:
        key = phrase(heading).replace(" ", "")
        if key.startswith("name") and key[4:] in self._named:
            return key[4:]
        return next((name for name, pattern in COLUMNS.items() if re.fullmatch(pattern, key)), None)

    def _add_names(self, given: dict[str, str]) -> None:
        name = " ".join(given["name"].replace("|", " ").split())
        if not re.search(r"[^\W\d]", phrase(name)) or len(name) > 60:
            raise CellError("an ingredient needs a name, of up to 60 characters.")
        at = self._place(name)
        if at is None:
            at = self._add_row(name.lower())
        elif at >= self._shipped:
            raise CellError(f"“{name}” already has a row above.")
        else:
            self.changed.append(self._rows[at]["name"])
        for code, language in self._catalogue.languages.items():
            more = _listed(given.get(code, ""))
            if code == ENGLISH:
                more = [self._rows[at]["name"], *more, *_listed(given.get("other_names", ""))]
            for other in more:
                owner = self._named[code].setdefault(phrase(other), at)
                if owner != at:
                    raise CellError(f"“{other}” is already a name of {self._rows[owner]['name']}.")
            language.names[at] = "|".join(dict.fromkeys([*cells(language.names[at]), *more]))

    def _add_row(self, name: str) -> int:
        room = 2**ID_BITS - FIRST_OWN_ID
        if (number := self._earlier_ids.get(name)) is None:
            start = crc32(name.encode())  # so that replicas which build apart agree
            free = (FIRST_OWN_ID + (start + step) % room for step in range(room))
            if (number := next((n for n in free if n not in self._taken), None)) is None:
                raise CellError(f"over the limit of {room:,} own ingredients.")
            self._taken.add(number)
        self._rows.append(Row(id=number, name=name, family="", role="", emoji="", contains=None,
                              made_with=[], stand_ins=[], profile=""))  # fmt: skip
        for language in self._catalogue.languages.values():
            language.names.append("")
        self.added.append(name)
        return len(self._rows) - 1

    def _stem(self, name: str) -> str:
        return " ".join(self._english.stems(name.split(" ")))

    def _place(self, name: str) -> int | None:
        """A row for "tomatoes" is about the tomato."""
        key = phrase(name)
        return self._named[ENGLISH].get(key, self._stemmed.get(self._stem(key)))

    def _find(self, name: str) -> Row:
        if (at := self._place(name)) is None:
            raise CellError(f"“{name}” is not an ingredient.")
        return self._rows[at]

    def _line_of(self, row: Row) -> list[Row]:
        """The row and its families."""
        line = [row]
        while line[-1]["family"]:
            line.append(self._find(line[-1]["family"]))
            if line[-1] is row:
                raise CellError(f"“{row['name']}” would be a kind of itself.")
            if len(line) > MAX_DEPTH:
                raise CellError(f"“{row['name']}” is over the limit of {MAX_DEPTH} families deep.")
        return line

    def _row_of(self, given: dict[str, str]) -> Row:
        return self._find(given["name"].replace("|", " "))

    def _check_families(self, given: dict[str, str]) -> None:
        self._line_of(self._row_of(given))

    def _describe(self, given: dict[str, str]) -> None:
        row = self._row_of(given)
        if given.get("family"):
            family = self._find(given["family"])["name"]
            if row["id"] < FIRST_OWN_ID and family != row["family"]:
                raise CellError(
                    f"{row['name']} is shipped, and keeps its family ({row['family']})."
                )
            row["family"] = family
            self._line_of(row)
        if given.get("profile"):
            lenders = self._line_of(self._find(given["profile"]))
            row["profile"] = next((r["profile"] for r in lenders if r["profile"]), "")
            if not row["profile"]:
                raise CellError(f"“{given['profile']}” has no flavour profile to lend.")
        row["emoji"] = given.get("emoji", "")[:4] or row["emoji"]
        role = given.get("role", "").lower() or row["role"]
        row["role"] = role or self._usual_role(row["family"], row["profile"])
        row["made_with"] += [
            self._find(name)["name"] for name in _listed(given.get("made_with", ""))
        ]
        row["stand_ins"][:0] = [
            self._find(name)["name"] for name in _listed(given.get("stand_ins", ""))
        ]
        if tags := _listed(given.get("contains", "").lower()):
            # Tags are only ever added: a slip here must not clear a shipped allergen.
            added = {*tags, *["meat"] * ("pork" in tags)} - {"none"}
            row["contains"] = sorted(added.union(row["contains"] or ()))
        if cause := find_fault(row, self._catalogue):
            raise CellError(cause)

    def _find_usual_role(self, family: str, profile: str) -> str:
        shipped = self._rows[: self._shipped]
        kin = [r for r in shipped if family and family in (r["name"], r["family"])]
        kin = kin or [r for r in shipped if profile and r["profile"] == profile]
        roles = Counter(r["role"] for r in kin if r["role"] != "family")
        return roles.most_common(1)[0][0] if roles else "condiment"


def _inherit_tags(rows: list[Row]) -> None:
    """What a thing contains, its kinds and its products contain. Unknown spreads to products."""
    lexicon = Lexicon(rows)
    waiting = list(lexicon.ingredients)
    while waiting:
        source = waiting.pop()
        tags = rows[source.index]["contains"]
        for heir in source.products if tags is None else (*source.kinds, *source.products):
            row = rows[heir.index]
            if row["contains"] is not None and (tags is None or set(tags) - set(row["contains"])):
                row["contains"] = None if tags is None else sorted({*tags, *row["contains"]})
                waiting.append(heir)


def _tidy(cell: str) -> str:
    """One spelling of each accent, and no control characters but those that part a list."""
    return unicodedata.normalize(
        "NFC", re.sub(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f]", "", cell)
    ).strip()


def _listed(cell: str) -> list[str]:
    return [part.strip() for part in re.split(r"[|,;\n]", cell) if phrase(part)]
