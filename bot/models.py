"""Which model answers: the operator's last good one, or the shipped one."""

import logging

import data
from bot.folders import DataFolder
from engine.engine import Engine
from engine.errors import DataError
from engine.model import Model

log = logging.getLogger(__name__)


def last_good_model(folder: DataFolder) -> Model:
    if folder.model.exists():
        try:
            return Model.load(folder.model, verify=True)
        except DataError as error:
            log.warning("%s The shipped data answers until it is rebuilt.", error)
    return Model.load(data.MODEL)


def is_outdated(folder: DataFolder, model: Model) -> bool:
    """Whether the operator's files have yet to be built onto this release's data."""
    extends = model.about.get("shipped_version")
    return extends != Model.load(data.MODEL).about["version"] and folder.has_own_data()


def last_good_engine(folder: DataFolder) -> Engine:
    """For the terminal. After an upgrade, it first rebuilds own data onto the new release's."""
    model = last_good_model(folder)
    if folder.model.exists() and is_outdated(folder, model):
        from bot.rebuild import rebuild

        log.warning("Rebuilding your own data for this release.")
        try:
            rebuild(folder)
        except (DataError, OSError) as error:
            log.warning("%s The old data keeps answering.", error)
        model = last_good_model(folder)
    return Engine(model)
