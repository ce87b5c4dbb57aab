"""Runs the migrations on the database whose address comes on standard input."""

import sys

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import NullPool, create_engine, func, select
from sqlalchemy.exc import DBAPIError

LOCK = 0x666F6F64  # any number, as long as all replicas use the same


def migrate(url: str) -> None:
    """All or nothing, and one process at a time."""
    options = {} if url.startswith("sqlite") else {"prepare_threshold": None}  # for poolers
    with create_engine(url, connect_args=options, poolclass=NullPool).begin() as connection:
        if connection.dialect.name == "sqlite":  # its driver opens no transaction for DDL
            connection.exec_driver_sql("PRAGMA secure_delete = ON")  # for the tables it drops
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.execute(select(func.pg_advisory_xact_lock(LOCK)))
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "bot.storage:migrations")
        command.upgrade(config, "head")


if __name__ == "__main__":
    try:
        migrate(sys.stdin.read())
    except CommandError as error:
        sys.exit(f"A later release may have written this database. {error}")
    except DBAPIError as error:
        sys.exit(str(error.orig))
