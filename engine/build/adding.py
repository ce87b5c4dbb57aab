"""Adding an operator's recipes to a model. Only the ingredients that they touch are ranked anew."""

from collections.abc import Iterator
from itertools import chain, pairwise

import numpy as np
from scipy import sparse

from engine.build import relatives
from engine.build.collecting import Collector
from engine.build.counting import Recipes
from engine.build.links import cells_of, times_rows, with_values
from engine.build.partners import Advice, scaled
from engine.build.passes import Parts, as_parts, as_ratings, borrow, with_rows
from engine.build.ranking import as_shares, course_votes, uses_by_course
from engine.build.totals import add_counts
from engine.counts import Scores
from engine.knowledge.catalogue import Catalogue
from engine.knowledge.dishes import COURSES, DishArrays
from engine.knowledge.lexicon import Lexicon
from engine.model import Draft, Model
from engine.query import Course
from engine.ranking.association import strength
from engine.ranking.ratings import SURPRISES, Ratings
from engine.reader.own_titles import index_titles

OWN_AS_RECIPES = 3  # what an own recipe counts for, beside a shipped one
DOUBT = 1


def with_recipes(
    shipped: Model, catalogue: Catalogue, lexicon: Lexicon, collector: Collector
) -> Draft:
    """The lexicon may have more ingredients than the model. The draft is still to be sealed."""
    size, counted = len(lexicon), len(shipped.arrays["ids"])
    shipped.check_ids([food.id for food in lexicon.ingredients])
    draft = Draft(dict(shipped.arrays))
    odds = draft.per_food("odds", size)
    recipes = Recipes.settled(collector.table, lexicon, catalogue.dish_kinds, odds)
    before = draft.corpus(size).recipes
    add_counts(draft, recipes, lexicon)
    _add_dishes(draft, collector.dish_arrays(recipes))

    uses = lines, titles, _ = uses_by_course(recipes)
    added = lines.sum(axis=1)
    is_new = np.arange(size) >= counted
    is_touched = (added > 0) | is_new
    share = (OWN_AS_RECIPES * added / np.maximum(OWN_AS_RECIPES * added + before, 1)).astype(
        np.float32
    )
    own_trust = relatives.trust_in_own(OWN_AS_RECIPES * added, titles.sum(axis=1), 0 * added)
    trust = 1 - (1 - draft.per_food("trust", size)) * (1 - own_trust)
    kin = relatives.declared_kin(lexicon, trust, is_new)
    meant = draft.per_food("meant", size)
    votes = meant * (1 - share[:, None]) + as_shares(course_votes(uses)) * share[:, None]
    meant = np.where(is_touched[:, None], as_shares(votes + kin.matrix() @ meant), meant)
    appeal = draft.per_food("appeal", size).copy()
    appeal[counted:] = np.median(appeal[:counted])

    advice, usual_share = (
        Advice(lexicon, recipes.foods.families),
        (before + added) / draft.corpus(size).size,
    )
    for name in (*COURSES, SURPRISES):
        own = _own_partners(recipes, name, usual_share, advice)
        own = times_rows(with_values(own, own.data * appeal[own.indices]), share)
        kept = 1 - share * (np.diff(own.indptr) > 0)
        stored = Ratings.of(draft, name, size)
        parts = _blended(as_parts(stored), kept, own, kin, is_touched.astype(np.float32))
        draft.put_table(
            name, with_rows(stored, as_ratings(parts, advice.only(parts.total)), is_touched)
        )
    draft.arrays["ready"] = ready = draft.per_food("ready", size).copy()
    ready["score"][is_touched] = 0  # these lists are picked when they are asked for
    draft.arrays |= {"meant": meant, "trust": trust, "appeal": appeal}
    return draft


def _own_partners(
    recipes: Recipes, course: str, usual_share: Scores, advice: Advice
) -> sparse.csr_array:
    """A few recipes cannot tell what chance predicts, so all the others do."""
    partners = sparse.csr_array(recipes.foods.families.shape, dtype=np.float32)
    for by_course in (recipes.pairs, recipes.title_pairs) if course in COURSES else ():
        counts = by_course[Course(course)] * OWN_AS_RECIPES
        seen, counts = counts.diagonal(), advice.only(counts)
        asked, answer = cells_of(counts)
        strengths = strength(counts.data, seen[asked] * usual_share[answer])
        partners += scaled(with_values(counts, strengths), DOUBT)
    return partners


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
