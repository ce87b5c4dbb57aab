"""What foods weigh by the spoon and by the piece, and how their fresh and dried forms compare."""

from collections import defaultdict
from typing import NamedTuple

import data
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.knowledge.measures import Weights
from engine.knowledge.tables import cells, read_table
from engine.query import Amount

WITH_KINDS = "*"


class Form(NamedTuple):
    """So much of a food in one state does for so much of it in another."""

    amount: Amount
    state: str
    equals: Amount
    other_state: str

    def reversed(self) -> "Form":
        return Form(self.equals, self.other_state, self.amount, self.state)


class WeightTable:
    """Kinds inherit only where the table says so: whipped cream weighs half as much as cream."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._weights: dict[Ingredient, dict[str | None, Weights]] = defaultdict(dict)
        for row in read_table(data.FOODS / "weights.tsv"):
            weights = Weights(float(row["grams_per_ml"] or 0), float(row["grams_per_piece"] or 0))
            for cell in cells(row["food"]):
                name, _, state = cell.removesuffix(")").partition(" (")
                named = lexicon.by_name[name.removesuffix(WITH_KINDS)]
                for food in named.with_kinds() if name.endswith(WITH_KINDS) else (named,):
                    self._weights[food][state or None] = weights
        self.forms = {
            lexicon.by_name[name]: Form(
                _amount(row["amount"]), row["state"], _amount(row["equals"]), row["other_state"]
            )
            for row in read_table(data.FOODS / "forms.tsv")
            for name in cells(row["food"])
        }

    def of(self, food: Ingredient, state: str | None = None) -> Weights:
        return self.by_state(food).get(state, Weights())

    def by_state(self, food: Ingredient) -> dict[str | None, Weights]:
        """Return the food's weights in each state that the table has. The plain food is None."""
        return self._weights.get(food, {})


def _amount(text: str) -> Amount:
    value, unit = text.split()
    return Amount(float(value), unit)
