"""From recipes to the ratings that lists are picked from."""

import numpy as np
from scipy import sparse

from engine.build import neighbours, relatives
from engine.build.appeal import appeal_of, basics, damping_of_hubs
from engine.build.counting import Recipes
from engine.build.grounds import grounds_of
from engine.build.links import as_sparse, best_of, rows_of, strongest, times_columns, times_rows
from engine.build.origins import origins_of
from engine.build.partners import Advice, own_partners, recipe_weights
from engine.build.passes import Paths, as_ratings, take_passes
from engine.build.settings import Settings
from engine.build.surprises import surprises
from engine.counts import Integers, Scores
from engine.knowledge.dishes import COURSES
from engine.knowledge.lexicon import Lexicon
from engine.model import Draft
from engine.ranking.courses import FAINT
from engine.ranking.flavours import THIN_PROFILE, Flavours
from engine.ranking.plain import FORWARD_NEIGHBOURS
from engine.ranking.ratings import SURPRISES

LOOKS_ALIKE = 0.25  # Jaccard index
USE_NEIGHBOURS = 20
LEADING = 7  # partners from a food's own dishes
KIN_VOTE, FAMILY_VOTE = 0.2, 0.8  # on how a food is meant


def add_ratings(draft: Draft, recipes: Recipes, lexicon: Lexicon, settings: Settings) -> None:
    """To a draft that has its counts and its flavours."""
    corpus, advice = draft.corpus(len(lexicon)), Advice(lexicon, recipes.foods.families)
    weights = recipe_weights(recipes, lexicon, settings)
    grounds = grounds_of(recipes, corpus, lexicon)
    appeal = appeal_of(lexicon, corpus.recipes, settings)
    uses = uses_by_course(recipes)
    trust, votes = relatives.trust_in_own(*(use.sum(axis=1) for use in uses)), course_votes(uses)
    own = [
        grounds.applied(own_partners(recipes, place, weights, advice, settings), appeal, trust)
        for place in range(1, len(COURSES) + 1)
    ]
    mixed = _mixed(own, votes)
    may_borrow = np.full(len(lexicon), settings.kin)
    kin = relatives.kin(lexicon, trust, may_borrow, times_columns(mixed, ~basics(lexicon)))
    meant = _meant(votes, lexicon, trust, kin)
    likeness, origins = _likeness(draft, lexicon, mixed, trust, settings), origins_of(recipes)
    paths = [Paths(*likeness, kin.in_course(shares), origins) for shares in _beside_main(meant).T]
    ceiling = _least_of_leading(times_columns(mixed * grounds.in_classics, appeal))
    parts = [
        take_passes(times_columns(partners, appeal), its_paths, ceiling)
        for partners, its_paths in zip(own, paths, strict=True)
    ]
    totals = [advice.only(one.total) for one in parts]
    damping = damping_of_hubs(_mixed(totals, meant), lexicon, trust, settings)
    for course, one, total in zip(COURSES, parts, totals, strict=True):
        draft.put_table(course, as_ratings(one, times_columns(total, damping)))
    draft.put_table(
        SURPRISES,
        surprises(recipes, weights, lexicon, advice, Flavours(draft), corpus.recipes, kin),
    )
    draft.arrays |= {"meant": meant, "trust": trust, "appeal": appeal * damping}


def uses_by_course(recipes: Recipes) -> tuple[Integers, Integers, Integers]:
    """Ingredients × courses: the recipes that hold each; the titles and classics that name it."""
    written, classics = np.flatnonzero(~recipes.is_classic), np.flatnonzero(recipes.is_classic)
    lines, titles, defined = (
        side.totals(rows, recipes.course, len(COURSES) + 1)[:, 1:]
        for side, rows in (
            (recipes.foods, written),
            (recipes.headliners, written),
            (recipes.headliners, classics),
        )
    )
    return lines, titles, defined


def course_votes(uses: tuple[Integers, Integers, Integers]) -> Scores:
    """Most eggs go into cakes, but a dish that is named after them is savoury."""
    votes = sum(
        weight * use / (use.sum(axis=1, keepdims=True) + doubt)
        for use, weight, doubt in zip(uses, (0.5, 1, 1), (10, 10, 2), strict=True)
    )
    return np.asarray(votes, dtype=np.float32)


def as_shares(votes: Scores) -> Scores:
    return np.asarray(votes / np.maximum(votes.sum(axis=1, keepdims=True), 1e-9), np.float32)


def _meant(votes: Scores, lexicon: Lexicon, trust: Scores, kin: relatives.Kin) -> Scores:
    """A jam that is known from one salad dressing is still a jam, so its family votes too."""
    shares = as_shares(votes)
    of_family = shares[[(food.family or food).index for food in lexicon.ingredients]]
    doubt = 1 - trust[:, None]
    return as_shares(votes + KIN_VOTE * kin.matrix() @ shares + FAMILY_VOTE * doubt**2 * of_family)


def _least_of_leading(from_dishes: sparse.csr_array) -> Scores:
    """A rare food's own dishes come before anything borrowed."""
    leading = rows_of(best_of(from_dishes, LEADING))
    return np.array([min(row.values(), default=np.inf) for row in leading], dtype=np.float32)


def _beside_main(meant: Scores) -> Scores:
    shares: Scores = meant / np.maximum(meant.max(axis=1, keepdims=True), 1e-9)
    return shares


def _mixed(by_course: list[sparse.csr_array], meant: Scores) -> sparse.csr_array:
    """As `Courses.mix` does for one food."""
    weights = _beside_main(meant)
    return sum(map(times_rows, by_course, (weights * (weights >= FAINT)).T))


def _likeness(
    draft: Draft,
    lexicon: Lexicon,
    partners: sparse.csr_array,
    trust: Scores,
    settings: Settings,
) -> tuple[sparse.csr_array, sparse.csr_array]:
    """The paths of the forward pass, and of the reverse pass."""
    foods = lexicon.ingredients
    tasting = neighbours.by_flavour(draft, lexicon, trust, THIN_PROFILE)
    lookalikes = (
        {o: w for o, w in near.items() if w >= LOOKS_ALIKE and foods[o].base is not food.base}
        for food, near in zip(foods, tasting, strict=True)
    )
    may_lend = (trust >= relatives.WELL_KNOWN) & ~lexicon.mask(i for i in foods if i.is_group)
    by_use = as_sparse(neighbours.by_use(partners, may_lend, USE_NEIGHBOURS))
    by_use = times_rows(by_use, 1 / np.maximum(by_use.sum(axis=1), 1e-9))
    by_flavour = as_sparse(relatives.by_flavour(lexicon, tasting, trust))
    return (
        as_sparse(strongest(lookalikes, FORWARD_NEIGHBOURS)) * settings.forward,
        times_rows(by_use * settings.use + by_flavour * settings.flavour, trust),
    )
