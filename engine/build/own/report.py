"""Telling the operator what was read, what was not, and what changed."""

from collections.abc import Iterator, Sequence

from engine.build.own.extend import Extension, FileReport
from engine.engine import Engine
from engine.query import Query


def report(extension: Extension, before: Engine, after: Engine, misses: int | None) -> list[str]:
    """`misses` is how many of the lines that were not understood to quote per file."""
    own = extension.ingredients
    lines = list(changes(before, after))
    for label, names in (
        ("New ingredients", own.added),
        ("Shipped ingredients added to", own.changed),
        ("Columns of ingredients.csv ignored", own.ignored_columns),
    ):
        if names:
            lines.append(f"{label} ({len(names):,}): {_some(names)}")
    for file in extension.files:
        lines += _about_file(file, misses)
    return lines


def changes(before: Engine, after: Engine) -> Iterator[str]:
    was, now = (sum(engine.about["recipes"].values()) for engine in (before, after))
    yield f"Recipes: {was:,} before, {now:,} now ({now - was:+,})."
    gains = []
    for ingredient in after.lexicon.ingredients:
        earlier = before.lexicon.by_name.get(ingredient.name)
        if earlier and not ingredient.is_group:
            old = {entry.ingredient.name for entry in before.pair(Query((earlier,))).entries}
            new = [entry.ingredient.name for entry in after.pair(Query((ingredient,))).entries]
            if gained := [name for name in new if name not in old]:
                gains.append((new.index(gained[0]), f"{ingredient.name} gains {gained[0]}"))
    examples = _some([text for _, text in sorted(gains)], 5)
    yield f"Top tens that changed: {len(gains):,}" + (f" ({examples})." if gains else ".")


def _about_file(file: FileReport, misses: int | None) -> Iterator[str]:
    coverage = file.coverage
    yield (
        f"{file.name}: {coverage.recipes:,} recipe{'s' * (coverage.recipes != 1)} read, "
        f"{coverage.lines - coverage.missed:,} of {coverage.lines:,} lines understood."
    )
    if skipped := coverage.recipes - file.counted:
        yield f"Skipped, with fewer than two known ingredients: {skipped:,}."
    if file.unknown_cuisines:
        names = [name for name, _ in file.unknown_cuisines.most_common()]
        yield f"Cuisines not known: {_some(names)}"
    for text, times in coverage.misses.most_common(misses):
        yield f"Not understood ({times:,}×): {' '.join(text.split())}"


def _some(names: Sequence[str], most: int = 8) -> str:
    return ", ".join(names[:most]) + ", …" * (len(names) > most)
