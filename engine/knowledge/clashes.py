"""Pairs that go wrong, by their traits or by name."""

from enum import StrEnum

from msgspec import Struct

import data
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.knowledge.tables import read_table
from engine.knowledge.tastes import Condition, Tastes, named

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


class Clashes:
    """`clashes.tsv` gives clashes by traits, and `bad_pairs.tsv` by names."""

    def __init__(self, lexicon: Lexicon, tastes: Tastes) -> None:
        self._tastes = tastes
        self._by_traits = [
            (Condition.parse(row[a]), Condition.parse(row[b]), row["cause"], row["severity"])
            for row in read_table(data.FOODS / "clashes.tsv")
            for a, b in (("first", "second"), ("second", "first"))
        ]
        self._by_names = [
            (named(row["first"], lexicon), named(row["second"], lexicon), row["cause"])
            for row in read_table(data.FOODS / "bad_pairs.tsv")
        ]

    def between(self, a: Ingredient, b: Ingredient) -> Clash | None:
        """Return the gravest clash of the two, which is the same either way round."""
        traits = self._tastes.traits
        found = [
            Clash(cause, Severity(severity))
            for first, second, cause, severity in self._by_traits
            if first.holds(traits(a)) and second.holds(traits(b))
        ]
        found += [
            Clash(cause, Severity.AGREED)
            for first, second, cause in self._by_names
            if (a in first and b in second) or (b in first and a in second)
        ]
        return min(found, key=lambda clash: GRAVITY.index(clash.severity), default=None)


GRAVITY = (Severity.PHYSICAL, Severity.AGREED, Severity.SLOW, Severity.LIKELY)
