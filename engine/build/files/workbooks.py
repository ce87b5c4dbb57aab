"""The rows of Excel and OpenDocument workbooks."""

import io
import json
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from engine.build.files import workbook_process
from engine.build.files.file import MAX_BYTES, MEGABYTE, File, too_large
from engine.errors import DataError

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
# The memory that a workbook may take: this much, and so many times its unpacked size.
BASE_MEMORY = 200 * MEGABYTE
MEMORY_PER_BYTE = 10

Rows = Iterator[tuple[int, list[str]]]  # with their line numbers


def worksheets(file: File) -> Iterator[tuple[str, Rows]]:
    """Each must be read before the next is asked for."""
    cap = BASE_MEMORY + MEMORY_PER_BYTE * _unpacked_size(file)
    command = [sys.executable, "-P", workbook_process.__file__, str(cap)]
    done = subprocess.run(command, input=file.content, capture_output=True, check=False)
    if done.returncode == workbook_process.UNREADABLE:
        cause = json.loads(done.stdout.splitlines()[-1])
        raise DataError(f"{file.name} is not a readable workbook: {cause}")
    if done.returncode:
        raise DataError(
            f"{file.name} could not be read within the limit of {cap // MEGABYTE} MB of memory. "
            "Delete repeated cells and those far from the table, or save it as CSV."
        )
    for name, rows in groupby(map(json.loads, io.BytesIO(done.stdout)), itemgetter(0)):
        yield f"{file.name} ({name})", ((line, cells) for _, line, cells in rows)


def _unpacked_size(file: File) -> int:
    try:
        members = zipfile.ZipFile(io.BytesIO(file.content)).infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return len(file.content)  # an .xls, or for the library to judge
    if (size := sum(member.file_size for member in members)) > MAX_BYTES:
        raise too_large(file.name)
    return size
