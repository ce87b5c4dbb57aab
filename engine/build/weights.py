"""The tables that the two methods pass their ratings through. docs/method.md explains them."""

from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from engine.build import neighbours
from engine.build.counting import from_matrices, matrix
from engine.build.links import rows_of, strongest
from engine.counts import PairCounts
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.model import Draft, Links
from engine.ranking.association import pmi, strength
from engine.ranking.passes import FORWARD_NEIGHBOURS, HARMONY, Clashes, Method

PACKAGED = " with packaged food"
# Epicurious's recipes are edited; Ahn's Allrecipes ones are coarse, and tastyr's overlap them.
SOURCE_WEIGHTS = {"ahn epicurious": 4.0, "ahn allrecipes": 0.5, "ahn menupan": 0.5, "tastyr": 0.7}
# In so many batters and pans that a cook hardly counts them as advice.
BACKGROUND = frozenset({"egg", "milk", "butter", "brown sugar", "black pepper", "olive oil"})
PARTNERS = 120
RELATIVES = 16
COMMON = 250
WELL_KNOWN = 50  # recipes from which an ingredient's partners are worth borrowing
ASKED_ABOUT = frozenset({"protein", "seafood", "vegetable", "fruit", "herb", "spice", "nut",
                         "legume", "cheese", "aromatic"})  # fmt: skip


@dataclass(frozen=True)
class Weights:
    """The default method's settings. `benchmarks.held_out` switches them off one at a time."""

    half_trust: float = 50  # recipes at which an ingredient's own count as much as its family's
    family: float = 1
    use: float = 0.4
    flavour: float = 0.2
    forward: float = 0.08
    clashes: float = 1
    packaged: float = 0.2
    by_source: bool = True
    popularity: float = 0.15
    background: float = 0.6
    most_lists: float = 0.25  # the share of lists that one answer may stand in


def add_weights(draft: Draft, lexicon: Lexicon, weights: Weights = Weights()) -> None:
    counts = draft.counts("sources")
    recipes = counts.totals.sum(axis=0)
    pairs = _summed(counts, np.ones(len(counts.groups)))
    corpus = from_matrices({"all": (int(counts.recipes.sum()), pairs)}, len(lexicon))
    draft.put_counts("corpus", corpus)
    draft.arrays["totals"], draft.arrays["shares"] = counts.totals, counts.shares
    is_food = ~lexicon.mask(i for i in lexicon.ingredients if i.is_group)
    association = _association(counts, lexicon, weights)
    by_use = neighbours.by_use(association, is_food & (recipes >= WELL_KNOWN), 60)
    by_flavour = neighbours.by_flavour(draft, lexicon, recipes, min_compounds=5)
    trust = recipes / (recipes + weights.half_trust) if weights.family else np.ones(len(recipes))

    draft.put_links("partners", _scaled(strongest(rows_of(association), PARTNERS)))
    draft.arrays["clashes.common"], draft.arrays["clashes.harmony"] = _clashes(
        counts, pairs, lexicon.advisable, weights
    )
    tasting = [
        {other: w for other, w in near.items() if is_unlike[other]}
        for near, is_unlike in zip(
            by_flavour, map(lexicon.unlike, lexicon.ingredients), strict=True
        )
    ]
    lookalikes = (
        {o: w * weights.forward for o, w in near.items() if w >= 0.25 and lexicon.advisable[o]}
        for near in tasting
    )
    draft.put_links("lookalikes", strongest(lookalikes, FORWARD_NEIGHBOURS))
    flavour = [
        _flavour_relatives(i, tasting[i.index], lexicon, recipes) for i in lexicon.ingredients
    ]
    draft.put_links("flavour.relatives", strongest(flavour, 5))
    relatives = (
        _relatives(i, trust, by_use[i.index], flavour[i.index], weights)
        for i in lexicon.ingredients
    )
    draft.put_links("relatives", strongest(relatives, RELATIVES))
    draft.arrays["trust"] = trust.astype(np.float16)
    draft.arrays["appeal"] = _appeal(lexicon, recipes, weights).astype(np.float16)
    draft.arrays["appeal"] = _damp_hubs(Method.default(draft), lexicon, recipes, weights)

    draft.put_links("plain.partners", plain_partners(corpus, is_food))
    draft.put_links(
        "plain.neighbours", strongest(neighbours.by_flavour(draft, lexicon, recipes), 9)
    )


def plain_partners(counts: PairCounts, is_food: NDArray[np.bool_]) -> Links:
    """Each ingredient's ten partners of highest PMI, all sources taken as one."""
    pairs = _summed(counts, np.ones(len(counts.groups)))
    totals = pairs.diagonal()
    pairs = pairs.tocoo()
    kept = (pairs.row != pairs.col) & is_food[pairs.col]
    rows, columns, together = pairs.row[kept], pairs.col[kept], pairs.data[kept]
    mentions, all_pairs = totals[is_food].sum(), together[is_food[rows]].sum() / 2
    values = pmi(together, totals[rows], totals[columns], mentions, all_pairs)
    return strongest(rows_of(sparse.csr_array((values, (rows, columns)), pairs.shape)), 10)


def _summed(counts: PairCounts, weights: NDArray[np.float64]) -> sparse.csr_array:
    return sum(matrix(counts, group) * weight for group, weight in enumerate(weights))


def _association(counts: PairCounts, lexicon: Lexicon, weights: Weights) -> sparse.csr_array:
    by_group = np.array(
        [
            (SOURCE_WEIGHTS.get(group.removesuffix(PACKAGED), 1) if weights.by_source else 1)
            * (weights.packaged if group.endswith(PACKAGED) else 1)
            for group in counts.groups
        ]
    )
    pairs = _summed(counts, by_group)
    partners = zip(lexicon.ingredients, np.split(pairs.indices, pairs.indptr[1:-1]), strict=True)
    is_unlike = np.concatenate([lexicon.unlike(i)[others] for i, others in partners])
    pairs = pairs.tocoo()
    kept = lexicon.advisable[pairs.col] & is_unlike
    rows, columns = pairs.row[kept], pairs.col[kept]
    by_chance = by_group @ (counts.totals[:, rows] * counts.shares[:, columns])
    values = strength(pairs.data[kept], by_chance)
    association = sparse.csr_array((values, (rows, columns)), pairs.shape)
    association.eliminate_zeros()
    return association


def _clashes(
    counts: PairCounts, pairs: sparse.csr_array, advisable: NDArray[np.bool_], weights: Weights
) -> Clashes:
    recipes = counts.totals.sum(axis=0)
    common = np.argsort(-recipes * advisable, kind="stable")[:COMMON]
    together = pairs[:, common].toarray()
    by_chance = counts.totals.T @ counts.shares[:, common]
    firmness = np.maximum(1 - (together + 3) / (by_chance + 3), 0) * weights.clashes
    return Clashes(common, (HARMONY - np.floor(firmness * HARMONY)).astype(np.uint8))


def _scaled(partners: Links) -> Links:
    """So that every ingredient's best ten average 1, however many recipes it has."""
    usual = partners.weight[:, :10].mean(axis=1, keepdims=True)
    return Links(partners.to, partners.weight / np.maximum(usual, 1e-9))


def _flavour_relatives(
    ingredient: Ingredient, near: dict[int, float], lexicon: Lexicon, recipes: NDArray[np.int64]
) -> dict[int, float]:
    """Beer shares much with chocolate, but its partners are no advice for it."""

    def may_lend(other: Ingredient) -> bool:
        is_plain = other.base is other and (not other.made_with or bool(ingredient.made_with))
        return is_plain and other.role == ingredient.role and recipes[other.index] >= WELL_KNOWN

    usable = ((o, w) for o, w in near.items() if w >= 0.15 and may_lend(lexicon.ingredients[o]))
    return dict(islice(usable, 5))


def _relatives(
    ingredient: Ingredient,
    trust: NDArray[np.float64],
    by_use: dict[int, float],
    by_flavour: dict[int, float],
    weights: Weights,
) -> dict[int, float]:
    """The fewer recipes an ingredient has, the more it borrows."""
    doubt = 1 - trust[ingredient.index]
    relatives: dict[int, float] = {}

    def borrow(others: dict[int, float], share: float) -> None:
        for other, weight in others.items():
            relatives[other] = relatives.get(other, 0) + share * weight / sum(others.values())

    left = doubt * weights.family
    for family in ingredient.ancestors():
        borrow({family.index: 1}, left * trust[family.index])
        left *= 1 - trust[family.index]
    # Neighbours found from two or three recipes are mostly noise.
    evidence = min(1, 10 * trust[ingredient.index])
    borrow(dict(islice(by_use.items(), 8)), weights.use * (1 + 1.5 * doubt) * evidence)
    borrow(by_flavour, weights.flavour * min(1, 2 * max(by_flavour.values(), default=0)))
    kin = (*ingredient.stand_ins, *ingredient.made_with[:1])
    known_kin = {other.index: trust[other.index] for other in kin if trust[other.index] > 0.3}
    borrow(known_kin, 0.5 * doubt * weights.family)
    return relatives


def _appeal(lexicon: Lexicon, recipes: NDArray[np.int64], weights: Weights) -> NDArray[np.float64]:
    """Favours what is easy to find, and "balsamic vinegar" over a "vinegar" that means many."""
    appeal: NDArray[np.float64] = ((recipes + 1) / 1000) ** weights.popularity
    for ingredient in lexicon.ingredients:
        if sum(recipes[kind.index] for kind in ingredient.kinds) > 0.6 * recipes[ingredient.index]:
            appeal[ingredient.index] *= 0.7
        if ingredient.base.name in BACKGROUND:
            appeal[ingredient.index] *= weights.background
    return appeal


def _damp_hubs(
    method: Method, lexicon: Lexicon, recipes: NDArray[np.int64], weights: Weights
) -> NDArray[np.float16]:
    """Lowers the appeal of answers that would stand in most lists, until they no longer do."""
    bases = lexicon.advisable & lexicon.mask(i for i in lexicon.ingredients if i.base is i)
    asked = [i for i in lexicon.ingredients if bases[i.index] and i.role in ASKED_ABOUT]
    asked = [i for i in asked if recipes[i.index] >= 5]
    damping = np.ones(len(lexicon))
    if len(asked) >= 100:  # with fewer lists, shares mean nothing
        flat = replace(method, appeal=method.appeal * bases)
        scores = (flat.parts(flat.rate(i.index)).sum(axis=0) * lexicon.unlike(i) for i in asked)
        lists = strongest(
            ({o: s[o] for o in s.argpartition(-40)[-40:].tolist()} for s in scores), 40
        )
        for _ in range(30):
            best = np.argsort(-lists.weight * damping[lists.to], kind="stable")[:, :12]
            listed = np.bincount(
                np.take_along_axis(lists.to, best, 1).ravel(), minlength=len(bases)
            )
            damping *= np.minimum(1, weights.most_lists * len(asked) / np.maximum(listed, 1)) ** 0.2
    return (method.appeal * damping[[i.base.index for i in lexicon.ingredients]]).astype(np.float16)
