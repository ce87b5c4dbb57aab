"""From recipes to the ratings that lists are picked from."""

import numpy as np
from scipy import sparse

from engine.build import neighbours
from engine.build.counts.counting import Recipes
from engine.build.draft import Draft
from engine.build.ratings import relatives
from engine.build.ratings.appeal import appeal_of, basics, damping_of_overused
from engine.build.ratings.listable import ListablePairs
from engine.build.ratings.meant import beside_main, how_meant, mixed, uses_by_course
from engine.build.ratings.origins import origins_of
from engine.build.ratings.partners import own_partners, recipe_weights
from engine.build.ratings.parts import as_ratings
from engine.build.ratings.passes import Paths, take_passes
from engine.build.ratings.support import support_of
from engine.build.ratings.surprises import surprises
from engine.build.settings import Settings
from engine.build.sparse_rows import (
    TINY,
    as_sparse,
    best_of,
    rows_of,
    times_columns,
    times_rows,
)
from engine.counts import Scores
from engine.knowledge.dishes import COURSES
from engine.knowledge.lexicon import Lexicon
from engine.ranking.flavours import THIN_PROFILE, Flavours
from engine.ranking.ratings import SURPRISES

USE_NEIGHBOURS = 20
LEADING = 7  # partners from a food's own dishes


def add_ratings(draft: Draft, recipes: Recipes, lexicon: Lexicon, settings: Settings) -> None:
    """Add the ratings to a draft that has its counts and its flavours."""
    corpus, listable = draft.corpus(len(lexicon)), ListablePairs(lexicon, recipes.foods.families)
    weights = recipe_weights(recipes, lexicon, settings)
    support = support_of(recipes, corpus, lexicon)
    appeal = appeal_of(lexicon, corpus.recipes, settings)
    uses = uses_by_course(recipes)
    trust, votes = uses.trust(), uses.votes()
    own = [
        support.applied(own_partners(recipes, place, weights, listable, settings), appeal, trust)
        for place in range(1, len(COURSES) + 1)
    ]
    all_courses = mixed(own, votes)
    may_borrow = np.full(len(lexicon), settings.kin)
    kin = relatives.kin(lexicon, trust, may_borrow, times_columns(all_courses, ~basics(lexicon)))
    meant = how_meant(votes, lexicon, trust, kin)
    likeness, origins = _likeness(draft, lexicon, all_courses, trust, settings), origins_of(recipes)
    paths = [Paths(likeness, kin.in_course(shares), origins) for shares in beside_main(meant).T]
    ceiling = _least_of_leading(times_columns(all_courses * support.in_classics, appeal))
    parts = [
        take_passes(times_columns(partners, appeal), its_paths, ceiling)
        for partners, its_paths in zip(own, paths, strict=True)
    ]
    totals = [listable.only(one.total) for one in parts]
    damping = damping_of_overused(mixed(totals, meant), lexicon, trust, settings)
    for course, one, total in zip(COURSES, parts, totals, strict=True):
        draft.put_table(course, as_ratings(one, times_columns(total, damping)))
    draft.put_table(
        SURPRISES,
        surprises(recipes, weights, lexicon, listable, Flavours(draft), corpus.recipes, kin),
    )
    draft.arrays |= {"meant": meant, "trust": trust, "appeal": appeal * damping}


def _least_of_leading(from_dishes: sparse.csr_array) -> Scores:
    """A rare food's own dishes come before anything borrowed."""
    leading = rows_of(best_of(from_dishes, LEADING))
    return np.array([min(row.values(), default=np.inf) for row in leading], dtype=np.float32)


def _likeness(
    draft: Draft,
    lexicon: Lexicon,
    partners: sparse.csr_array,
    trust: Scores,
    settings: Settings,
) -> sparse.csr_array:
    """Return each food's neighbours by use and by flavour, with their weights."""
    foods = lexicon.ingredients
    tasting = neighbours.by_flavour(draft, lexicon, trust, THIN_PROFILE)
    may_lend = (trust >= relatives.WELL_KNOWN) & ~lexicon.mask(i for i in foods if i.is_group)
    by_use = as_sparse(neighbours.by_use(partners, may_lend, USE_NEIGHBOURS))
    by_use = times_rows(by_use, 1 / np.maximum(by_use.sum(axis=1), TINY))
    by_flavour = as_sparse(relatives.by_flavour(lexicon, tasting, trust))
    return times_rows(by_use * settings.use + by_flavour * settings.flavour, trust)
