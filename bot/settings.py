"""The bot's settings, read once from the environment or `.env`."""

import hashlib
import hmac
import math
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any
from urllib.parse import urlsplit

from dotenv import dotenv_values
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

# Telegram uses these for every anonymous admin, channel and linked-channel forward.
SHARED_USER_IDS = frozenset({1087968824, 136817688, 777000})
RAILWAY_SIGNS = ("RAILWAY_ENVIRONMENT", "RAILWAY_PROJECT_ID", "RAILWAY_SERVICE_ID")  # prefixes
DEFAULT_PORT = 8080
LAST_PORT = 65535
YES = ("1", "true", "t", "yes", "y", "on")
NO = ("0", "false", "f", "no", "n", "off")

HOW_TO_GET_A_TOKEN = """\
TELEGRAM_BOT_TOKEN is not set. To get one:
  1. In Telegram, send /newbot to @BotFather.
  2. Send it /setinline too, which turns on inline mode (@yourbot broc).
  3. Put the token in a file named .env:  TELEGRAM_BOT_TOKEN=123456:ABC..."""


class SettingsError(Exception):
    """The bot cannot run as configured. The message names the setting, never its value."""


class NoTokenError(SettingsError):
    pass


def _require(condition: object, advice: str) -> None:
    if not condition:
        raise SettingsError(advice)


def _token(text: str) -> str:
    is_token = re.fullmatch(r"\d{1,18}:[\w-]+", text, re.ASCII)
    _require(is_token, "a token looks like 123456:ABC-def, as @BotFather gives it")
    return text


def _people(text: str) -> frozenset[int]:
    parts = re.findall(r"[^\s,;\[\]]+", text)
    _require(all(map(str.isdecimal, parts)), "give numeric user ids, separated by commas")
    ids = frozenset(map(int, parts))
    _require(not ids & SHARED_USER_IDS, "one of these ids is shared by all anonymous senders")
    return ids


def _database(text: str) -> URL:
    advice = "give an address such as postgres://user:password@host/database"
    _require(re.match("postgres|sqlite:///.", text), advice)
    try:
        return make_url(re.sub(r"^postgres[^:]*", "postgresql+psycopg", text))
    except (ArgumentError, ValueError):  # their messages quote the address
        raise SettingsError(advice) from None


def _web_address(text: str) -> str:
    address = urlsplit(text)
    is_whole = address.scheme in ("http", "https") and address.hostname
    _require(is_whole, "give a whole address, such as https://example.com/hook")
    return text


def _secret(text: str) -> str:
    _require(
        re.fullmatch(r"[\w-]{1,256}", text, re.ASCII), "use up to 256 letters, digits, _ and -"
    )
    return text


def _port(text: str) -> int:
    _require(text.isdecimal() and 1 <= int(text) <= LAST_PORT, f"give a number up to {LAST_PORT}")
    return int(text)


def _rate(text: str) -> float:
    _require(0 < float(text) < math.inf, "give a number above 0")
    return float(text)


def _switch(text: str) -> bool:
    _require(text.lower() in (*YES, *NO), "give 1 or 0")
    return text.lower() in YES


def _setting(parse: Callable[[str], object], default: object = None) -> Any:
    return field(default=default, metadata={"parse": parse})


@dataclass(frozen=True, repr=False)  # it holds secrets
class Settings:
    """DATA_DIR is read by `DataFolder`, which the terminal shares."""

    telegram_bot_token: str = _setting(_token)
    admin_ids: frozenset[int] = _setting(_people, frozenset())
    database_url: URL | None = _setting(_database)  # noqa: RUF009 (it returns a `field`)
    webhook_url: str | None = _setting(_web_address)
    port: int | None = _setting(_port)
    webhook_secret: str | None = _setting(_secret)
    replace_webhook: bool = _setting(_switch, False)
    telegram_api_url: str = _setting(_web_address, "https://api.telegram.org")
    messages_per_second: float = _setting(_rate, 30)
    # Set by hosts that wipe the disk at every deploy.
    dyno: str | None = _setting(str)
    render: str | None = _setting(str)
    railway: str | None = _setting(str)
    railway_volume_mount_path: str | None = _setting(str)

    @property
    def token(self) -> str:
        return self.telegram_bot_token

    @property
    def bot_id(self) -> int:
        return int(self.token.partition(":")[0])

    @property
    def uses_postgres(self) -> bool:
        return self.database_url is not None and self.database_url.get_backend_name() != "sqlite"

    @property
    def may_have_replicas(self) -> bool:
        return self.uses_postgres and self.webhook_url is not None

    @property
    def secret(self) -> str:
        derived = hmac.new(self.token.encode(), b"webhook", hashlib.sha256).hexdigest()
        return self.webhook_secret or derived


def load_settings(overrides: Mapping[str, object] | None = None) -> Settings:
    """The environment wins over `.env`. Names go in either case, and a blank value is none."""
    given = {
        name.upper(): str(value).strip()
        for source in (dotenv_values(".env", encoding="utf-8-sig"), os.environ, overrides or {})
        for name, value in source.items()
        if value is not None and str(value).strip()
    }
    if "TELEGRAM_BOT_TOKEN" not in given:
        raise NoTokenError(HOW_TO_GET_A_TOKEN)
    if any(name.startswith(RAILWAY_SIGNS) for name in given):
        given["RAILWAY"] = "yes"
    values, faults = {}, []
    for setting in fields(Settings):
        name = setting.name.upper()
        try:
            if name in given:
                values[setting.name] = setting.metadata["parse"](given[name])
        except SettingsError as fault:
            faults.append(f"{name}: {fault}")
        except ValueError:  # its message would quote the value
            faults.append(f"{name}: cannot be read")
    _require(not faults, "\n".join(faults))
    return Settings(**values)
