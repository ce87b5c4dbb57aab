"""A model that is the shipped one plus the operator's files."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from engine.build.counting import Tally, as_named, pair_counts, pruned, with_families
from engine.build.files.sheets import check_size
from engine.build.own.ingredients import OwnIngredients
from engine.build.own.recipe_files import read_recipes
from engine.build.recipes import Coverage, RecipeReader
from engine.build.weights import add_weights
from engine.counts import Corpus
from engine.errors import DataError
from engine.knowledge.catalogue import Catalogue, read_catalogue
from engine.knowledge.lexicon import Lexicon
from engine.model import Draft, Model
from engine.reader.reader import Reader

OWN = "own"
# A pair this common in one file is a house pair, and leads both ingredients' lists.
HOUSE_RECIPES = 30
HOUSE_SHARE = 0.03


@dataclass
class FileReport:
    name: str
    coverage: Coverage
    counted: int = 0  # the recipes with two known ingredients or more
    unknown_cuisines: Counter[str] = field(default_factory=Counter)


@dataclass
class Extension:
    model: Draft
    ingredients: OwnIngredients
    files: list[FileReport]


def extend(
    shipped: Model,
    ingredients_file: Path | None,
    recipe_files: Sequence[Path],
    earlier_ids: Mapping[str, int],
    built_from: str,
    progress: Callable[[str], None],
) -> Extension:
    for path in recipe_files:
        check_size(path)
    catalogue = read_catalogue()
    own = OwnIngredients(catalogue, earlier_ids)
    if ingredients_file:
        own.read(ingredients_file)
    counter = _Counter(shipped, catalogue, progress)
    reports = [counter.count(path) for path in recipe_files]

    progress("Ranking")
    draft, size = Draft(dict(shipped.arrays)), len(counter.lexicon)
    draft.put_json("house", counter.house_pairs(shipped.corpus()))
    draft.put_counts("sources", pair_counts(counter.by_source, size))
    draft.put_counts("cuisines", pruned(pair_counts(counter.by_cuisine, size), counter.lexicon))
    add_weights(draft, counter.lexicon)
    about = shipped.about
    about["recipes"][OWN] = counter.by_source[OWN].recipes
    about["shipped_version"], about["built_from"] = about["version"], built_from
    draft.seal(about)
    return Extension(draft, own, reports)


class _Counter:
    def __init__(
        self, shipped: Model, catalogue: Catalogue, progress: Callable[[str], None]
    ) -> None:
        self.lexicon = Lexicon(catalogue.ingredients)
        families = with_families(self.lexicon)
        self.by_source = Tally.resumed(shipped.counts("sources"), families) | {OWN: Tally(families)}
        self.by_cuisine = Tally.resumed(shipped.counts("cuisines"), families)
        reader = Reader(catalogue, self.lexicon)
        self._reader = RecipeReader(reader, catalogue.cuisines)
        self._progress = progress
        self._house: Counter[tuple[int, int]] = Counter()

    def count(self, path: Path) -> FileReport:
        """Repeats are kept: in an operator's file, thirty like recipes are thirty."""
        reader, in_file = self._reader, Tally(as_named(self.lexicon))
        reader.coverage = Coverage()
        report = FileReport(path.name, reader.coverage)
        for number, recipe in enumerate(read_recipes(path)):
            if number % 20_000 == 0:
                self._progress(f"{path.name}: {number:,} recipes read")
            indices = {i.index for line in reader.lines(recipe) for i in line.ingredients}
            if len(indices) < 2:
                continue
            in_file.add(indices)
            self.by_source[OWN].add(indices)
            if not recipe.cuisines:
                continue
            if cuisine := reader.cuisine(recipe.cuisines[0]):
                self.by_cuisine[cuisine].add(indices)
            elif recipe.cuisines[0].strip() and len(report.unknown_cuisines) < 1000:
                report.unknown_cuisines[recipe.cuisines[0].strip()[:40]] += 1
        report.counted = in_file.recipes
        if not report.counted:
            examples = "; ".join(text for text, _ in report.coverage.misses.most_common(3))
            raise DataError(
                f"{path.name}: of {report.coverage.recipes:,} recipes found, none has two known "
                "ingredients. A table needs an “ingredients” column, or “recipe” and “ingredient”."
                + f" Not understood: {examples}"
                * bool(examples)
            )
        pairs = in_file.pairs().tocoo()
        common = (pairs.data >= max(HOUSE_RECIPES, HOUSE_SHARE * in_file.recipes)) & (
            pairs.row != pairs.col
        )
        for a, b, together in zip(
            pairs.row[common], pairs.col[common], pairs.data[common], strict=True
        ):
            self._house[int(a), int(b)] += int(together)
        return report

    def house_pairs(self, shipped: Corpus) -> list[tuple[int, int, int]]:
        """Where an ingredient has more than a list holds, those that are most news come first."""

        def news(pair: tuple[int, int]) -> float:
            is_shipped = max(pair) < len(shipped.recipes)
            known = shipped.together(*pair) if is_shipped else 0
            return self._house[pair] / (1 + float(known))

        ordered = sorted(sorted(self._house), key=news, reverse=True)
        return [(a, b, self._house[a, b]) for a, b in ordered if self.lexicon.advisable[b]]
