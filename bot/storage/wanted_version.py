"""The data version that all replicas are to answer from."""

from bot.storage.database import Database
from bot.storage.state import StoredValue


class WantedVersion(StoredValue):
    """Where the replica that reloaded tells the others which data to answer from."""

    def __init__(self, database: Database) -> None:
        super().__init__(database, "data version")
