"""A model that is the shipped one plus the operator's recipes."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from engine.build.counting import Tally, pair_counts, pruned, with_families
from engine.build.own.cookbook import Cookbook
from engine.build.own.house_pairs import HousePairs
from engine.build.recipes import RecipeReader
from engine.build.weights import add_weights
from engine.counts import Corpus
from engine.knowledge.catalogue import Catalogue
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.model import Draft, Model
from engine.reader.reader import Reader

OWN = "own"


@dataclass
class Extension:
    model: Draft
    cookbook: Cookbook
    touched: list[str]  # the ingredients in own recipes, and their families


def extend(
    shipped: Model,
    catalogue: Catalogue,
    paths: Sequence[Path],
    folder: Path,
    progress: Callable[[str], None],
) -> Extension:
    """The catalogue has the own ingredients after the shipped ones. `paths` are in `folder`."""
    lexicon = Lexicon(catalogue.ingredients)
    reader = RecipeReader(Reader(catalogue, lexicon), catalogue.cuisines)
    cookbook, house = Cookbook(reader, progress), HousePairs()
    families = with_families(lexicon)
    by_source = Tally.resumed(shipped.counts("sources"), families) | {OWN: Tally(families)}
    by_cuisine = Tally.resumed(shipped.counts("cuisines"), families)
    used: set[Ingredient] = set()
    for own in cookbook.read(paths, folder):
        house.add(own)
        used.update(own.ingredients)
        indices = [food.index for food in own.ingredients]
        by_source[OWN].add(indices)
        for cuisine in reader.cuisines(own.recipe):
            by_cuisine.setdefault(cuisine, Tally(families)).add(indices)

    progress("Ranking")
    draft, size = Draft(dict(shipped.arrays)), len(lexicon)
    draft.put_json("house", _by_news(house.counts(), shipped.corpus(), lexicon))
    draft.put_counts("sources", pair_counts(by_source, size))
    draft.put_counts("cuisines", pruned(pair_counts(by_cuisine, size), lexicon))
    add_weights(draft, lexicon)
    about = shipped.about
    about["recipes"][OWN] = by_source[OWN].recipes
    draft.seal(about)
    touched = {wider.name for food in used for wider in (food, *food.ancestors())}
    return Extension(draft, cookbook, sorted(touched))


def _by_news(
    house: Counter[tuple[int, int]], shipped: Corpus, lexicon: Lexicon
) -> list[tuple[int, int, int]]:
    """Where an ingredient has more than a list holds, those that are most news come first."""

    def news(pair: tuple[int, int]) -> float:
        is_shipped = max(pair) < len(shipped.recipes)
        known = shipped.together(*pair) if is_shipped else 0
        return house[pair] / (1 + float(known))

    ordered = sorted(sorted(house), key=news, reverse=True)
    return [(a, b, house[a, b]) for a, b in ordered if lexicon.advisable[b]]
