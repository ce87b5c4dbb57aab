"""The first stored format."""

import secrets

from alembic import op
from sqlalchemy import BigInteger, Column, Double, String, Text

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "languages",
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("language", String(16), nullable=False),
    )
    op.create_table(
        "diets",
        Column("chat_id", BigInteger, primary_key=True),
        Column("user_id", BigInteger, primary_key=True, index=True),
        Column("diet", String(32), primary_key=True),
        Column("alias", String(16), nullable=False, index=True),
    )
    op.create_table(
        "updates",
        Column("key", BigInteger, primary_key=True, autoincrement=False),
        Column("bot_id", BigInteger, nullable=False),
        Column("received", Double, nullable=False, index=True),
        Column("job", Text),
        Column("owner", BigInteger, index=True),
        Column("held_until", Double),
    )
    state = op.create_table(
        "state",
        Column("name", String(32), primary_key=True),
        Column("value", Text, nullable=False),
    )
    op.bulk_insert(state, [{"name": "salt", "value": secrets.token_hex(32)}])
