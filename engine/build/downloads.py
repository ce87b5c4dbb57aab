"""Fetching the pinned source files."""

import tomllib
from collections.abc import Iterable
from pathlib import Path

import pooch

import data
from engine.errors import DataError

PINS = data.FOLDER / "downloads.toml"


def download(sources: Iterable[str], cache: Path, pins: Path = PINS) -> Path:
    """Fills `cache` with a folder per source, checks every hash, and returns it."""
    pinned = tomllib.loads(pins.read_text(encoding="utf-8"))
    for source in sources:
        for name, digest in pinned[source]["files"].items():
            try:
                pooch.retrieve(pinned[source]["url"] + name, digest, name, cache / source)
            except (OSError, ValueError) as error:
                raise DataError(f"Could not fetch {source}/{name}: {error}") from error
    return cache
