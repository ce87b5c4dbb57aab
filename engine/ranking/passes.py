"""The forward and the reverse pass. The plain and the default method are two settings of them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.counts import Integers
from engine.model import Links, Model

FORWARD_PARTNERS = 10
FORWARD_NEIGHBOURS = 4
HARMONY = 64

Scores = NDArray[np.float32]


class Pass(NamedTuple):
    via: Integers  # the ingredients that it went through
    to: Integers  # a row for each of those
    ratings: Scores

    def link_to(self, index: int) -> int:
        """The ingredient through which this one got most."""
        return int(self.via[(self.ratings * (self.to == index)).argmax() // self.to.shape[1]])


class Rated(NamedTuple):
    """What one ingredient's own recipes, and each pass, give every other."""

    direct: Scores
    forward: Pass
    reverse: Pass


class Clashes(NamedTuple):
    """What recipes keep away from each ingredient, which no pass may then bring in."""

    common: Integers  # the foods common enough to tell
    harmony: Integers  # ingredients × those, from 1 to HARMONY


@dataclass(frozen=True)
class Method:
    partners: Links  # by association
    lookalikes: Links  # the forward pass: what tastes like a partner
    relatives: Links  # the reverse pass: whose partners to borrow
    clashes: Clashes | None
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
            Clashes(model.arrays["clashes.common"], model.arrays["clashes.harmony"]),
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
            harmony[self.clashes.common] = self.clashes.harmony[query] / np.float32(HARMONY)
        return harmony

    def parts(self, rated: Rated) -> Scores:
        """Three rows: what recipes, the forward pass and the reverse pass give each ingredient."""
        parts = np.zeros((3, len(rated.direct)), dtype=np.float32)
        parts[0] = rated.direct
        for part, one in ((parts[1], rated.forward), (parts[2], rated.reverse)):
            self.combine.at(part, one.to.ravel(), one.ratings.ravel())
        parts *= self.appeal
        return parts


def spread(via: Integers, weights: Scores, links: Links) -> Pass:
    """One step along the links. Both passes are this step, taken along different links."""
    return Pass(via, links.to.take(via, 0), links.weight.take(via, 0) * weights[:, None])
