"""Building the data folder's files into its model.

The running bot starts this as a process of its own, and reads lines of JSON from it: any
number of ["progress", text], then ["report", lines] or ["fault", text].
"""

import hashlib
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path

import data
from bot.own_data.folder import DataFolder
from bot.own_data.last_good import is_outdated, last_good_model
from bot.runtime_tuning import collect_less
from engine.build.files.sheets import check_size
from engine.build.own.extend import extend
from engine.build.own.report import changes, report
from engine.engine import Engine
from engine.errors import DataError
from engine.model import Model

MISSES_QUOTED = 5


def rebuild(
    folder: DataFolder,
    progress: Callable[[str], None] = lambda _: None,
    *,
    only_if_changed: bool = False,
) -> list[str]:
    """The model on disk is replaced only by one that has been loaded and has answered."""
    before, shipped = Engine(last_good_model(folder)), Model.load(data.MODEL)
    if not folder.has_own_data():
        folder.model.unlink(missing_ok=True)
        return [
            *changes(before, Engine(shipped)),
            "There are no own files: the shipped data answers.",
        ]
    ingredients, recipes = folder.ingredients, folder.recipes()
    built_from = _fingerprint([*filter(None, [ingredients]), *recipes])
    is_current = built_from == before.about["built_from"] and not is_outdated(folder, before.model)
    if only_if_changed and is_current:
        return []
    earlier_ids = {ingredient.name: ingredient.id for ingredient in before.lexicon.ingredients}
    extension = extend(shipped, ingredients, recipes, earlier_ids, built_from, progress)
    lines = report(extension, before, Engine(extension.model).prepared(), MISSES_QUOTED)
    extension.model.save(folder.model)
    return lines


def check_file(folder: DataFolder, path: Path) -> list[str]:
    """What the file would add to the shipped data. Nothing is saved."""
    shipped = Model.load(data.MODEL)
    is_ingredients = path.name.lower() == "ingredients.csv"
    ingredients, recipes = (path, []) if is_ingredients else (folder.ingredients, [path])
    extension = extend(shipped, ingredients, recipes, {}, "", lambda _: None)
    return report(extension, Engine(shipped), Engine(extension.model), misses=None)


def _fingerprint(paths: list[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        check_size(path)
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _tell(kind: str, content: object) -> None:
    print(json.dumps([kind, content]), flush=True)


def main(folder: str, *flags: str) -> None:
    if sys.platform != "win32":
        os.nice(10)  # replies come first
    collect_less()
    try:
        lines = rebuild(
            DataFolder(Path(folder)),
            lambda text: _tell("progress", text),
            only_if_changed="--if-changed" in flags,
        )
    except (DataError, OSError) as error:
        _tell("fault", str(error))
    else:
        _tell("report", lines)


if __name__ == "__main__":
    main(*sys.argv[1:])
