"""The files that ship with foodpair: what we write, and what we compute from it."""

from pathlib import Path

FOLDER = Path(__file__).parent
FOODS = FOLDER / "foods"
DISHES = FOLDER / "dishes"
DRINKS = FOLDER / "drinks"
LANGUAGES = FOLDER / "languages"
GENERATED = FOLDER / "generated"
MODEL = GENERATED / "model.npz"
WORD_USAGE = GENERATED / "words.npz"
READER = GENERATED / "reader"
