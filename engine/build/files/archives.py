"""The files in an archive, and in the archives inside it. Nothing is unpacked to disk."""

import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO

from engine.build.files.file import MAX_BYTES, MEGABYTE, File, suffix_of, too_large
from engine.build.files.folders import is_litter
from engine.errors import DataError

ZIPS = (".zip", ".paprikarecipes", ".melarecipes")
TARS = (".tar", ".tgz", ".tar.gz")
GZIPS = {".gz": "", ".paprikarecipe": ".json"}  # with the suffix that the content goes by
MAX_DEPTH = 4
MAX_MEMBERS = 200_000
MAX_MEMBER_BYTES = 100 * MEGABYTE
# A small archive may unpack to this much, and so many times its own size.
BASE_BYTES = 20 * MEGABYTE
MAX_GROWTH = 100

_UNREADABLE = (
    *(OSError, EOFError, ValueError, RuntimeError),  # the last: encrypted, or an unknown method
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
)


def is_archive(name: str) -> bool:
    return name.lower().endswith((*ZIPS, *TARS, *GZIPS))


class Archive:
    def __init__(self, path: Path, name: str, is_wanted: Callable[[str], bool]) -> None:
        """`is_wanted` is asked once about each file's name, and only those are unpacked."""
        self._path, self._name, self._is_wanted = path, name, is_wanted
        self._members = 0
        size = path.stat().st_size
        self._limit = min(MAX_BYTES, BASE_BYTES + MAX_GROWTH * size)
        self._bytes_left = self._limit + size  # an export is mostly pictures inside archives

    def files(self) -> Iterator[File]:
        with self._path.open("rb") as stream:
            yield from self._unpack(self._name, stream, depth=1)

    def _unpack(self, name: str, stream: IO[bytes], depth: int) -> Iterator[File]:
        if depth > MAX_DEPTH:
            raise DataError(f"{name} is over the limit of {MAX_DEPTH} archives inside each other.")
        is_tar, is_zip = name.lower().endswith(TARS), name.lower().endswith(ZIPS)
        members = self._tar if is_tar else self._zip if is_zip else self._gzip
        try:
            for file in members(name, stream):
                if is_archive(file.name):
                    yield from self._unpack(file.name, io.BytesIO(file.content), depth + 1)
                else:
                    yield file
        except _UNREADABLE as error:
            raise DataError(f"{name} is not a readable archive: {error}") from None

    def _zip(self, name: str, stream: IO[bytes]) -> Iterator[File]:
        with zipfile.ZipFile(stream) as archive:
            members = [
                member
                for member in archive.infolist()
                if not member.is_dir() and self._admits(name, member.filename, member.file_size)
            ]
            for member in members:
                with archive.open(member) as content:  # never more than the size that it declares
                    yield File(f"{name}/{member.filename}", content.read(member.file_size + 1))

    def _tar(self, name: str, stream: IO[bytes]) -> Iterator[File]:
        with tarfile.open(fileobj=stream, mode="r|*") as archive:
            for member in archive:
                if member.isfile() and self._admits(name, member.name, member.size):
                    content = archive.extractfile(member)
                    assert content
                    yield File(f"{name}/{member.name}", content.read())
                else:
                    self._spend(member.size)  # passing over it unpacks it all the same

    def _gzip(self, name: str, stream: IO[bytes]) -> Iterator[File]:
        suffix = suffix_of(name)
        inner = name[: -len(suffix)] + GZIPS[suffix]
        if is_archive(inner) or self._is_wanted(inner):
            with gzip.open(stream) as content:
                size = 0  # it declares none that can be trusted, so it is measured first
                for chunk in iter(partial(content.read, MEGABYTE), b""):
                    self._spend(len(chunk))
                    _check_member(name, size := size + len(chunk))
                content.seek(0)
                yield File(inner, content.read())

    def _admits(self, archive: str, member: str, size: int) -> bool:
        self._members += 1
        if self._members > MAX_MEMBERS:
            raise DataError(f"{self._name} is over the limit of {MAX_MEMBERS:,} files.")
        parts = [part for part in member.replace("\\", "/").split("/") if part not in (".", "..")]
        name = f"{archive}/{member}"
        if any(map(is_litter, parts)) or not (is_archive(name) or self._is_wanted(name)):
            return False
        self._spend(size)
        _check_member(name, size)
        return True

    def _spend(self, size: int) -> None:
        self._bytes_left -= size
        if self._bytes_left < 0:
            raise too_large(self._name, self._limit)


def _check_member(name: str, size: int) -> None:
    if size > MAX_MEMBER_BYTES:
        raise too_large(name, MAX_MEMBER_BYTES)
