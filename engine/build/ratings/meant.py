"""In which course each ingredient is meant, when a question does not say."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from engine.build.counts.counting import Recipes
from engine.build.ratings.relatives import Kin, trust_in_own
from engine.build.sparse_rows import TINY, times_rows
from engine.counts import Integers, Scores
from engine.knowledge.dishes import COURSES
from engine.knowledge.lexicon import Lexicon
from engine.ranking.courses import FAINT

# Each kind of use: its weight in the vote, and the number of uses at which it has half of that.
LINE_VOTE, TITLE_VOTE, CLASSIC_VOTE = (0.5, 10), (1, 10), (1, 2)
KIN_VOTE, FAMILY_VOTE = 0.2, 0.8


class Uses(NamedTuple):
    """Each is ingredients × courses."""

    lines: Integers  # the recipes that hold it
    titles: Integers  # those whose title names it
    classics: Integers  # the dishes of the repertoire that it defines

    def trust(self) -> Scores:
        return trust_in_own(*(use.sum(axis=1) for use in self))

    def votes(self) -> Scores:
        """Most eggs go into cakes, but a dish that is named after them is savoury."""
        votes = sum(
            weight * use / (use.sum(axis=1, keepdims=True) + half)
            for use, (weight, half) in zip(self, (LINE_VOTE, TITLE_VOTE, CLASSIC_VOTE), strict=True)
        )
        return np.asarray(votes, dtype=np.float32)


def uses_by_course(recipes: Recipes) -> Uses:
    lines, titles = (
        np.column_stack([pairs[course].diagonal() for course in COURSES]).astype(np.int32)
        for pairs in (recipes.pairs, recipes.title_pairs)
    )
    classics = np.flatnonzero(recipes.is_classic)
    defined = recipes.headliners.totals(classics, recipes.course, len(COURSES) + 1)
    return Uses(lines, titles, defined[:, 1:])


def as_shares(votes: Scores) -> Scores:
    return np.asarray(votes / np.maximum(votes.sum(axis=1, keepdims=True), TINY), np.float32)


def how_meant(votes: Scores, lexicon: Lexicon, trust: Scores, kin: Kin) -> Scores:
    """A jam that is known from one salad dressing is still a jam, so its family votes too."""
    shares = as_shares(votes)
    of_family = shares[[(food.family or food).index for food in lexicon.ingredients]]
    distrust = 1 - trust[:, None]
    return as_shares(
        votes + KIN_VOTE * kin.matrix() @ shares + FAMILY_VOTE * distrust**2 * of_family
    )


def beside_main(meant: Scores) -> Scores:
    """Each course as a share of the ingredient's main one."""
    shares: Scores = meant / np.maximum(meant.max(axis=1, keepdims=True), TINY)
    return shares


def mixed(by_course: list[sparse.csr_array], meant: Scores) -> sparse.csr_array:
    """As `Courses.mix` does for one food."""
    weights = beside_main(meant)
    return sum(map(times_rows, by_course, (weights * (weights >= FAINT)).T))
