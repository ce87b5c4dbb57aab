"""Settings as one JSON profile per person and chat, and jobs with their requests as JSON.

A change of settings is now stored together with its job, so those still waiting are applied here.
The tables have new names: a replica of the first release that still runs says "try again".
"""

import base64
import hmac
import json
from collections import defaultdict
from typing import Any, NamedTuple

from alembic import op
from sqlalchemy import BigInteger, Column, Double, String, Text, text

revision = "2"
down_revision = "1"

# The first format's packed request went by places in these lists.
ACTIONS = """pair surprise swap chart diet diet_off diet_toggle language forget start help about
    reload stats NOT_TEXT TOO_LONG TOO_MANY SLOW_DOWN MOVED MEMBER_LEFT""".split()  # noqa: SIM905
STEPS = ("list", "choose_why", "choose_add", "why")
DIETS = """vegan vegetarian pescatarian gluten-free dairy-free egg-free nut-free peanut-free
    soy-free sesame-free fish-free shellfish-free alcohol-free no-pork""".split()  # noqa: SIM905
CUISINES = """brazilian british cajun caribbean chinese eastern-european filipino french german
    greek indian irish italian japanese korean mexican middle-eastern moroccan nordic southern-us
    spanish thai vietnamese""".split()  # noqa: SIM905
WIDTHS = (5, 2, 4, 6, 18, 5, 5)  # bits: action, step, page, cuisine, diets, foods, exclusions
ID_BITS = 15
PRIVATE = 0
# The ids of chats that hold a channel's direct messages, which the first release took for groups.
DIRECT_MESSAGES = range(-4_000_000_000_000, -2_002_147_483_648)


class Settings(NamedTuple):
    diets: dict[tuple[int, int], set[str]]  # by chat and user
    languages: dict[int, str]


def upgrade() -> None:
    connection = op.get_bind()
    if connection.dialect.name == "postgresql":  # a replica that still runs must save no more
        op.execute("LOCK TABLE updates, diets, languages")
    settings = Settings(defaultdict(set), {})
    for chat_id, user_id, diet in connection.execute(
        text("SELECT chat_id, user_id, diet FROM diets")
    ):
        settings.diets[chat_id, user_id].add(diet)
    for user_id, language in connection.execute(text("SELECT user_id, language FROM languages")):
        settings.languages[user_id] = language
    _move_jobs(settings)
    for chat_id, user_id in list(settings.diets):
        if chat_id in DIRECT_MESSAGES:
            settings.diets[PRIVATE, user_id] |= settings.diets.pop((chat_id, user_id))
    salt = connection.scalar(text("SELECT value FROM state WHERE name = 'salt'"))
    _write_profiles(settings, bytes.fromhex(salt))
    op.create_table(
        "memos",
        Column("name", String(64), primary_key=True),
        Column("request", Text, nullable=False),
        Column("expires", Double, nullable=False, index=True),
    )
    for table in ("diets", "languages", "updates"):
        op.drop_table(table)


def _move_jobs(settings: Settings) -> None:
    jobs = op.create_table(
        "jobs",
        Column("key", BigInteger, primary_key=True, autoincrement=False),
        Column("bot_id", BigInteger, nullable=False),
        Column("received", Double, nullable=False, index=True),
        Column("job", Text),
        Column("owner", BigInteger, index=True),
        Column("held_until", Double),
    )
    op.execute("INSERT INTO jobs (key, bot_id, received) SELECT key, bot_id, received FROM updates")
    waiting = text("SELECT key, job FROM updates WHERE job IS NOT NULL ORDER BY received")
    for key, old in op.get_bind().execute(waiting).all():
        if new := _converted(old, settings):
            values = {"job": json.dumps(new), "owner": 0, "held_until": 0}
            op.execute(jobs.update().filter_by(key=key).values(values))


def _write_profiles(settings: Settings, salt: bytes) -> None:
    table = op.create_table(
        "profiles",
        Column("chat_id", BigInteger, primary_key=True),
        Column("user_id", BigInteger, primary_key=True, index=True),
        Column("alias", String(16), nullable=False, index=True),
        Column("settings", Text, nullable=False),
    )
    profiles: dict[tuple[int, int], dict[str, object]] = {
        seat: {"diets": sorted(diets)} for seat, diets in settings.diets.items() if diets
    }
    for user_id, language in settings.languages.items():
        profiles.setdefault((PRIVATE, user_id), {})["language"] = language
    rows = []
    for (chat_id, user_id), profile in profiles.items():
        alias = base64.b64encode(hmac.digest(salt, str(user_id).encode(), "sha256")).decode()[:7]
        rows.append(
            {
                "chat_id": chat_id,
                "user_id": user_id,
                "alias": alias,
                "settings": json.dumps(profile),
            }
        )
    op.bulk_insert(table, rows)


def _converted(old: str, settings: Settings) -> dict[str, Any] | None:
    """The job in the second format, or None if it needs no reply."""
    origin, packed, suggestions, left_out, _, had_unknown = json.loads(old)
    if origin.pop("inline_query_id"):  # it expired within seconds
        return None
    del origin["offset"]
    if packed == "\t":
        return {"origin": origin, "refusal": "STALE"}
    request = _unpacked(packed)
    action = request["action"]
    _apply(request, origin, settings)
    if action in ("MOVED", "MEMBER_LEFT"):
        return None
    if action.isupper():
        return {"origin": origin, "refusal": action}
    if origin["user_id"] is None and _is_change(request):
        return {"origin": origin, "refusal": "ANONYMOUS"}
    origin["in_group"] &= not origin["direct_topic_id"]
    request["action"] = action.partition("_")[0]
    request["remarks"] = {"suggestions": suggestions, "left_out": left_out}
    if had_unknown:
        request["remarks"]["unknown"] = True
    return {"origin": origin, "request": json.dumps({"version": 1, "request": request})}


def _unpacked(packed: str) -> dict[str, Any]:
    if packed.startswith(" "):
        return {"action": "language", "language": packed[1:]}
    number = int.from_bytes(base64.b85decode(packed), "little")

    def take(width: int) -> int:
        nonlocal number
        number, value = divmod(number, 1 << width)
        return value

    action, step, page, cuisine, diets, wanted, excluded = map(take, WIDTHS)
    query: dict[str, Any] = {
        "ingredients": [take(ID_BITS) for _ in range(wanted)],
        "excluded": [take(ID_BITS) for _ in range(excluded)],
        "diets": [name for place, name in enumerate(DIETS) if diets >> place & 1],
    }
    if cuisine:
        query["cuisine"] = CUISINES[cuisine - 1]
    request = {"action": ACTIONS[action], "query": query, "page": page, "step": STEPS[step]}
    return request | ({"partner": take(ID_BITS)} if STEPS[step] == "why" else {})


def _is_change(request: dict[str, Any]) -> bool:
    names_diets = request["action"].startswith("diet") and request["query"]["diets"]
    return bool(names_diets or "language" in request or request["action"] == "forget")


def _apply(request: dict[str, Any], origin: dict[str, Any], settings: Settings) -> None:
    action, user_id, diets = request["action"], origin["user_id"], settings.diets
    seat = (origin["chat_id"] if origin["in_group"] else PRIVATE, user_id)
    if action == "MOVED":
        for chat_id, member in list(diets):
            if chat_id == origin["old_chat_id"]:
                diets[origin["chat_id"], member] |= diets.pop((chat_id, member))
    elif action == "MEMBER_LEFT":
        diets.pop(seat, None)
    elif user_id is None or not _is_change(request):
        return
    elif action == "forget":
        settings.languages.pop(user_id, None)
        for theirs in [each for each in diets if each[1] == user_id]:
            del diets[theirs]
    elif action == "language":
        settings.languages[user_id] = request["language"]
    else:
        named = set(request["query"]["diets"])
        is_removal = action == "diet_off" or (action == "diet_toggle" and named <= diets[seat])
        diets[seat] = diets[seat] - named if is_removal else diets[seat] | named
