"""What the last good build leaves beside its model, and which outlives damage to it."""

import json
import logging
from dataclasses import asdict, dataclass, field
from pathlib import Path
from zlib import crc32

from bot.own_data.folder import DataFolder
from engine.build.saving import replacing
from engine.knowledge.additions import Addition
from engine.knowledge.catalogue import Catalogue

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Record:
    ids: dict[str, int] = field(default_factory=dict)  # every own ingredient's, past ones too
    additions: list[Addition] = field(default_factory=list)
    touched: list[str] = field(default_factory=list)  # the ingredients that own data ranks anew
    # What the model is, and what it was built from.
    model_checksum: int | None = None
    lexicon_checksum: int | None = None
    files_digest: str = ""
    shipped_version: str = ""

    def save(self, folder: DataFolder) -> None:
        content = asdict(self)
        with replacing(folder.record) as file:
            file.write(json.dumps({"checksum": _checksum(content), "content": content}).encode())


def read_record(folder: DataFolder) -> Record | None:
    if not folder.record.exists():
        return None
    try:
        stored = json.loads(folder.record.read_bytes())
        if stored["checksum"] == _checksum(stored["content"]):
            return Record(**stored["content"])
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        pass
    log.warning("%s is damaged, so own data is built anew.", folder.record.name)
    return None


def file_checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while chunk := file.read(2**20):
            checksum = crc32(chunk, checksum)
    return checksum


def lexicon_checksum(catalogue: Catalogue) -> int:
    """A model's rows are the ingredients in this order."""
    return _checksum([row["id"] for row in catalogue.ingredients])


def _checksum(content: object) -> int:
    return crc32(json.dumps(content).encode())
