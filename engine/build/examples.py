"""The marked sentences of `data/sentences`, as the reader sees them, and variations on them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

import data
from engine.knowledge.tables import read_rows
from engine.query import Intent
from engine.reader.reader import Reader
from engine.reader.sentences.classifier import Part
from engine.reader.sentences.mentions import Mask, Mention
from engine.reader.sentences.tokens import Token, sentence_tokens
from engine.reader.text import phrase
from engine.reader.words.cues import AVERSE, Cue

SENTENCES = data.FOLDER / "sentences"
RESTRICTING_MARKS = "-=*"
WORD_DROPOUT = 0.4
CUE_DROPOUT = 0.5  # of the telling words that are dropped, so that unknown wordings fail safe
PUNCTUATION_DROPOUT = 0.5
LENGTHENING = 0.4  # the share of foods that become lists
SHORTEST_TELLING_WORD = 3  # letters

_MARK = re.compile(r"\[([-+=!?@#~*])([^\]]+)\]")
_PARTS = {"=": Part.RULED_OUT, "@": Part.WANTED, "*": Part.ASIDE}
_WISHING = frozenset({Intent.PAIR, Intent.COOK, Intent.SURPRISE, Intent.SWAP, Intent.DRINK})
_BREAKS = frozenset({Cue.COMMA, Cue.END})
_COMMA, _AND, _STOP = Token(",", Cue.COMMA), Token("", Cue.AND), Token(".", Cue.END)


class Sentence(NamedTuple):
    writer: str
    language: str
    intent: Intent
    text: str  # as it would be typed
    marks: list[tuple[str, str]]  # each mark, with the words that it encloses


class Example(NamedTuple):
    language: str
    intent: Intent
    tokens: list[Token]
    parts: dict[Mention, Part]
    is_restricted: bool


def read_sentences(folder: Path = SENTENCES) -> list[Sentence]:
    return [
        Sentence(path.parent.name, path.stem, Intent(intent), _MARK.sub(r"\2", text), marks)
        for path in sorted(folder.glob("**/*.tsv"))
        for intent, text in read_rows(path)[1:]
        for marks in [_MARK.findall(text)]
    ]


def as_example(sentence: Sentence, reader: Reader) -> Example:
    """A mention that no mark covers is an aside: the "may" that is no month."""
    scan = reader.scanner.message(sentence.text, reader.matchers[sentence.language], correct=True)
    tokens = sentence_tokens(scan)
    marks = [(mark, phrase(words)) for mark, words in sentence.marks]
    parts = {}
    for token in tokens:
        if mention := token.mention:
            found = next((m for m in marks if _overlap(m[1], token.word)), None)
            parts[mention] = (_PARTS.get(found[0]) or Part(found[0])) if found else Part.ASIDE
            if found:  # so that a food named twice takes each of its marks in turn
                marks.remove(found)
                marks.append(found)
    is_restricted = any(mark in RESTRICTING_MARKS for mark, _ in marks)
    return Example(sentence.language, sentence.intent, tokens, parts, is_restricted)


def _overlap(marked: str, found: str) -> bool:
    is_shared = any(
        len(word) >= SHORTEST_TELLING_WORD and word in found.split(" ")
        for word in marked.split(" ")
    )
    return (
        is_shared
        or found.startswith(marked)
        or (len(found) >= SHORTEST_TELLING_WORD and marked.startswith(found))
    )


def variations(examples: Sequence[Example], chance: Random) -> Iterator[Example]:
    """Other sentences that the writers might have written."""
    wishes: dict[str, list[Example]] = defaultdict(list)
    for example in examples:
        is_wish = example.intent in _WISHING and Part.WANTED in example.parts.values()
        if is_wish and not example.is_restricted:
            wishes[example.language].append(example)
    for example in examples:
        yield _with_unknown_words(example, chance)
        is_hasty = chance.random() < PUNCTUATION_DROPOUT
        yield _lengthened(_unpunctuated(example) if is_hasty else example, chance)
        for restriction in _restrictions(example):
            wish = chance.choice(wishes[example.language])
            yield _with_unknown_words(restriction, chance)
            yield _joined(restriction, wish, chance)
            wish = chance.choice(wishes[example.language])
            bare = _joined(_lengthened(restriction, chance), _bare(wish, chance), chance)
            yield chance.choice([bare, _with_unknown_words(bare, chance)])


def _with_unknown_words(example: Example, chance: Random) -> Example:
    tokens = []
    for token in example.tokens:
        if not token.mention and token.word.isalpha() and chance.random() < WORD_DROPOUT:
            is_lost = token.cue in AVERSE and chance.random() < CUE_DROPOUT
            token = Token("", Cue.NONE if is_lost else token.cue)
        tokens.append(token)
    return example._replace(tokens=tokens)


def _unpunctuated(example: Example) -> Example:
    return example._replace(tokens=[t for t in example.tokens if t.cue not in _BREAKS])


def _lengthened(example: Example, chance: Random) -> Example:
    """Foods become lists, whose members share their part."""
    tokens, parts = [], dict(example.parts)
    for token in example.tokens:
        tokens.append(token)
        mention = token.mention
        is_free = example.intent not in (Intent.WHY, Intent.SWAP, Intent.CHECK)
        if mention and mention.mask is Mask.FOOD and is_free and chance.random() < LENGTHENING:
            for link in chance.choice([[_AND], [_AND], [_COMMA, _AND], [_COMMA, _COMMA]]):
                parts[other := replace(mention)] = parts[mention]
                tokens += [link, replace(token, mention=other)]
    return example._replace(tokens=tokens, parts=parts)


def _restrictions(example: Example) -> Iterator[Example]:
    """The sentence without its wish, where that has clauses of its own."""
    if not example.is_restricted or example.intent not in (Intent.PAIR, Intent.DIET):
        return
    clauses: list[list[Token]] = [[]]
    for token in example.tokens:
        clauses[-1].append(token)
        if token.cue in _BREAKS:
            clauses.append([])
    held = [{example.parts[t.mention] for t in clause if t.mention} for clause in clauses]
    places = [at for at, parts in enumerate(held) if Part.RULED_OUT in parts]
    if example.intent is Intent.DIET and places:
        places = [0, len(clauses) - 1]
    if places and all(parts <= {Part.RULED_OUT} for parts in held[places[0] : places[-1] + 1]):
        tokens = [token for clause in clauses[places[0] : places[-1] + 1] for token in clause]
        tokens = tokens[: -1 if tokens[-1].cue in _BREAKS else None]
        if any(not token.mention and token.cue not in _BREAKS for token in tokens):
            parts = {token.mention: Part.RULED_OUT for token in tokens if token.mention}
            yield Example(example.language, Intent.DIET, tokens, parts, is_restricted=True)


def _bare(wish: Example, chance: Random) -> Example:
    """Only its foods."""
    foods = [t for t in wish.tokens if t.mention and wish.parts[t.mention] is Part.WANTED]
    link = chance.choice([_AND, _COMMA])
    tokens = [token for food in foods for token in (link, food)][1:]
    parts = {food.mention: Part.WANTED for food in foods if food.mention}
    return wish._replace(intent=Intent.PAIR, tokens=tokens, parts=parts)


def _joined(restriction: Example, wish: Example, chance: Random) -> Example:
    first, second = chance.choice([(wish, restriction), (wish, restriction), (restriction, wish)])
    link = chance.choice([[_COMMA], [_COMMA], [_STOP], []])
    tokens = [*first.tokens, *([] if first.tokens[-1].cue in _BREAKS else link), *second.tokens]
    return wish._replace(tokens=tokens, parts=wish.parts | restriction.parts, is_restricted=True)
