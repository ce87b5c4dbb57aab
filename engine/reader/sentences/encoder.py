"""The learned encoder, which gives a sentence's intent and each word's role."""

import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

import data
from engine.query import Intent
from engine.reader.intents import LEARNT
from engine.reader.text import MINUS

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from sentencepiece import SentencePieceProcessor

NETWORK, VOCABULARY = "encoder.onnx", "vocabulary.model"
WINDOW = 56  # words that are read at once
OVERLAP = 4  # words at each inner edge of a window, which only give context
MOST_PIECES = 5  # of one word; the matcher still sees all of it
PLAIN_EMERGENCY = 0.7  # the probability that one window of several needs
START, END = 0, 2  # the ids of the marks around a window
SITUATIONS = 1 + 2 * len(LEARNT)

_SPELT = {"\n": ";", MINUS: "-"}  # the vocabulary has neither

Probabilities = NDArray[np.float32]


class Prediction(NamedTuple):
    intents: dict[Intent, float]
    roles: Probabilities  # words × `ROLES`
    starts: Probabilities  # for each word, that it starts a name and continues none


class Encoded(NamedTuple):
    ids: list[int]
    firsts: list[int]  # the place in `ids` of each word's first piece


def situation(command: Intent | None, after: Intent | None) -> int:
    """Number what is known beside the text: its command, or else the last request's action."""
    if command in LEARNT:
        return 1 + LEARNT.index(command)
    return 1 + len(LEARNT) + LEARNT.index(after) if after in LEARNT else 0


def encode(words: Sequence[str], tokenizer: "SentencePieceProcessor") -> Encoded:
    ids, firsts = [START], []
    for word in words:
        word_pieces = tokenizer.encode(_SPELT.get(word) or normalize("NFKC", word.lower()))
        firsts.append(len(ids))
        ids += word_pieces[:MOST_PIECES]
    return Encoded([*ids, END], firsts)


class Encoder:
    """Its libraries and weights load on first use, as a bare name needs neither."""

    def __init__(self, folder: Path = data.READER) -> None:
        self._folder = folder

    def predict(self, words: Sequence[str], situation: int) -> Prediction:
        """Read a text of any length, in overlapping windows."""
        step = WINDOW - 2 * OVERLAP
        intents, roles, starts = [], [], []
        for first in range(0, max(len(words) - 2 * OVERLAP, 1), step):
            ids, firsts = encode(words[first : first + WINDOW], self._tokenizer)
            inputs = {"ids": np.array([ids]), "situation": np.array([situation])}
            intent, role, start = self._session.run(None, inputs)
            is_last = first + WINDOW >= len(words)
            kept = firsts[OVERLAP if first else 0 : None if is_last else -OVERLAP]
            intents.append(intent[0])
            roles.append(role[0, kept])
            starts.append(start[0, kept])
        # A question opens or closes a long text, but a plain emergency counts wherever it stands.
        chances = dict(zip(LEARNT, ((intents[0] + intents[-1]) / 2).tolist(), strict=True))
        if len(intents) > 1:
            alarm = float(np.max(intents, 0)[LEARNT.index(Intent.EMERGENCY)])
            chances[Intent.EMERGENCY] = alarm if alarm > PLAIN_EMERGENCY else 0.0
        return Prediction(chances, np.concatenate(roles), np.concatenate(starts))

    @cached_property
    def notes(self) -> dict[str, str]:
        """Return what training stored beside the weights."""
        notes: dict[str, str] = self._session.get_modelmeta().custom_metadata_map
        return notes

    @cached_property
    def asking_words(self) -> frozenset[str]:
        """Return the words that, in the training sentences, only frame a check."""
        return frozenset(json.loads(self.notes["asking_words"]))

    @cached_property
    def _session(self) -> "InferenceSession":
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the other cores are for other chats
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        return onnxruntime.InferenceSession(self._folder / NETWORK, options)

    @cached_property
    def _tokenizer(self) -> "SentencePieceProcessor":
        from sentencepiece import SentencePieceProcessor

        return SentencePieceProcessor(model_proto=(self._folder / VOCABULARY).read_bytes())


SHIPPED = Encoder()  # every reader shares it, so that a reload loads no second copy
