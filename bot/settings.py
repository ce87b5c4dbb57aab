"""The bot's settings, read once from the environment or `.env`."""

import hashlib
import hmac
import re
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import (
    AliasChoices,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

# Telegram uses these for every anonymous admin, channel and linked-channel forward.
SHARED_USER_IDS = frozenset({1087968824, 136817688, 777000})

RAILWAY_SIGNS = ("railway_environment", "railway_environment_name", "railway_environment_id",
                 "railway_project_id", "railway_service_id")  # fmt: skip

HOW_TO_GET_A_TOKEN = """\
TELEGRAM_BOT_TOKEN is not set. To get one:
  1. In Telegram, send /newbot to @BotFather.
  2. Send it /setinline too, which turns on inline mode (@yourbot broc).
  3. Put the token in a file named .env:  TELEGRAM_BOT_TOKEN=123456:ABC..."""


class SettingsError(Exception):
    """The bot cannot run as configured. The message names the setting, never its value."""


class NoTokenError(SettingsError):
    pass


class Settings(BaseSettings):
    """DATA_DIR is read by `DataFolder`, which the terminal shares."""

    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
    )

    telegram_bot_token: SecretStr
    admin_ids: Annotated[frozenset[int], NoDecode] = frozenset()
    database_url: SecretStr | None = None
    webhook_url: str | None = None
    port: int = Field(8080, ge=1, le=65535)
    webhook_secret: SecretStr | None = None
    replace_webhook: bool = False
    telegram_api_url: str = "https://api.telegram.org"
    messages_per_second: float = Field(30, gt=0, allow_inf_nan=False)
    # Set by hosts that wipe the disk at every deploy.
    dyno: str | None = None
    render: str | None = None
    railway: str | None = Field(None, validation_alias=AliasChoices(*RAILWAY_SIGNS))
    railway_volume_mount_path: str | None = None

    @field_validator("telegram_bot_token", mode="before")
    @classmethod
    def _is_token(cls, value: str) -> str:
        if not re.fullmatch(r"\d{1,18}:[\w-]+", value.strip(), re.ASCII):
            raise ValueError("a token looks like 123456:ABC-def, as @BotFather gives it")
        return value.strip()

    @field_validator("admin_ids", mode="before")
    @classmethod
    def _are_people(cls, value: str | frozenset[int]) -> frozenset[int]:
        if not isinstance(value, str):
            return value
        parts = re.findall(r"[^\s,;\[\]]+", value)
        if not all(part.isdecimal() for part in parts):
            raise ValueError("give numeric user ids, separated by commas")
        ids = frozenset(map(int, parts))
        if ids & SHARED_USER_IDS:
            raise ValueError("one of these ids is shared by all anonymous senders")
        return ids

    @field_validator("database_url", mode="before")
    @classmethod
    def _is_database(cls, value: str | None) -> str | None:
        is_fit = not value or bool(re.match("postgres|sqlite:///.", value))
        try:
            make_url(value or "sqlite://")
        except (ArgumentError, ValueError):  # their messages quote the address
            is_fit = False
        if not is_fit:
            raise ValueError("give an address such as postgres://user:password@host/database")
        return value and re.sub(r"^postgres[^:]*", "postgresql+psycopg", value)

    @field_validator("webhook_url", "telegram_api_url")
    @classmethod
    def _is_web_address(cls, value: str | None) -> str | None:
        if value and not (urlsplit(value).scheme in ("http", "https") and urlsplit(value).hostname):
            raise ValueError("give a whole address, such as https://example.com/hook")
        return value

    @field_validator("webhook_secret", mode="before")
    @classmethod
    def _is_secret(cls, value: str | None) -> str | None:
        if value and not re.fullmatch(r"[\w-]{1,256}", value, re.ASCII):
            raise ValueError("use up to 256 letters, digits, _ and -")
        return value

    @property
    def token(self) -> str:
        return self.telegram_bot_token.get_secret_value()

    @property
    def bot_id(self) -> int:
        return int(self.token.partition(":")[0])

    @property
    def uses_postgres(self) -> bool:
        return bool(
            self.database_url and self.database_url.get_secret_value().startswith("postgres")
        )

    @property
    def may_have_replicas(self) -> bool:
        return self.uses_postgres and self.webhook_url is not None

    @property
    def secret(self) -> str:
        if self.webhook_secret:
            return self.webhook_secret.get_secret_value()
        return hmac.new(self.token.encode(), b"webhook", hashlib.sha256).hexdigest()


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        faults = error.errors(include_input=False)
    if any(fault["type"] == "missing" for fault in faults):
        raise NoTokenError(HOW_TO_GET_A_TOKEN)
    lines = (
        [
            *(str(name).upper() for name in fault["loc"][:1]),
            fault["msg"].removeprefix("Value error, "),
        ]
        for fault in faults
    )
    raise SettingsError("\n".join(map(": ".join, lines)))
