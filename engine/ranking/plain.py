"""The forward and the reverse pass in their plain form, with PMI and the Jaccard index alone."""

from typing import NamedTuple

import numpy as np

from engine.counts import Integers, Scores
from engine.knowledge.diets import Allowance
from engine.knowledge.lexicon import Lexicon
from engine.model import Links, Model
from engine.ranking.results import Entry, Kinship, Reason

FORWARD_PARTNERS = 10
FORWARD_NEIGHBOURS = 4
REVERSE_NEIGHBOURS = 9
PART_REASONS = (Reason.RECIPES, Reason.FORWARD, Reason.REVERSE)


class Pass(NamedTuple):
    via: Integers  # the ingredients that it went through
    to: Integers  # a row for each of those
    ratings: Scores

    def link_to(self, index: int) -> int:
        """The ingredient through which this one got most."""
        return int(self.via[(self.ratings * (self.to == index)).argmax() // self.to.shape[1]])


class Rated(NamedTuple):
    parts: Scores  # three rows: what recipes, the forward and the reverse pass give each ingredient
    forward: Pass
    reverse: Pass


class PlainMethod:
    def __init__(self, model: Model, lexicon: Lexicon) -> None:
        self._ingredients, size = lexicon.ingredients, len(lexicon)
        self._partners = model.links("plain.partners", size)
        self._neighbours = model.links("plain.neighbours", size)
        near = np.s_[:, :FORWARD_NEIGHBOURS]
        self._nearest = Links(self._neighbours.to[near], self._neighbours.weight[near])

    def rate(self, query: int) -> Rated:
        """Each pass scales PMI to its largest, and an ingredient keeps its best rating."""
        partners, pmi = (column[query] for column in self._partners)
        neighbours, similarity = (column[query] for column in self._neighbours)
        largest = self._partners.weight[neighbours[similarity > 0], 0].max(initial=pmi[0])
        scaled = pmi / (pmi[0] or 1)
        forward = _spread(partners, scaled, self._nearest)
        reverse = _spread(neighbours, similarity / (largest or 1), self._partners)
        parts = np.zeros((3, len(self._partners.to)), dtype=np.float32)
        np.maximum.at(parts[0], partners, scaled)
        for part, one in ((parts[1], forward), (parts[2], reverse)):
            np.maximum.at(part, one.to.ravel(), one.ratings.ravel())
        return Rated(parts, forward, reverse)

    def explain(self, entry: Entry, rated: Rated, allowance: Allowance) -> None:
        """The largest part is the reason, with the link that gave most."""
        index = entry.ingredient.index
        parts = rated.parts[:, index]
        entry.reason = PART_REASONS[parts.argmax()]
        entry.parts = tuple((parts * entry.score / parts.sum()).tolist())
        if entry.reason is not Reason.RECIPES:
            is_forward = entry.reason is Reason.FORWARD
            link = (rated.forward if is_forward else rated.reverse).link_to(index)
            entry.via = self._ingredients[link] if allowance.foods[link] else None
            entry.kinship = None if is_forward else Kinship.FLAVOUR


def _spread(via: Integers, weights: Scores, links: Links) -> Pass:
    """One step along the links. Both passes are this step, taken along different links."""
    return Pass(via, links.to.take(via, 0), links.weight.take(via, 0) * weights[:, None])
