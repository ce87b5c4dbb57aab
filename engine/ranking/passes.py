"""The forward and the reverse pass. The plain and the default method are two settings of them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.model import Links, Model

FORWARD_PARTNERS = 10
FORWARD_NEIGHBOURS = 4

Scores = NDArray[np.float32]


class Pass(NamedTuple):
    via: NDArray[np.intp]  # the ingredients that it went through
    ratings: Scores  # via × ingredients


class Rated(NamedTuple):
    """What one ingredient's own recipes, and each pass, give every other."""

    direct: Scores
    forward: Pass
    reverse: Pass


@dataclass(frozen=True)
class Method:
    partners: Links  # by association
    lookalikes: Links  # the forward pass: what tastes like a partner
    relatives: Links  # the reverse pass: whose partners to borrow
    clashes: Links | None  # what recipes avoid, which no pass may then bring in
    trust: Scores  # in each ingredient's own recipes
    appeal: Scores  # of each ingredient as an answer
    combine: np.ufunc  # several ratings of one ingredient: their best, or their sum
    rescale: bool  # each pass's association, from 0 to its largest

    @classmethod
    def default(cls, model: Model) -> "Method":
        return cls(
            model.links("partners"),
            model.links("lookalikes"),
            model.links("relatives"),
            model.links("clashes"),
            trust=model.arrays["trust"].astype(np.float32),
            appeal=model.arrays["appeal"].astype(np.float32),
            combine=np.add,
            rescale=False,
        )

    @classmethod
    def plain(cls, model: Model) -> "Method":
        neighbours = model.links("plain.neighbours")
        near = np.s_[:, :FORWARD_NEIGHBOURS]
        nearest = Links(neighbours.to[near], neighbours.weight[near])
        ones = np.ones(len(neighbours.to), dtype=np.float32)
        partners = model.links("plain.partners")
        return cls(partners, nearest, neighbours, None, ones, ones, np.maximum, rescale=True)

    def rate(self, query: int) -> Rated:
        partners, association = self.partners.to[query], self.partners.weight[query]
        relatives, similarity = self.relatives.to[query], self.relatives.weight[query]
        if self.rescale:
            largest = self.partners.weight[relatives[similarity > 0], 0].max(initial=association[0])
            association, similarity = (
                association / (association[0] or 1),
                similarity / (largest or 1),
            )
        association = association * self.trust[query]
        direct = np.zeros(len(self.trust), dtype=np.float32)
        direct[partners] = association
        return Rated(
            direct,
            spread(partners[:FORWARD_PARTNERS], association[:FORWARD_PARTNERS], self.lookalikes),
            spread(relatives, similarity, self.partners),
        )

    def harmony(self, query: int) -> Scores:
        """1, or less for what the query's own recipes avoid."""
        harmony = np.ones(len(self.trust), dtype=np.float32)
        if self.clashes:
            harmony[self.clashes.to[query]] = 1 - self.clashes.weight[query]
        return harmony

    def parts(self, rated: Rated) -> Scores:
        """Three rows: what recipes, the forward pass and the reverse pass give each ingredient."""
        parts = np.empty((3, len(rated.direct)), dtype=np.float32)
        parts[0] = rated.direct
        self.combine.reduce(rated.forward.ratings, out=parts[1])
        self.combine.reduce(rated.reverse.ratings, out=parts[2])
        parts *= self.appeal
        return parts


def spread(via: NDArray[np.intp], weights: Scores, links: Links) -> Pass:
    """One step along the links. Both passes are this step, taken along different links."""
    size = len(links.to)
    ratings = np.zeros(len(via) * size, dtype=np.float32)
    places = links.to[via] + np.arange(0, len(ratings), size)[:, None]
    ratings[places] = links.weight[via] * weights[:, None]
    return Pass(via, ratings.reshape(len(via), size))
