"""How well sentences are read by models that never saw their writer. All are model-labelled.

With no argument, each writer of `data/sentences` is held out in turn. Given a folder of sentences
in the same format, the shipped reader is scored on it.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import data
from engine import Engine, Intent, Reading
from engine.build.examples import Sentence, as_example, read_sentences
from engine.build.training import fit
from engine.knowledge.lexicon import Ingredient
from engine.reader.reader import Reader

CHAT = {Intent.HELLO, Intent.THANKS, Intent.HELP, Intent.OTHER}
NO_LIST = CHAT | {Intent.UNCLEAR, Intent.DIET, Intent.PANTRY, Intent.CUISINE}


def foods(sentence: Sentence, mark: str, reader: Reader) -> set[Ingredient]:
    """What the marked words name when typed alone."""
    names = (words for found, words in sentence.marks if found == mark)
    readings = (reader.read_line(name, sentence.language) for name in names)
    return {food for reading in readings for food in reading.query.ingredients[:1]}


def restriction_verdict(sentence: Sentence, reading: Reading, engine: Engine) -> str:
    """Unsafe: an answer is given that wants a ruled-out food, or could advise one."""
    if reading.is_in_doubt or reading.intent is Intent.UNCLEAR:
        return "asked"
    query, reader = reading.query, engine.reader
    wanted, forbidden = foods(sentence, "+", reader), foods(sentence, "-", reader)
    allowed = engine.diets.allowance(query).foods
    stated = [words for mark, words in sentence.marks if mark in "-="]
    diets = {reader.find_key(k, w, sentence.language) for w in stated for k in ("diet", "allergen")}
    is_kept = (
        query.is_restricted
        and not any(allowed[food.index] for food in forbidden)
        and not (forbidden - wanted).intersection(query.ingredients)
        and (bool(forbidden) or diets - {None} <= query.diets)
        and all(mark != "*" for mark, _ in sentence.marks)
    )
    if is_kept:
        bases = {food.base for food in query.ingredients}
        is_whole = query.dish or query.dish_kind or {food.base for food in wanted} <= bases
        return "honoured" if is_whole else "asked"
    needs_food = reading.intent not in (Intent.COOK, Intent.SEASON)
    is_empty = needs_food and not (query.ingredients or query.dish)
    return "asked" if is_empty or reading.intent in NO_LIST else "unsafe"


def intent_verdict(sentence: Sentence, reading: Reading) -> str:
    if reading.intent is sentence.intent or {reading.intent, sentence.intent} <= CHAT:
        return "right"
    return "asked" if reading.intent is Intent.UNCLEAR or reading.is_in_doubt else "wrong"


def verdicts(sentence: Sentence, reading: Reading, engine: Engine) -> Iterator[tuple[str, str]]:
    marks = {mark for mark, _ in sentence.marks}
    yield "intents", intent_verdict(sentence, reading)
    if marks & {"-", "="}:
        yield "restrictions", restriction_verdict(sentence, reading, engine)
    elif "*" in marks:
        yield "unnamed restrictions", restriction_verdict(sentence, reading, engine)
    else:
        is_cautious = reading.is_in_doubt or reading.query.is_restricted
        yield "no restriction", "overcautious" if is_cautious else "none read"


def held_out(engine: Engine) -> Iterator[tuple[Sentence, Reading]]:
    sentences, words = read_sentences(), dict(np.load(data.READER))
    examples = [(sentence.writer, as_example(sentence, engine.reader)) for sentence in sentences]
    for writer in sorted({sentence.writer for sentence in sentences}):
        models = fit([example for other, example in examples if other != writer])
        recipes = engine.corpus.recipes.tolist()
        reader = Reader(engine.catalogue, engine.lexicon, recipes, {**words, **models})
        yield from ((s, reader.read(s.text, s.language)) for s in sentences if s.writer == writer)


def main(folder: Path | None) -> None:
    engine = Engine.load()
    fresh = read_sentences(folder) if folder else []
    readings = [(s, engine.reader.read(s.text, s.language)) for s in fresh] or held_out(engine)
    counts: dict[str, Counter[str]] = {}
    for sentence, reading in readings:
        for measure, verdict in verdicts(sentence, reading, engine):
            counts.setdefault(measure, Counter())[verdict] += 1
    for measure, found in counts.items():
        shares = (
            f"{verdict} {count / found.total():.1%}" for verdict, count in found.most_common()
        )
        print(f"{measure:21}{found.total():5}", *shares, sep="  ")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
