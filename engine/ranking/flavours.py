"""What two ingredients have in common, by their flavour compounds."""

from engine.knowledge.lexicon import Ingredient
from engine.model import Model

THIN_PROFILE = 5  # compounds


class Flavours:
    def __init__(self, model: Model) -> None:
        flavour = model.json("flavour")
        self.shared = model.arrays["flavour.shared"]  # profiles × profiles, the lower one first
        self._profiles = {
            name: at
            for at, name in enumerate(flavour["profiles"])
            if self.shared[at, at] >= THIN_PROFILE
        }

    def profile(self, ingredient: Ingredient) -> int | None:
        """Red onion has no profile of its own, but it is an onion."""
        line = (i for i in (ingredient, *ingredient.ancestors()) if not i.is_group)
        return next((self._profiles[i.profile] for i in line if i.profile in self._profiles), None)

    def compounds(self, a: Ingredient, b: Ingredient) -> int | None:
        cell = self._cell(a, b)
        return int(self.shared[cell]) if cell else None

    def jaccard(self, a: Ingredient, b: Ingredient) -> float | None:
        """Return the share of their compounds that both have, if both are known."""
        if not (cell := self._cell(a, b)):
            return None
        both = int(self.shared[cell])
        return both / (sum(int(self.shared[at, at]) for at in cell) - both)

    def _cell(self, a: Ingredient, b: Ingredient) -> tuple[int, int] | None:
        first, second = self.profile(a), self.profile(b)
        if first is None or second is None:
            return None
        return min(first, second), max(first, second)
