"""Making `data/reader.npz` from the project's own files. It needs no dataset."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

import data
from engine.build.examples import SENTENCES, Example, as_example, read_sentences, variations
from engine.build.word_usage import word_usage
from engine.knowledge.catalogue import read_catalogue
from engine.knowledge.lexicon import Lexicon
from engine.reader.reader import Reader
from engine.reader.sentences.classifier import WEIGHT_UNIT, Hashes, Stance, feature_hashes
from engine.reader.sentences.features import Features, presence
from engine.reader.words.cues import Cue
from engine.reader.words.usage import Arrays

SEED = 0
ROUNDS = 3  # of variations. With more, the weights depend less on which were drawn
FEWEST_USES = 7  # of a feature
LIGHTEST = 1  # of its weights, in `WEIGHT_UNIT`s
FREEDOM = 0.25  # scikit-learn's C
VARIATION_WEIGHT = 0.35  # beside a written sentence
CUE_EMPHASIS = 3  # a cue carries over to other writers, so its weight is held back less
TOLERANCE = 2e-4
MOST_STEPS = 300


class Case(NamedTuple):
    features: Hashes
    label: str
    weight: float


def train_reader(path: Path = data.READER) -> None:
    catalogue = read_catalogue()
    words = word_usage(catalogue)
    reader = Reader(catalogue, Lexicon(catalogue.ingredients), learned=words)
    models = fit([as_example(sentence, reader) for sentence in read_sentences()])
    # Not compressed: unpacking would take a command longer than correcting a typo does.
    np.savez(path, allow_pickle=False, **words, **models, source=np.array(fingerprint()))


def fingerprint() -> str:
    """Of the sentences and the cues, so that a test can tell when the file is out of date."""
    digest = hashlib.sha256()
    for path in sorted([*SENTENCES.glob("*/*.tsv"), *data.LANGUAGES.glob("*/cues.tsv")]):
        digest.update(path.read_text(encoding="utf-8").encode())
    return digest.hexdigest()[:12]


def fit(written: Sequence[Example]) -> Arrays:
    """What `Models` reads."""
    chance = Random(SEED)
    varied = [example for _ in range(ROUNDS) for example in variations(written, chance)]
    intents, stances, parts = [], [], []
    for examples, weight in ((written, 1.0), (varied, VARIATION_WEIGHT / ROUNDS)):
        for example in examples:
            features = Features(example.tokens)
            about = feature_hashes(features.of_sentence())
            stance = Stance.RESTRICTED if example.is_restricted else Stance.OPEN
            intents.append(Case(about, example.intent, weight))
            stances.append(Case(about, stance, weight))
            for mention, part in example.parts.items():
                around = feature_hashes(features.of_mention(mention, example.intent))
                parts.append(Case(around, part, weight))
    return {**_fitted("intent", intents), **_fitted("stance", stances), **_fitted("part", parts)}


def _fitted(name: str, cases: Sequence[Case]) -> Arrays:
    rows, labels, weights = zip(*cases, strict=True)
    hashes, columns, uses = np.unique(np.concatenate(rows), return_inverse=True, return_counts=True)
    scales = np.where(np.isin(hashes, feature_hashes(map(presence, Cue))), CUE_EMPHASIS, 1)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    table = csr_array((scales[columns].astype(np.float32), columns.astype(np.int32), starts))
    used = np.flatnonzero(uses >= FEWEST_USES)
    model = LogisticRegression(C=FREEDOM, fit_intercept=False, tol=TOLERANCE, max_iter=MOST_STEPS)
    model.fit(table[:, used], list(map(str, labels)), sample_weight=np.array(weights))
    scores = model.coef_.T if len(model.classes_) > 2 else model.coef_.T * [0, 1]
    units = np.round(scores * scales[used, None] / WEIGHT_UNIT).clip(-127, 127).astype(np.int8)
    matters = np.abs(units).max(axis=1) >= LIGHTEST
    return {
        f"{name}.hashes": hashes[used[matters]].astype(np.uint32),
        f"{name}.weights": units[matters],
        f"{name}.labels": model.classes_,
    }
