"""Kinds of answer: herbs for lamb, a cheese for pear. Any family is one."""

from functools import cache

import data
from engine.knowledge.diets import Mask
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.knowledge.tables import cells, read_table

ON_OFFER = 9  # the table's first rows, which buttons and the overview show


class Kinds:
    """`kinds.tsv` widens some families by roles, and trims what a cook would not mean."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._rows = {
            lexicon.by_name[row["family"]]: row for row in read_table(data.FOODS / "kinds.tsv")
        }
        self.on_offer = list(self._rows)[:ON_OFFER]
        self.by_key = {row["key"]: family for family, row in self._rows.items()}
        self.members = cache(self._find_members)

    def key(self, kind: Ingredient) -> str:
        return self._rows[kind]["key"] if kind in self._rows else kind.name

    def _find_members(self, kind: Ingredient) -> Mask:
        lexicon, row = self._lexicon, self._rows.get(kind, {})
        roles = cells(row.get("roles", ""))
        members = {*kind.with_kinds(), *(i for i in lexicon.ingredients if i.role in roles)}
        for name in cells(row.get("without", "")):
            members.difference_update(lexicon.by_name[name].with_kinds())
        return lexicon.mask(members - {kind})
