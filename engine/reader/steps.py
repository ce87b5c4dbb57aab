"""Each step of one reading, in words, for `foodpair read`."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import fields

from engine.knowledge.lexicon import Ingredient
from engine.query import Intent
from engine.reader import safety
from engine.reader.intents import TRAITS
from engine.reader.reader import Reader
from engine.reader.sentences.encoder import situation
from engine.reader.sentences.phrases import with_missed_restrictions
from engine.reader.sentences.spans import find_spans
from engine.reader.words.cues import RESTRICTING

INTENTS_SHOWN = 3


def reading_steps(
    reader: Reader, text: str, language: str, after: Intent | None = None
) -> Iterator[tuple[str, str]]:
    """Yield the name of each step with what it found."""
    reading = reader.read(text, language, after=after)
    scan = reader.scanner.message(text, reader.matchers[language], correct=True)
    yield "Language", scan.matcher.own.code
    names = (
        f"{scan.text(piece.start, piece.end)} → {_shown(meaning.ingredient or meaning.key)}"
        for piece in scan.pieces
        if (meaning := piece.meaning).ingredient or meaning.key
    )
    yield "Names", "; ".join(names)
    if reader.is_instant(text, language) or not scan.words:
        yield "Encoder", "not needed"
    else:
        prediction = reader.encoder.predict(scan.typed, situation(None, after))
        ranked = sorted(prediction.intents.items(), key=lambda item: -item[1])[:INTENTS_SHOWN]
        yield "Intent", "; ".join(f"{intent} {chance:.0%}" for intent, chance in ranked)
        spans = find_spans(scan, prediction)
        yield (
            "Roles",
            "; ".join(f"{scan.text(s.start, s.end)}: {s.role.name.lower()}" for s in spans),
        )
        cued = zip(scan.typed, scan.cues, strict=True)
        yield "Cues", "; ".join(f"{word}: {cue}" for word, cue in cued if cue in RESTRICTING)
        marked, spans = spans, with_missed_restrictions(scan, spans, TRAITS[reading.intent])
        yield "Added", "; ".join(scan.text(s.start, s.end) for s in spans if s not in marked)
        doubts = safety.find_doubts(scan, spans, TRAITS[reading.intent], prediction.intents)
        yield (
            "Doubts",
            "; ".join([*(scan.text(s.start, s.end) for s in doubts.spans), *doubts.limits]),
        )
    yield "Reading", f"{reading.intent}: {_shown(reading)}"


def _shown(value: object) -> str:
    if isinstance(value, Ingredient):
        return value.name
    if isinstance(value, Struct):
        held = ((field, getattr(value, field.name)) for field in fields(value))
        return "; ".join(
            f"{field.name} ({_shown(each)})"
            for field, each in held
            if each != field.default and field.name not in ("intent", "is_plain")
        )
    if isinstance(value, frozenset):
        value = tuple(sorted(value, key=str))
    return ", ".join(map(_shown, value)) if isinstance(value, tuple) else str(value)
