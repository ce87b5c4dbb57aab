"""The engine for a command that answers once and ends."""

import logging

from bot.own_data.folder import DataFolder
from bot.own_data.last_good import LastGood
from engine import DataError, Engine

log = logging.getLogger(__name__)


def last_good_engine(folder: DataFolder) -> Engine:
    """After an upgrade or damage, it first rebuilds own data."""
    last_good = LastGood.of(folder)
    if folder.model.exists() and last_good.is_outdated(folder):
        from bot.own_data.rebuild import rebuild

        log.warning("Rebuilding your own data.")
        try:
            rebuild(folder, last_good)
        except DataError as error:
            log.warning("%s The old data keeps answering.", error)
        else:
            last_good = LastGood.of(folder)
    return last_good.engine()
