"""Making `data/reader.npz` from the project's own files. It needs no dataset."""

from pathlib import Path

import numpy as np

import data
from engine.build.word_usage import word_usage
from engine.knowledge.catalogue import read_catalogue


def train_reader(path: Path = data.READER) -> None:
    np.savez_compressed(path, allow_pickle=False, **word_usage(read_catalogue()))
