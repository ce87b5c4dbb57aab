"""How often typed text is read rightly, on model-labelled cases kept apart from its making."""

import sys
from collections import Counter, defaultdict
from pathlib import Path

from engine.engine import Engine
from engine.knowledge.lexicon import Ingredient
from engine.knowledge.tables import read_table

CASES = Path(__file__).with_name("typed_texts.tsv")


def fits(found: Ingredient, expected: str) -> bool:
    """A listed name or a kind of one, but never a wider food."""
    return any(food.name in expected.split("|") for food in (found, *found.ancestors()))


def verdict(engine: Engine, case: dict[str, str]) -> str:
    reading = engine.reader.read(case["text"].replace("\\n", "\n"), case["language"])
    found, expected = reading.query.ingredients, case["expected"].split(" + ")
    if expected == ["-"]:
        return "wrong" if found else "right"
    if not all(any(fits(food, names) for names in expected) for food in found):
        return "wrong"
    if len(found) == len(expected):
        return "right"
    asked = any(fits(guess, names) for guess in reading.suggestions for names in expected)
    return "asked" if asked else "missed"


def main(path: Path) -> None:
    engine = Engine.load()
    verdicts: dict[str, Counter[str]] = defaultdict(Counter)
    for case in read_table(path):
        verdicts[case["kind"]][verdict(engine, case)] += 1
    verdicts["all"] = sum(verdicts.values(), Counter())
    for kind, counts in verdicts.items():
        shares = (
            f"{v} {counts[v] / counts.total():6.1%}" for v in ("right", "asked", "missed", "wrong")
        )
        print(f"{kind:9}{counts.total():4} ", *shares, sep="  ")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else CASES)
