"""The tables. A change here needs a migration in `migrations/versions`."""

from sqlalchemy import BigInteger, Column, Double, MetaData, String, Table, Text

REVISION = "3"  # of the newest migration
PRIVATE = 0  # the chat id under which a person's own profile is kept

metadata = MetaData()

profiles = Table(
    "profiles",
    metadata,
    Column("chat_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True, index=True),
    Column("alias", String(16), nullable=False, index=True),
    Column("settings", Text, nullable=False),
)

memos = Table(
    "memos",
    metadata,
    Column("name", String(64), primary_key=True),
    Column("request", Text, nullable=False),
    Column("expires", Double, nullable=False, index=True),
)

jobs = Table(
    "jobs",
    metadata,
    Column("key", BigInteger, primary_key=True, autoincrement=False),
    Column("bot_id", BigInteger, nullable=False),
    Column("received", Double, nullable=False, index=True),
    # These three are emptied once the update is answered.
    Column("job", Text),
    Column("owner", BigInteger, index=True),
    Column("held_until", Double),
)

state = Table(
    "state",
    metadata,
    Column("name", String(32), primary_key=True),
    Column("value", Text, nullable=False),
)
