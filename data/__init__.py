"""The files that ship with foodpair: the lexicon, its languages and the built model."""

from pathlib import Path

FOLDER = Path(__file__).parent
MODEL = FOLDER / "model.npz"
READER = FOLDER / "reader.npz"
LANGUAGES = FOLDER / "languages"
