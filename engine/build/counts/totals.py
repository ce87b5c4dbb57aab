"""Adding recipes to the plain counts of a model, which may start empty."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from engine.build import neighbours
from engine.build.counts.counting import Recipes, as_matrix, as_pairs, pairs_with, summed
from engine.build.counts.plain import plain_partners
from engine.build.draft import Draft
from engine.build.sparse_rows import strongest
from engine.counts import INDEX_BITS, Integers, Pairs, span
from engine.knowledge.catalogue import Catalogue
from engine.knowledge.lexicon import Lexicon
from engine.ranking.contexts import ContextArrays
from engine.ranking.plain import REVERSE_NEIGHBOURS

FEWEST_IN_CONTEXT = 3  # recipes, for a pair to be kept
FEWEST_WITH_STAPLE = 25  # or with a family: such pairs are many, and seldom asked about


def start_counts(draft: Draft, catalogue: Catalogue) -> None:
    labels = {"cuisines": list(catalogue.cuisines), "kinds": list(catalogue.dish_kinds)}
    draft.put_json("labels", labels)
    per_context = np.zeros(sum(map(len, labels.values())), dtype=np.uint32)
    none = Pairs(np.zeros(0, np.uint32), np.zeros(0, np.uint32))
    draft.put_table("pairs", none)
    draft.put_table("titles", none)
    draft.put("sources.sizes", none.counts)
    draft.put("sources.totals", np.zeros((0, 0), np.uint32))
    draft.put_table("contexts", ContextArrays(per_context, per_context, *none))
    draft.put("contexts.totals", np.zeros((0, len(per_context)), np.uint32))


def add_counts(draft: Draft, recipes: Recipes, lexicon: Lexicon) -> None:
    """The repertoire is left out: these are the counts that users see."""
    rows, size, sources = np.flatnonzero(~recipes.is_classic), len(lexicon), len(recipes.sources)
    draft.put("ids", np.array([food.id for food in lexicon.ingredients]))
    with ThreadPoolExecutor(1) as beside:  # SciPy multiplies without holding Python's lock
        contexts = beside.submit(_add_contexts, draft, recipes, rows, lexicon)
        for name, by_course in (("pairs", recipes.pairs), ("titles", recipes.title_pairs)):
            added = as_pairs(sum(by_course.values()))
            draft.put_table(name, summed(draft.table(name, Pairs), added))
        contexts.result()
    totals = recipes.foods.totals(rows, recipes.source, sources)
    sizes = np.bincount(recipes.source[rows], minlength=sources)
    draft.put("sources.totals", np.hstack([draft.per_food("sources.totals", size), totals]))
    draft.put("sources.sizes", np.concatenate([draft.arrays["sources.sizes"], sizes]))

    corpus = draft.corpus(size)
    is_food = ~lexicon.mask(food for food in lexicon.ingredients if food.is_group)
    pairs = as_matrix(corpus.pairs, size)
    draft.put_table("plain.partners", plain_partners(pairs, corpus.recipes, is_food))
    alike = neighbours.by_flavour(draft, lexicon, corpus.recipes)
    draft.put_table("plain.neighbours", strongest(alike, REVERSE_NEIGHBOURS))


def _add_contexts(draft: Draft, recipes: Recipes, rows: Integers, lexicon: Lexicon) -> None:
    labels, before = draft.json("labels"), draft.table("contexts", ContextArrays)
    columns = (recipes.cuisine, len(labels["cuisines"])), (recipes.kind, len(labels["kinds"]))
    totals = draft.per_food("contexts.totals", len(lexicon)).astype(np.int64)
    members = [rows[column[rows] == at] for column, count in columns for at in range(1, count + 1)]
    tables = []
    for place, some in enumerate(members):
        places = span(before.ends, place)
        pairs = Pairs(before.keys[places], before.counts[places])
        if len(some):
            added, added_totals = pairs_with(lexicon.advisable, recipes.foods, some)
            totals[:, place] += added_totals
            pairs = _worth_keeping(summed(pairs, added), lexicon)
        tables.append(pairs)
    draft.put("contexts.totals", totals)
    sizes = before.sizes + np.array([len(some) for some in members])
    ends = np.cumsum([len(pairs.keys) for pairs in tables])
    keys, counts = map(np.concatenate, zip(*tables, strict=True))
    draft.put_table("contexts", ContextArrays(sizes, ends, keys, counts))


def _worth_keeping(pairs: Pairs, lexicon: Lexicon) -> Pairs:
    a, b = np.divmod(pairs.keys, 1 << INDEX_BITS)
    first, second = lexicon.advisable[a], lexicon.advisable[b]
    fewest = np.where(first & second, FEWEST_IN_CONTEXT, FEWEST_WITH_STAPLE)
    kept = (pairs.counts >= fewest) & (first | second)
    return Pairs(pairs.keys[kept], pairs.counts[kept])
