"""Whether a pair is a classic or a clash. Lists and verdicts both ask here, so they agree."""

from engine.knowledge.clashes import Clash, Severity
from engine.knowledge.lexicon import Ingredient
from engine.ranking.citations import CONFIRMING_TITLES, Citations, make_a_classic
from engine.resources import Resources

FAMOUS_TITLES = 20  # recipes whose title names both


class Judge:
    def __init__(self, resources: Resources, citations: Citations) -> None:
        self._written = resources.written
        self._corpus = resources.corpus
        self._citations = citations

    def is_classic(self, a: Ingredient, b: Ingredient) -> bool:
        """Tell whether the two define a dish of the repertoire that is known well enough."""
        return make_a_classic(self._citations.defined_by(a, b), self._titles(a, b))

    def is_written(self, a: Ingredient, b: Ingredient) -> bool:
        partners = self._written.partners
        return partners.is_headline(a, b) or partners.is_find(a, b)

    def clash(self, a: Ingredient, b: Ingredient) -> Clash | None:
        """Return their clash, unless it is only likely and cooks have chosen the pair."""
        clash = self._written.clashes.between(a, b)
        if clash and clash.severity is Severity.LIKELY:
            is_chosen = self._titles(a, b) >= CONFIRMING_TITLES or self.is_written(a, b)
            return None if is_chosen or self.is_classic(a, b) else clash
        return clash

    def tastes_bad(self, a: Ingredient, b: Ingredient) -> bool:
        """Tell whether they clash in a way that no technique mends."""
        clash = self.clash(a, b)
        return clash is not None and not clash.is_physical

    def is_surprising(self, a: Ingredient, b: Ingredient) -> bool:
        """Tell whether a pair is neither famous nor bad."""
        is_famous = self._titles(a, b) >= FAMOUS_TITLES or self._written.partners.is_headline(a, b)
        return not (is_famous or self.is_classic(a, b) or self.tastes_bad(a, b))

    def _titles(self, a: Ingredient, b: Ingredient) -> int:
        return self._corpus.titles.one(a.index, b.index)
