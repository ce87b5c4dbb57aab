"""Queries made without the reader."""

from hypothesis import strategies as st

from engine import Query

OFTEN_EXCLUDED = ("lemon", "milk", "sugar", "grape", "mint", "cherry", "tomato", "tea", "garlic")


def query_of(engine, *names, without=(), diets=(), kind=None, **more):
    by_name = engine.lexicon.by_name
    return Query(
        tuple(by_name[name] for name in names),
        tuple(by_name[name] for name in without),
        frozenset(diets),
        kind=kind and by_name[kind],
        **more,
    )


def restrictions(engine):
    """Excluded foods and diets, as `Query` takes them."""
    foods = st.sampled_from([engine.lexicon.by_name[name] for name in OFTEN_EXCLUDED])
    foods |= st.sampled_from(engine.lexicon.ingredients)
    diets = st.frozensets(st.sampled_from(engine.diets.names), max_size=3)
    return st.tuples(st.lists(foods, max_size=3).map(tuple), diets)
