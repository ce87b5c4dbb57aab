"""Fetching the pinned source files."""

import tarfile
from collections.abc import Iterable
from pathlib import Path

import pooch

from data.sources import Source
from engine.build.sources import recipes_digest
from engine.errors import DataError


def download(sources: Iterable[Source], cache: Path) -> Path:
    """Fills `cache` with a folder per source, checks every pin, and returns it."""
    for source in sources:
        for name, pin in source.files.items():
            try:
                if source.layout.members:
                    _fetch_archive(source, cache / source.name / name, pin)
                else:
                    pooch.retrieve(source.url + name, pin, name, cache / source.name)
            except (OSError, ValueError, EOFError, tarfile.TarError, DataError) as error:
                raise DataError(f"Could not fetch {source.name}/{name}: {error}") from error
    return cache


def _fetch_archive(source: Source, path: Path, pin: str) -> None:
    pooch.retrieve(source.url + path.name, None, path.name, path.parent)
    try:
        if recipes_digest(source, path) != pin:
            raise ValueError("its recipes are not the pinned ones.")
    except Exception:
        path.unlink()  # so that the next try fetches it again
        raise
