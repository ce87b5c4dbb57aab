"""The model file: named arrays in an `.npz`, with no pickle. See docs/data.md for its parts."""

import json
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypedDict, TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.counts import Corpus, Integers, Pairs, Scores
from engine.errors import DataError

FORMAT = 3


class About(TypedDict):
    format: int
    version: str  # a hash of the content
    recipes: dict[str, int]  # by source, without repeats
    understood: dict[str, float]  # the share of each source's lines
    classics: int  # dishes in the repertoire
    reference_figures: dict[str, float]  # see `engine.build.reference`


class Links(NamedTuple):
    """For each ingredient, a row of others, strongest first. Spare places have no weight."""

    to: Integers
    weight: Scores


class Table(Protocol):
    """A named tuple of arrays."""

    @property
    def _fields(self) -> tuple[str, ...]: ...
    def _asdict(self) -> dict[str, Any]: ...


T = TypeVar("T", bound=Table)


class Model:
    """Parts are read when asked for, so a command pays only for those that it uses."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]], path: Path | None = None) -> None:
        self.arrays = arrays
        self._path = path

    @classmethod
    def load(cls, path: Path, *, verify: bool = False) -> "Model":
        """`verify` checks every part's checksum now, rather than when it is first used."""
        try:
            arrays = np.lib.npyio.NpzFile(path, allow_pickle=False)  # type: ignore[arg-type]
            if verify and arrays.zip and (part := arrays.zip.testzip()):
                raise ValueError(f"{part} is damaged")
            model = cls(arrays, path)
            found = model.about["format"]
        except (OSError, ValueError, EOFError, KeyError, zipfile.BadZipFile, zlib.error) as error:
            raise DataError(f"{path.name} is not a readable model: {error}.") from error
        if found != FORMAT:
            raise DataError(f"{path.name} has format {found}; this release reads format {FORMAT}.")
        return model

    @property
    def about(self) -> About:
        about: About = self.json("about")
        return about

    def json(self, name: str) -> Any:
        return json.loads(self.arrays[name].tobytes())

    def table(self, name: str, kind: type[T]) -> T:
        fields: Any = kind._fields
        return kind(*(self.arrays[f"{name}.{field}"] for field in fields))

    def per_food(self, name: str, size: int) -> NDArray[Any]:
        """With rows of zeros for the ingredients that were written down since it was counted."""
        return padded(self.arrays[name], size)

    def links(self, name: str, size: int) -> Links:
        to, weight = (self.per_food(f"{name}.{field}", size) for field in Links._fields)
        return Links(to, weight.astype(np.float32))

    def corpus(self, size: int) -> Corpus:
        return Corpus(
            lambda name: self.table(name, Pairs),
            self.per_food("sources.totals", size),
            self.arrays["sources.sizes"],
        )

    def check_ids(self, ids: list[int]) -> None:
        """Its tables go by an ingredient's place, so the lexicon may only have grown at its end."""
        counted = self.arrays["ids"].tolist()
        if ids[: len(counted)] != counted:
            raise DataError("The model was counted with other ingredients. Build it again.")

    def close(self) -> None:
        """Let go of the file, once every part that will be needed has been read."""
        arrays, self.arrays = self.arrays, {"about": self.arrays["about"]}
        if isinstance(arrays, np.lib.npyio.NpzFile):
            arrays.close()

    def read_again(self, name: str) -> NDArray[Any] | None:
        """Read one part even after `close`. It is gone if a reload has replaced the file."""
        if name in self.arrays or not self._path:
            return self.arrays.get(name)
        try:
            model = Model.load(self._path)
        except DataError:
            return None
        with closing(model):
            return model.arrays.get(name) if model.about == self.about else None


def padded(values: NDArray[Any], size: int) -> NDArray[Any]:
    room = np.zeros((size - len(values), *values.shape[1:]), values.dtype)
    return np.concatenate([values, room]) if len(room) else values
