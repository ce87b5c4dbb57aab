import sqlite3

from sqlalchemy import Engine, event

EVENTS = ("do_execute", "do_executemany")


class Disk:
    """Stands for SQLite's, with a cable's switches. While it is full, reading still works."""

    def __init__(self, folder):
        self.url, self._is_full = f"sqlite:///{folder.database}", False
        for name in EVENTS:
            event.listen(Engine, name, self._before_statement)

    async def plug(self):
        self._is_full = False

    def pull(self):
        self._is_full = True

    def remove(self):
        for name in EVENTS:
            event.remove(Engine, name, self._before_statement)

    def _before_statement(self, cursor, statement, *_):
        if self._is_full and statement.startswith(("INSERT", "UPDATE", "DELETE")):
            raise sqlite3.OperationalError("database or disk is full")
