"""Which model answers: the operator's last good one, or the shipped one."""

import logging

import data
from bot.own_data.folder import DataFolder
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
