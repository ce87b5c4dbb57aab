"""Making `data/reader.npz` from the project's own files. It needs no dataset."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

import data
from engine.build.examples import SENTENCES, Example, as_example, read_sentences, variations
from engine.build.word_usage import word_usage
from engine.knowledge.catalogue import read_catalogue
from engine.knowledge.lexicon import Lexicon
from engine.reader.classifier import WEIGHT_UNIT, Stance
from engine.reader.features import Features
from engine.reader.reader import Reader
from engine.reader.usage import Arrays, text_hash

SEED = 0
FEWEST_USES = 3  # of a feature
FREEDOM = {"intent": 0.5, "stance": 0.3, "part": 0.3}  # scikit-learn's C
TOLERANCE = 2e-4
MOST_STEPS = 300


def train_reader(path: Path = data.READER) -> None:
    catalogue = read_catalogue()
    words = word_usage(catalogue)
    reader = Reader(catalogue, Lexicon(catalogue.ingredients), learned=words)
    models = fit([as_example(sentence, reader) for sentence in read_sentences()])
    np.savez_compressed(path, allow_pickle=False, **words, **models, source=np.array(fingerprint()))


def fingerprint() -> str:
    """Of the sentences and the cues, so that a test can tell when the file is out of date."""
    digest = hashlib.sha256()
    for path in sorted([*SENTENCES.glob("*/*.tsv"), *data.LANGUAGES.glob("*/cues.tsv")]):
        digest.update(path.read_text(encoding="utf-8").encode())
    return digest.hexdigest()[:12]


def fit(written: Sequence[Example]) -> Arrays:
    """What `Models.of` reads."""
    examples = [*written, *variations(written, Random(SEED))]
    sentences, mentions = [], []
    for example in examples:
        features = Features(example.tokens)
        sentences.append(_hashed(features.of_sentence()))
        mentions += [_hashed(features.of_mention(m, example.intent)) for m in example.parts]
    stances = [Stance.RESTRICTED if e.is_restricted else Stance.OPEN for e in examples]
    return {
        **_fitted("intent", sentences, [example.intent for example in examples]),
        **_fitted("stance", sentences, stances),
        **_fitted("part", mentions, [part for e in examples for part in e.parts.values()]),
    }


def _hashed(features: list[str]) -> list[int]:
    return sorted(set(map(text_hash, features)))


def _fitted(name: str, rows: list[list[int]], labels: Sequence[str]) -> Arrays:
    hashes, columns, uses = np.unique(np.concatenate(rows), return_inverse=True, return_counts=True)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    table = csr_array((np.ones(len(columns), np.float32), columns.astype(np.int32), starts))
    model = LogisticRegression(C=FREEDOM[name], fit_intercept=False, tol=TOLERANCE)
    model.set_params(max_iter=MOST_STEPS).fit(table[:, uses >= FEWEST_USES], list(map(str, labels)))
    scores = model.coef_.T if len(model.classes_) > 2 else model.coef_.T * [0, 1]
    weights = np.round(scores / WEIGHT_UNIT).clip(-127, 127).astype(np.int8)
    weighs = weights.any(axis=1)
    return {
        f"{name}.steps": np.diff(hashes[uses >= FEWEST_USES][weighs], prepend=0).astype(np.uint32),
        f"{name}.weights": weights[weighs],
        f"{name}.labels": model.classes_,
    }
