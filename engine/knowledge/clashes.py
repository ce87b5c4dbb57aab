"""Pairs that go wrong, by their traits or by name."""

from collections import defaultdict
from enum import StrEnum

from msgspec import Struct

import data
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.knowledge.tables import read_table
from engine.knowledge.tastes import Condition, Conditions, Tastes, named, rows_in

WAYS_ROUND = {
    "stops_gelatin": "cook", "bitter_dairy": "at_once", "curdles": "thicken", "drowns": "trace",
    "metallic": "crisp_drink", "wine_vegetable": "crisp_drink", "fans_heat": "sweeter_drink",
    "sours_wine": "sweeter_drink",
}  # fmt: skip


class Severity(StrEnum):
    PHYSICAL = "physical"  # it spoils the dish unless the cook takes the way round
    SLOW = "slow"  # it does so only in time, so it earns a warning and leaves the verdict alone
    AGREED = "agreed"  # cooks agree that it tastes bad, whatever the recipes say
    LIKELY = "likely"  # foods of such traits taste bad together, unless cooks have chosen them


class Clash(Struct, frozen=True):
    cause: str  # a key of the labels' kind "clash"
    severity: Severity

    @property
    def way_round(self) -> str:
        """A key of the labels' kind "way_round"."""
        return WAYS_ROUND.get(self.cause, "apart")

    @property
    def is_physical(self) -> bool:
        return self.severity in (Severity.PHYSICAL, Severity.SLOW)


GRAVITY = (Severity.PHYSICAL, Severity.AGREED, Severity.SLOW, Severity.LIKELY)
EITHER_WAY = (("first", "second"), ("second", "first"))


class Clashes:
    """`clashes.tsv` gives clashes by traits, and `bad_pairs.tsv` by names."""

    def __init__(self, lexicon: Lexicon, tastes: Tastes) -> None:
        self._traits = tastes.traits
        rows = [
            (Condition.parse(row[a]), Condition.parse(row[b]), row["cause"], row["severity"])
            for row in read_table(data.FOODS / "clashes.tsv")
            for a, b in EITHER_WAY
        ]
        self._firsts = Conditions(first for first, *_ in rows)
        self._seconds = Conditions(second for _, second, *_ in rows)
        self._by_traits = [Clash(cause, Severity(severity)) for *_, cause, severity in rows]
        self._by_names: dict[Ingredient, list[tuple[set[Ingredient], Clash]]] = defaultdict(list)
        for row in read_table(data.FOODS / "bad_pairs.tsv"):
            for a, b in EITHER_WAY:
                against = named(row[b], lexicon), Clash(row["cause"], Severity.AGREED)
                for food in named(row[a], lexicon):
                    self._by_names[food].append(against)

    def between(self, a: Ingredient, b: Ingredient) -> Clash | None:
        """Return the gravest clash of the two, which is the same either way round."""
        found = [clash for others, clash in self._by_names.get(a, ()) if b in others]
        if rows := self._firsts.met(self._traits(a)) & self._seconds.met(self._traits(b)):
            found[:0] = (self._by_traits[row] for row in rows_in(rows))
        return min(found, key=lambda clash: GRAVITY.index(clash.severity)) if found else None
