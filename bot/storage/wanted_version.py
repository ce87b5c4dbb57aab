"""The data version that all replicas are to answer from."""

from sqlalchemy import select

from bot.storage.database import Database
from bot.storage.schema import state


class WantedVersion:
    """Where the replica that reloaded tells the others which data to answer from."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def post(self, version: str) -> None:
        insert = self._database.insert(state).values(name="data version", value=version)
        statement = insert.on_conflict_do_update(index_elements=["name"], set_={"value": version})
        await self._database.run(lambda connection: connection.execute(statement))

    async def read(self) -> str | None:
        statement = select(state.c.value).filter_by(name="data version")
        version = await self._database.run(lambda connection: connection.scalar(statement))
        return str(version) if version else None
