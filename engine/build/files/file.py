"""One file's bytes, from a disk or an archive."""

import io
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import TextIO

import chardet

from engine.errors import DataError

MEGABYTE = 10**6
MAX_BYTES = 500 * MEGABYTE
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1251")


@dataclass(frozen=True)
class File:
    name: str  # as messages give it: "export.zip/soups/leek.json"
    content: bytes

    @classmethod
    def read(cls, path: Path, name: str = "") -> "File":
        if path.stat().st_size > MAX_BYTES:
            raise too_large(name or path.name)
        return cls(name or path.name, path.read_bytes())

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    @property
    def suffix(self) -> str:
        return suffix_of(self.name)

    def text(self) -> str:
        return self.open(newline=None).read()

    def open(self, newline: str | None = "") -> TextIO:
        return io.TextIOWrapper(io.BytesIO(self.content), self._encoding, newline=newline)

    @cached_property
    def _encoding(self) -> str:
        content = self.content.replace(b"\x1b", b" ")  # a terminal's colour codes look binary
        found = chardet.detect(
            content, max_bytes=MAX_BYTES, include_encodings=ENCODINGS, no_match_encoding=None
        )
        if not found["encoding"]:
            raise DataError(f"{self.name} is not text. Save it as UTF-8 (in Excel: “CSV UTF-8”).")
        return found["encoding"]


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def fault(name: str, line: int, cause: str) -> DataError:
    return DataError(f"{name}, line {line}: {cause}")


def not_text(name: str, error: UnicodeError) -> DataError:
    return DataError(f"{name} is damaged text ({error}). Save it again as UTF-8.")


def too_large(name: str, limit: int = MAX_BYTES) -> DataError:
    return DataError(f"{name} is over the limit of {limit // MEGABYTE} MB, unpacked.")
