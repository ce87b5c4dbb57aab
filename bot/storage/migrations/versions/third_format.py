"""Restrictions that were only stated, in a memo or a waiting job, become saved ones."""

import base64
import hmac
import json
from collections import defaultdict
from typing import Any

from alembic import op
from sqlalchemy import text

revision = "3"
down_revision = "2"

PRIVATE = 0
Stated = dict[tuple[int, int], list[dict[str, Any]]]  # queries, by chat and user


def upgrade() -> None:
    connection = op.get_bind()
    if connection.dialect.name == "postgresql":  # a replica that still runs must wait
        op.execute("LOCK TABLE jobs, memos, profiles")
    stated: Stated = defaultdict(list)
    _take_from_jobs(stated)
    _take_from_memos(stated)
    salt = bytes.fromhex(connection.scalar(text("SELECT value FROM state WHERE name = 'salt'")))
    for (chat_id, user_id), queries in stated.items():
        if any(query.get("diets") or query.get("excluded") for query in queries):
            _save(chat_id, user_id, queries, salt)


def _take_from_jobs(stated: Stated) -> None:
    connection = op.get_bind()
    waiting = text("SELECT key, job FROM jobs WHERE job IS NOT NULL ORDER BY received")
    for key, dumped in connection.execute(waiting).all():
        job = json.loads(dumped)
        if "request" not in job:
            continue
        origin, stored = job["origin"], json.loads(job["request"])
        query, user_id = _take(stored), origin.get("user_id")
        if stored["request"]["action"] == "forget":
            for seat in [seat for seat in stated if seat[1] == user_id]:
                del stated[seat]
        elif user_id and origin.get("chat_id"):
            stated[origin["chat_id"] if origin.get("in_group") else PRIVATE, user_id].append(query)
        values = {"key": key, "job": json.dumps(job | {"request": json.dumps(stored)})}
        connection.execute(text("UPDATE jobs SET job = :job WHERE key = :key"), values)


def _take_from_memos(stated: Stated) -> None:
    connection = op.get_bind()
    lookups = text("SELECT name, request FROM memos WHERE name LIKE 'last %'")
    for name, dumped in connection.execute(lookups).all():
        stored = json.loads(dumped)
        stated[PRIVATE, int(name.removeprefix("last "))].append(_take(stored))
        values = {"name": name, "request": json.dumps(stored)}
        connection.execute(text("UPDATE memos SET request = :request WHERE name = :name"), values)


def _take(stored: dict[str, Any]) -> dict[str, Any]:
    return dict(stored["request"].get("remarks", {}).pop("stated", {}))


def _save(chat_id: int, user_id: int, queries: list[dict[str, Any]], salt: bytes) -> None:
    connection, seat = op.get_bind(), {"chat_id": chat_id, "user_id": user_id}
    old = "DELETE FROM profiles WHERE chat_id = :chat_id AND user_id = :user_id RETURNING settings"
    profile = json.loads(connection.scalar(text(old), seat) or "{}")
    for field in ("diets", "excluded"):
        profile[field] = sorted({x for each in (profile, *queries) for x in each.get(field, ())})
    alias = base64.b64encode(hmac.digest(salt, str(user_id).encode(), "sha256")).decode()[:7]
    connection.execute(
        text("INSERT INTO profiles VALUES (:chat_id, :user_id, :alias, :settings)"),
        seat | {"alias": alias, "settings": json.dumps(profile)},
    )
