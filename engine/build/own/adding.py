"""Adding an operator's recipes to a model. Only the ingredients that they touch are ranked anew."""

from collections.abc import Iterator
from itertools import chain, pairwise

import numpy as np
from scipy import sparse

from engine.build.counts.counting import Recipes
from engine.build.counts.totals import add_counts
from engine.build.draft import Draft
from engine.build.ratings import relatives
from engine.build.ratings.listable import ListablePairs
from engine.build.ratings.meant import Uses, as_shares, uses_by_course
from engine.build.ratings.partners import scaled
from engine.build.ratings.parts import Parts, as_parts, as_ratings, with_rows
from engine.build.ratings.passes import borrow
from engine.build.recipes.collecting import Collector
from engine.build.sparse_rows import cells_of, times_columns, times_rows, with_values
from engine.counts import Scores
from engine.knowledge.catalogue import Catalogue
from engine.knowledge.dishes import COURSES, DishArrays
from engine.knowledge.lexicon import Lexicon
from engine.model import Model
from engine.ranking.association import strength
from engine.ranking.ratings import SURPRISES, Ratings
from engine.reader.own_titles import index_titles

OWN_AS_RECIPES = 3  # what an own recipe counts for, beside a shipped one
DOUBT = 1  # see `Association.doubt`


def with_recipes(
    shipped: Model, catalogue: Catalogue, lexicon: Lexicon, collector: Collector
) -> Draft:
    """The lexicon may have more ingredients than the model. The draft is still to be sealed."""
    shipped.check_ids([food.id for food in lexicon.ingredients])
    draft, size = Draft(dict(shipped.arrays)), len(lexicon)
    odds = draft.per_food("odds", size)
    recipes = Recipes.settled(collector.table, lexicon, catalogue.dish_kinds, odds)
    add_counts(draft, recipes, lexicon)
    _add_dishes(draft, collector.dish_arrays(recipes))
    _add_ratings(draft, recipes, lexicon, shipped)
    return draft


def _add_ratings(draft: Draft, recipes: Recipes, lexicon: Lexicon, shipped: Model) -> None:
    size, counted = len(lexicon), len(shipped.arrays["ids"])
    uses = uses_by_course(recipes)
    added = OWN_AS_RECIPES * uses.lines.sum(axis=1)
    is_new = np.arange(size) >= counted
    is_touched = (added > 0) | is_new
    # Of each ingredient's evidence, what the own recipes give.
    share = (added / np.maximum(added + shipped.corpus(size).recipes, 1)).astype(np.float32)
    own_trust = uses._replace(lines=OWN_AS_RECIPES * uses.lines).trust()
    trust = 1 - (1 - draft.per_food("trust", size)) * (1 - own_trust)
    kin = relatives.declared_kin(lexicon, trust, is_new)
    meant = draft.per_food("meant", size)
    meant = np.where(is_touched[:, None], _meant_anew(meant, uses, share, kin), meant)
    appeal = draft.per_food("appeal", size).copy()
    appeal[counted:] = np.median(appeal[:counted])

    listable, corpus = ListablePairs(lexicon, recipes.foods.families), draft.corpus(size)
    usual_share = (corpus.recipes / corpus.size).astype(np.float32)
    partners: dict[str, sparse.csr_array] = {
        course: _own_partners(recipes.pairs[course], usual_share, listable)
        + _own_partners(recipes.title_pairs[course], usual_share, listable)
        for course in COURSES
    }
    partners[SURPRISES] = sparse.csr_array((size, size), dtype=np.float32)  # only borrowed
    for name, unweighted in partners.items():
        own = times_rows(times_columns(unweighted, appeal), share)
        kept = 1 - share * (np.diff(own.indptr) > 0)
        stored = Ratings.of(draft, name, size)
        parts = _blended(as_parts(stored), kept, own, kin, is_touched.astype(np.float32))
        fresh = as_ratings(parts, listable.only(parts.total))
        draft.put_table(name, with_rows(stored, fresh, is_touched))
    draft.arrays |= {"meant": meant, "trust": trust, "appeal": appeal}


def _meant_anew(meant: Scores, uses: Uses, share: Scores, kin: relatives.Kin) -> Scores:
    votes = meant * (1 - share[:, None]) + as_shares(uses.votes()) * share[:, None]
    return as_shares(votes + kin.matrix() @ meant)


def _own_partners(
    pairs: sparse.csr_array, usual_share: Scores, listable: ListablePairs
) -> sparse.csr_array:
    """A few recipes cannot tell what chance predicts, so all the others do."""
    counts = pairs * OWN_AS_RECIPES
    seen, counts = counts.diagonal(), listable.only(counts)
    asked, answer = cells_of(counts)
    strengths = strength(counts.data, seen[asked] * usual_share[answer])
    return scaled(with_values(counts, strengths), DOUBT)


def _blended(
    stored: Parts, kept: Scores, own: sparse.csr_array, kin: relatives.Kin, touched: Scores
) -> Parts:
    """The touched rows alone. An ingredient new to the model borrows from its kin's ratings."""
    borrowed, lenders = borrow(stored.total, kin)
    lenders += times_rows(stored.lenders, touched)
    return Parts(
        times_rows(stored.own, kept * touched) + own,
        times_rows(stored.forward, kept * touched),
        times_rows(stored.reverse, kept * touched) + borrowed,
        lenders - lenders * (own > 0),
    )


def _add_dishes(draft: Draft, own: DishArrays) -> None:
    shipped = draft.table("dishes", DishArrays)
    draft.put_table("own_titles", index_titles(_titles(own), first_row=len(shipped.keys)))
    own = own._replace(
        food_ends=own.food_ends + len(shipped.foods), text_ends=own.text_ends + len(shipped.texts)
    )
    draft.put_table("dishes", DishArrays(*map(np.concatenate, zip(shipped, own, strict=True))))


def _titles(dishes: DishArrays) -> Iterator[str]:
    texts = dishes.texts.tobytes()
    for start, end in pairwise(chain([0], dishes.text_ends.data)):
        yield texts[start:end].decode().partition("\n")[0]
