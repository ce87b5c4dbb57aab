"""Telling the operator what was read, what was not, and what changed."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from engine.build.files.file import suffix_of
from engine.build.own.cookbook import Collection, Cookbook
from engine.build.own.ingredients import OwnIngredients
from engine.build.recipes.markup import printable
from engine.engine import Engine
from engine.query import Query

MAX_COLLECTIONS = 20  # in a report that must fit a message
CHANGES_QUOTED = 5
NAMES_QUOTED = 8


def changes(before: Engine, after: Engine, names: Iterable[str]) -> Iterator[str]:
    """`names` are the ingredients whose lists to compare."""
    was, now = (sum(engine.about["recipes"].values()) for engine in (before, after))
    yield f"Recipes: {was:,} before, {now:,} now ({now - was:+,})."
    gains = []
    for name in names:
        if all(name in engine.lexicon.by_name for engine in (before, after)):
            old, new = (_top_ten(engine, name) for engine in (before, after))
            if gained := [partner for partner in new if partner not in old]:
                gains.append((new.index(gained[0]), f"{name} gains {gained[0]}"))
    examples = _some([text for _, text in sorted(gains)], CHANGES_QUOTED)
    yield f"Top tens that changed: {len(gains):,}" + (f" ({examples})." if gains else ".")


def about_ingredients(own: OwnIngredients) -> Iterator[str]:
    for label, names in (
        ("New ingredients", own.added),
        ("Shipped ingredients added to", own.changed),
        ("Left as shipped", own.overruled),
        ("Columns of ingredients.csv ignored", own.ignored_columns),
    ):
        if names:
            yield f"{label} ({len(names):,}): {_some(names)}"


def about_recipes(cookbook: Cookbook, misses: int | None) -> Iterator[str]:
    """`misses` is how many lines not understood to quote per file; None for a full report."""
    collections = list(cookbook.collections.values())
    shown = collections if misses is None else collections[:MAX_COLLECTIONS]
    if empty := cookbook.files.without_recipes:
        yield f"Files with no recipe, passed over ({len(empty):,}): {_some(empty)}"
    if others := cookbook.files.other_kinds:
        kinds = Counter(suffix_of(name) or "no suffix" for name in others).most_common()
        listed = _some([f"{times:,} {kind}" for kind, times in kinds])
        yield f"Files of other kinds, passed over ({len(others):,}): {listed}"
    for collection in shown:
        yield from _about_collection(collection, misses)
    if rest := collections[len(shown) :]:
        yield f"And {len(rest):,} more files, with {sum(c.counted for c in rest):,} recipes."


def _top_ten(engine: Engine, name: str) -> list[str]:
    food = engine.lexicon.by_name[name]
    entries = () if food.is_group else engine.pairings.pair(Query((food,))).entries
    return [entry.ingredient.name for entry in entries]


def _about_collection(collection: Collection, misses: int | None) -> Iterator[str]:
    coverage = collection.coverage
    yield (
        f"{printable(collection.name)}: "
        f"{coverage.recipes:,} recipe{'' if coverage.recipes == 1 else 's'} read, "
        f"{coverage.lines - coverage.missed:,} of {coverage.lines:,} lines understood."
    )
    if collection.skipped:
        yield f"Skipped, with fewer than two known ingredients: {collection.skipped:,}."
    if collection.unknown_cuisines:
        names = [name for name, _ in collection.unknown_cuisines.most_common()]
        yield f"Cuisines not known: {_some(names)}"
    for text, times in coverage.misses.most_common(misses):
        yield f"Not understood ({times:,}×): {text}"


def _some(names: Sequence[str], most: int = NAMES_QUOTED) -> str:
    return ", ".join(map(printable, names[:most])) + (", …" if len(names) > most else "")
