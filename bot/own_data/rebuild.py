"""Building the data folder's files into its model."""

import hashlib
import tempfile
from collections.abc import Callable
from pathlib import Path

import data
from bot.own_data.folder import DataFolder
from bot.own_data.last_good import LastGood
from bot.own_data.record import Record, file_checksum, lexicon_checksum
from engine.build.own.extend import extend
from engine.build.own.ingredients import OwnIngredients
from engine.build.own.report import about_ingredients, about_recipes, changes
from engine.engine import Engine
from engine.errors import DataError
from engine.model import Model

MISSES_QUOTED = 5

Progress = Callable[[str], None]


def rebuild(
    folder: DataFolder, last_good: LastGood, progress: Progress = lambda _: None
) -> list[str]:
    """Returns the report. What is on disk is replaced only by a model that has answered."""
    try:
        if folder.has_own_data():
            _check_writable(folder)
            return _build(folder, last_good, progress)
        report = [*changes(last_good.engine(), Engine.load(), last_good.record.touched)]
        last_good.model.close()
        if folder.model.exists() or folder.record.exists():
            _check_writable(folder)
            Record(last_good.record.ids).save(folder)
            folder.model.unlink(missing_ok=True)
    except OSError as error:
        place = Path(error.filename).name if error.filename else "DATA_DIR"
        raise DataError(f"{place}: {error.strerror or error}.") from error
    return [*report, "There are no own files: the shipped data answers."]


def is_current(folder: DataFolder, last_good: LastGood) -> bool:
    return not last_good.is_outdated(folder) and last_good.record.files_digest == _digest(folder)


def _build(folder: DataFolder, last_good: LastGood, progress: Progress) -> list[str]:
    files_digest = _digest(folder)
    own = OwnIngredients(last_good.record.ids)
    additions = own.read(folder.ingredients) if folder.ingredients else []
    shipped = Model.load(data.MODEL)
    extension = extend(shipped, additions, [*folder.recipes()], folder.recipes_folder, progress)
    touched = sorted({*extension.touched, *own.added, *own.changed})
    after = Engine(extension.model, extension.catalogue)
    report = [
        *changes(last_good.engine(), after, {*touched, *last_good.record.touched}),
        *about_ingredients(own),
        *about_recipes(extension.cookbook, MISSES_QUOTED),
    ]
    # Until the record follows, the model counts as damaged, and the last good ingredients hold.
    if not folder.record.exists():
        last_good.record.save(folder)
    last_good.model.close()  # Windows cannot replace a file that is open
    extension.model.save(folder.model)
    Record(
        own.ids,
        additions,
        touched,
        file_checksum(folder.model),
        lexicon_checksum(extension.catalogue),
        files_digest,
        shipped.about["version"],
    ).save(folder)
    return report


def _check_writable(folder: DataFolder) -> None:
    try:
        tempfile.TemporaryFile(dir=folder.path).close()
    except OSError as error:
        raise DataError(f"DATA_DIR ({folder.path}) cannot be written: {error.strerror}.") from error


def _digest(folder: DataFolder) -> str:
    """Of the files' names, sizes and times. It only spares a build, so it may err towards one."""
    paths = [path for path in (folder.ingredients, *folder.recipes()) if path and path.exists()]
    facts = [(str(path), path.stat().st_size, path.stat().st_ctime_ns) for path in paths]
    return hashlib.sha256(ascii(facts).encode()).hexdigest()
