"""Writing a model."""

import hashlib
import json
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from engine.build.saving import replacing
from engine.model import About, Model, Table

VERSION_DIGITS = 12


class Draft(Model):
    """A model being written."""

    arrays: dict[str, NDArray[Any]]

    def seal(self, about: About) -> Self:
        """The last step: names the version after the content."""
        digest = hashlib.sha256()
        for name in sorted(self.arrays.keys() - {"about"}):
            digest.update(self.arrays[name].tobytes())
        self.put_json("about", about | {"version": digest.hexdigest()[:VERSION_DIGITS]})
        return self

    def put_json(self, name: str, value: object) -> None:
        text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
        self.arrays[name] = np.frombuffer(text.encode(), np.uint8)

    def put(self, name: str, values: NDArray[Any]) -> None:
        """Whole numbers take no more room than the largest needs."""
        if values.dtype.kind in "iu" and not name.endswith(".keys"):
            values = values.astype(np.min_scalar_type(values.max(initial=0)), copy=False)
        self.arrays[name] = values

    def put_table(self, name: str, table: Table) -> None:
        for field, values in table._asdict().items():
            self.put(f"{name}.{field}", values)

    def save(self, path: Path) -> None:
        with replacing(path) as file:
            # Not compressed: unpacking would take longer than all the rest of a look-up.
            np.savez(file, allow_pickle=False, **self.arrays)
