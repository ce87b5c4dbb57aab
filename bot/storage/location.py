"""Where the database is, and whether it will outlast a deploy there."""

import os
from pathlib import Path

from sqlalchemy import URL

from bot.settings import Settings, SettingsError


def database_url(settings: Settings, default_file: Path) -> URL:
    url = settings.database_url or URL.create("sqlite", database=str(default_file))
    if not settings.uses_postgres:
        _require_lasting(Path(url.database or "").resolve(), settings)
    return url


def _require_lasting(file: Path, settings: Settings) -> None:
    if settings.dyno:
        raise _wiped("DYNO is set")
    # Render does not say where a disk is, so the operator must, and it must be a mount.
    is_mounted = any(os.path.ismount(folder) for folder in file.parents[:-1])
    if settings.render and not (settings.database_url and is_mounted):
        raise _wiped("RENDER is set", ", or an SQLite file on a persistent disk")
    volume = settings.railway_volume_mount_path
    if settings.railway and not (volume and file.is_relative_to(Path(volume).resolve())):
        raise _wiped("it is Railway", ", or DATA_DIR a folder on a volume")


def _wiped(sign: str, or_else: str = "") -> SettingsError:
    return SettingsError(
        f"DATABASE_URL must name a PostgreSQL database{or_else}: this host wipes its disk "
        f"({sign}), and saved diets would vanish with it."
    )
