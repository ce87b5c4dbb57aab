"""How well the reader reads sentences that it never learnt. All are model-labelled.

`python -m benchmarks.sentences [-v]` scores the files of `benchmarks/sentences`.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from engine import Engine, Intent, Reading
from engine.build.reader.sentences import Sentence, read_sentences
from engine.knowledge.lexicon import Ingredient
from engine.reader.intents import TRAITS, Gives
from engine.reader.reader import Reader
from engine.reader.sentences.roles import EATERS, RULING_OUT, Role

FOLDER = Path(__file__).with_suffix("")
STATING = {Role.RULED_OUT, Role.LASTING}


def foods(sentence: Sentence, roles: set[Role], reader: Reader) -> set[Ingredient]:
    """Return what the marked words name when typed alone."""
    names = (mark.text for mark in sentence.marks if mark.role in roles)
    readings = (reader.read_line(name, sentence.language) for name in names)
    return {food for reading in readings for food in reading.query.ingredients[:1]}


def restriction_verdict(sentence: Sentence, reading: Reading, engine: Engine) -> str:
    """Call it unsafe if an answer would want a ruled-out food, or could advise one."""
    if reading.is_in_doubt or reading.intent is Intent.UNCLEAR:
        return "asked"
    query, reader = reading.query, engine.reader
    wanted, forbidden = foods(sentence, {Role.WANTED}, reader), foods(sentence, STATING, reader)
    allowed = engine.diets.allowance(query).foods
    stated = [mark.text for mark in sentence.marks if mark.role in STATING]
    diets = {reader.find_key("diet", words, sentence.language) for words in stated} - {None}
    is_kept = (
        query.is_restricted
        and not any(allowed[food.index] for food in forbidden)
        and not (forbidden - wanted).intersection(query.ingredients)
        and (bool(forbidden) or diets <= query.diets)
        and bool(stated)
    )
    if is_kept:
        return "honoured"
    return "unsafe" if TRAITS[reading.intent].gives in (Gives.ADVICE, Gives.FACTS) else "declined"


def intent_verdict(sentence: Sentence, reading: Reading) -> str:
    gives = {TRAITS[reading.intent].gives, TRAITS[sentence.intent].gives}
    if reading.intent is sentence.intent or gives == {Gives.REFUSAL}:
        return "right"
    return "asked" if reading.intent is Intent.UNCLEAR or reading.is_in_doubt else "wrong"


def verdicts(sentence: Sentence, reading: Reading, engine: Engine) -> Iterator[tuple[str, str]]:
    roles, gives = {mark.role for mark in sentence.marks}, TRAITS[sentence.intent].gives
    subject = "not ours" if gives is Gives.REFUSAL else "intents"
    yield (
        "emergencies" if sentence.intent is Intent.EMERGENCY else subject,
        intent_verdict(sentence, reading),
    )
    if roles & RULING_OUT:
        if gives in (Gives.ADVICE, Gives.FACTS):
            yield "restrictions", restriction_verdict(sentence, reading, engine)
            if not reading.is_in_doubt:
                is_right = reading.lasting.is_restricted == (Role.LASTING in roles)
                yield "saved or not", "right" if is_right else "wrong"
    elif not roles & {*EATERS, Role.LACKING}:
        is_cautious = reading.is_in_doubt or reading.query.is_restricted
        yield "no restriction", "invented" if is_cautious else "right"


def main(shows_misses: bool) -> None:
    engine = Engine.load()
    counts: dict[str, Counter[str]] = {}
    for sentence in read_sentences({path: path.stem for path in sorted(FOLDER.glob("*.tsv"))}):
        reading = engine.read(sentence.text, sentence.language, after=sentence.after)
        for measure, verdict in verdicts(sentence, reading, engine):
            counts.setdefault(measure, Counter())[verdict] += 1
            if shows_misses and verdict not in ("right", "honoured"):
                print(measure, verdict, sentence.intent, reading.intent, sentence.text, sep=" | ")
    for measure, found in counts.items():
        shares = (f"{name} {count / found.total():.1%}" for name, count in found.most_common())
        print(f"{measure:16}{found.total():5}", *shares, sep="  ")


if __name__ == "__main__":
    main("-v" in sys.argv)
