"""`ingredients.csv`: new ingredients, and more names and tags for shipped ones."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from zlib import crc32

from engine.build.checks import find_fault
from engine.build.files.file import File, fault, not_text
from engine.build.files.sheets import read_sheets
from engine.build.own.names import Names
from engine.build.recipes.markup import plain
from engine.knowledge.additions import FIRST_OWN_ID, Addition, blank_row
from engine.knowledge.catalogue import ENGLISH, read_catalogue
from engine.knowledge.lexicon import ID_BITS, Row
from engine.reader.text import phrase

MAX_DEPTH = 12  # families within families
MAX_NAME = 60  # characters
MAX_EMOJI = 4  # characters: one picture may take several
DEFAULT_ROLE = "condiment"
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

Cells = dict[str, str]  # by our name for the column


class CellError(Exception):
    pass


class OwnIngredients:
    """Checks the file against the shipped catalogue, and gives what it adds."""

    def __init__(self, earlier_ids: Mapping[str, int]) -> None:
        """`earlier_ids`, by name, are held by saved exclusions, pantries and buttons."""
        self.ids = dict(earlier_ids)
        self.added: list[str] = []
        self.changed: list[str] = []
        self.ignored_columns: list[str] = []
        self.overruled: list[str] = []  # where the shipped lexicon has its own way
        self._catalogue = read_catalogue()
        self._shipped = list(self._catalogue.ingredients)
        self._names = Names(self._catalogue)
        self._taken = set(earlier_ids.values())
        self._additions: dict[str, Addition] = {}
        self._also_tagged: dict[str, list[Row]] = {}
        self._usual_role = cache(self._find_usual_role)

    def read(self, path: Path, *, past_faults: bool = False) -> list[Addition]:
        """With `past_faults`, a bad row loses no other row, and its own food is never cleared."""
        try:
            [sheet] = read_sheets(File.read(path), self._column, ["name"])
            rows = list(sheet.rows)
        except UnicodeError as error:
            raise not_text(path.name, error) from None
        headings = zip(sheet.header, sheet.columns, strict=True)
        self.ignored_columns = [text for text, known in headings if text.strip() and not known]
        [(column, times)] = Counter(filter(None, sheet.columns)).most_common(1)
        if times > 1:
            raise fault(path.name, 1, f"two columns both mean “{column}”.")
        known = [(at, name) for at, name in enumerate(sheet.columns) if name]
        lines = [(line, {name: _tidy(row[at]) for at, name in known}) for line, row in rows]
        faulty = []
        # All the names first, as a row may refer to one further down.
        for step in (self._add_names, self._place_in_family, self._tag, self._describe):
            for line, given in lines:
                try:
                    step(given)
                except CellError as error:
                    if not past_faults:
                        raise fault(path.name, line, str(error)) from None
                    faulty.append(given["name"])
        for name in faulty:
            self._distrust(name)
        return list(self._additions.values())

    def _column(self, heading: str) -> str | None:
        key = phrase(heading).replace(" ", "")
        if (code := key.removeprefix("name")) != key and code in self._catalogue.languages:
            return code
        return next((name for name, pattern in COLUMNS.items() if re.fullmatch(pattern, key)), None)

    def _addition(self, row: Row) -> Addition:
        blank = Addition(row=blank_row(row["id"], row["name"]), names={})
        return self._additions.setdefault(row["name"], blank)

    def _add_names(self, given: Cells) -> None:
        name = " ".join(given["name"].replace("|", " ").split()).lower()
        if not re.search(r"[^\W\d]", phrase(name)) or len(name) > MAX_NAME:
            raise CellError(f"an ingredient needs a name, of up to {MAX_NAME} characters.")
        row = self._names.find(name)
        if row is None:
            self._carry_id_over(name, _listed(given.get("other_names", "")))
            row = self._new_row(name)
        elif _is_own(row):
            raise CellError(f"“{given['name']}” already has a row above.")
        else:
            self.changed.append(row["name"])
            self._addition(row)["row"]["id"] = self.ids.get(name, row["id"])  # if once own
        for code in self._catalogue.languages:
            columns = (code, "other_names") if code == ENGLISH else (code,)
            for other in [text for column in columns for text in _listed(given.get(column, ""))]:
                self._add_name(row, code, other)

    def _add_name(self, row: Row, code: str, name: str) -> None:
        owner = self._names.claim(code, name, row)
        if owner is row:
            self._addition(row)["names"].setdefault(code, []).append(name)
        elif _is_own(owner):
            raise CellError(f"“{name}” is already a name of {owner['name']}.")
        else:  # no fault, as a new release may ship any name
            self._also_tagged.setdefault(row["name"], []).append(owner)
            self.overruled.append(
                f"“{name}” stays a name of {owner['name']}, which gets the tags of {row['name']}"
            )

    def _carry_id_over(self, name: str, other_names: list[str]) -> None:
        """A renamed food keeps its id, and so its place in saved exclusions, by its old name."""
        former = next((old for old in map(str.lower, other_names) if old in self.ids), None)
        if former and name not in self.ids and former not in self._additions:
            self.ids[name] = self.ids.pop(former)

    def _distrust(self, name: str) -> None:
        """Keep only what is sure of a bad row. The contents of a new food become unknown."""
        if (whole := self._names.find(name)) and whole["name"] in self._additions:
            row = self._addition(whole)["row"]
            known = [tag for tag in row["contains"] or () if tag in self._catalogue.tags]
            row["contains"] = None if _is_own(whole) else known or None
            row["family"], row["role"] = "", DEFAULT_ROLE if _is_own(whole) else ""

    def _new_row(self, name: str) -> Row:
        if name not in self.ids:
            room = 2**ID_BITS - FIRST_OWN_ID
            start = crc32(name.encode())  # so that replicas which build apart agree
            free = (FIRST_OWN_ID + (start + step) % room for step in range(room))
            if (number := next((n for n in free if n not in self._taken), None)) is None:
                raise CellError(f"over the limit of {room:,} own ingredients.")
            self._taken.add(number)
            self.ids[name] = number
        row = blank_row(self.ids[name], name)
        self._additions[name] = Addition(row=row, names={})
        self._names.claim(ENGLISH, name, row)
        self.added.append(name)
        return row

    def _find(self, name: str) -> Row:
        if (row := self._names.find(name.replace("|", " "))) is None:
            raise CellError(f"“{name}” is not an ingredient.")
        return row

    def _with_families(self, row: Row) -> list[Row]:
        rows = [row]
        while rows[-1]["family"]:
            rows.append(self._find(rows[-1]["family"]))
            if rows[-1] is row:
                raise CellError(f"“{row['name']}” would be a kind of itself.")
            if len(rows) > MAX_DEPTH:
                raise CellError(f"“{row['name']}” is over the limit of {MAX_DEPTH} families deep.")
        return rows

    def _place_in_family(self, given: Cells) -> None:
        if not given.get("family"):
            return
        row, family = self._find(given["name"]), self._find(given["family"])
        if _is_own(row):
            row["family"] = family["name"]
            self._with_families(row)
        elif family["name"] != row["family"]:
            self._add_tags(row, family["contains"] or [])
            self.overruled.append(f"{row['name']} keeps its family, {row['family'] or 'none'}")

    def _tag(self, given: Cells) -> None:
        whole = self._find(given["name"])
        if tags := _listed(given.get("contains", "").lower()):
            for tagged in (whole, *self._also_tagged.get(whole["name"], ())):
                self._add_tags(tagged, [*tags, "meat"] if "pork" in tags else tags)

    def _describe(self, given: Cells) -> None:
        whole = self._find(given["name"])
        self._with_families(whole)  # a later row may have made them too deep
        row = self._addition(whole)["row"]
        if given.get("profile"):
            lenders = self._with_families(self._find(given["profile"]))
            row["profile"] = next((r["profile"] for r in lenders if r["profile"]), "")
            if not row["profile"]:
                raise CellError(f"“{given['profile']}” has no flavour profile to lend.")
        row["emoji"] = given.get("emoji", "")[:MAX_EMOJI] or row["emoji"]
        row["role"] = given.get("role", "").lower() or row["role"]
        if _is_own(whole) and not row["role"]:
            row["role"] = self._usual_role(row["family"], row["profile"])
        for key in ("made_with", "stand_ins"):
            row[key] += [self._find(name)["name"] for name in _listed(given.get(key, ""))]
        if cause := find_fault(row | {"role": row["role"] or whole["role"]}, self._catalogue):
            raise CellError(cause)

    def _add_tags(self, whole: Row, tags: list[str]) -> None:
        row = self._addition(whole)["row"]
        if tags:
            row["contains"] = sorted({*tags, *(row["contains"] or ())} - {"none"})

    def _find_usual_role(self, family: str, profile: str) -> str:
        kin = [r for r in self._shipped if family and family in (r["name"], r["family"])]
        kin = kin or [r for r in self._shipped if profile and r["profile"] == profile]
        roles = Counter(r["role"] for r in kin if r["role"] != "family")
        return roles.most_common(1)[0][0] if roles else DEFAULT_ROLE


def _is_own(row: Row) -> bool:
    return row["id"] >= FIRST_OWN_ID


def _tidy(cell: str) -> str:
    """With no control characters but those that part a list."""
    return re.sub(r"[\x00-\x08\x0e-\x1f]", "", plain(cell)).strip()


def _listed(cell: str) -> list[str]:
    return [part.strip() for part in re.split(r"[|,;\n]", cell) if phrase(part)]
