"""The engine for a command that answers once and ends."""

import logging

from bot.own_data.folder import DataFolder
from bot.own_data.last_good import is_outdated, last_good_model
from engine import DataError, Engine

log = logging.getLogger(__name__)


def last_good_engine(folder: DataFolder) -> Engine:
    """After an upgrade, it first rebuilds own data onto the new release's."""
    model = last_good_model(folder)
    if folder.model.exists() and is_outdated(folder, model):
        from bot.own_data.rebuild import rebuild

        log.warning("Rebuilding your own data for this release.")
        try:
            rebuild(folder)
        except (DataError, OSError) as error:
            log.warning("%s The old data keeps answering.", error)
        model = last_good_model(folder)
    return Engine(model)
