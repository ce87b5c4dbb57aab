"""The marked sentences in each language's folder, and the examples that they become."""

import hashlib
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import data
from engine.knowledge.tables import read_rows
from engine.query import Intent
from engine.reader.intents import LEARNT
from engine.reader.reader import Reader
from engine.reader.sentences.roles import ROLES, Role
from engine.reader.text import locate

DIET_MARK = "="  # writers tell a diet from a food, which the matcher can do for the encoder
_MARK = re.compile(r"\[([a-z]+:|[^\w\s])([^\]]+)\]")


class Marked(NamedTuple):
    role: Role
    characters: range
    text: str


class Sentence(NamedTuple):
    language: str
    intent: Intent
    after: Intent | None  # the action of the answer that it follows
    text: str  # as it would be typed
    marks: list[Marked]


class Phrase(NamedTuple):
    """One marked name, or one word without a mark."""

    role: Role
    words: tuple[str, ...]


class Example(NamedTuple):
    language: str
    intent: Intent
    phrases: list[Phrase]
    after: Intent | None = None
    command: Intent | None = None


def training_files() -> dict[Path, str]:
    """Return each file of training sentences with its language."""
    return {path: path.parts[-3] for path in sorted(data.LANGUAGES.glob("*/sentences/*.tsv"))}


def fingerprint() -> str:
    """Hash the sentences and the labels, so that a test can notice stale weights."""
    texts = (path.read_text(encoding="utf-8") for path in training_files())
    return hashlib.sha256("\n".join([*texts, *LEARNT, *ROLES]).encode()).hexdigest()[:12]


def read_sentences(files: dict[Path, str]) -> list[Sentence]:
    return [
        Sentence(language, Intent(intent), Intent(after) if after else None, *_unmarked(marked))
        for path, language in files.items()
        for intent, after, marked in read_rows(path)[1:]
    ]


def as_examples(sentences: Iterable[Sentence], reader: Reader) -> list[Example]:
    """Split each sentence into the very words that the reader will give the encoder."""
    return [
        Example(each.language, each.intent, _phrases(each, reader), each.after)
        for each in sentences
    ]


def _unmarked(marked: str) -> tuple[str, list[Marked]]:
    text, *rest = _MARK.split(marked)
    marks = []
    for mark, words, following in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        role = Role.RULED_OUT if mark == DIET_MARK else Role(mark)
        marks.append(Marked(role, range(len(text), len(text) + len(words)), words))
        text += words + following
    return text, marks


def _phrases(sentence: Sentence, reader: Reader) -> list[Phrase]:
    words = reader.scanner.message(sentence.text, reader.matchers[sentence.language]).typed
    phrases: list[Phrase] = []
    last = None
    for word, place in zip(words, locate(words, sentence.text), strict=True):
        mark = next((m for m in sentence.marks if set(place).intersection(m.characters)), None)
        if not place and last and last.role is Role.LABEL:  # a bracket, which became a comma
            mark = last
        if mark and mark is last:
            phrases[-1] = Phrase(mark.role, (*phrases[-1].words, word))
        else:
            phrases.append(Phrase(mark.role if mark else Role.NONE, (word,)))
        last = mark
    return phrases
