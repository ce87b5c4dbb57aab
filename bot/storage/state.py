"""Single named values that every replica shares."""

from sqlalchemy import select

from bot.storage.database import Database
from bot.storage.schema import state


class StoredValue:
    def __init__(self, database: Database, name: str) -> None:
        self._database = database
        self._name = name

    async def post(self, value: str) -> None:
        insert = self._database.insert(state).values(name=self._name, value=value)
        statement = insert.on_conflict_do_update(index_elements=["name"], set_={"value": value})
        await self._database.run(lambda connection: connection.execute(statement))

    async def read(self) -> str | None:
        statement = select(state.c.value).filter_by(name=self._name)
        value = await self._database.run(lambda connection: connection.scalar(statement))
        return str(value) if value else None
