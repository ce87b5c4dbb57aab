"""The model file: named arrays in an `.npz`, with no pickle. See docs/data.md for its parts."""

import hashlib
import io
import json
import os
import tempfile
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, NotRequired, TypedDict

import numpy as np
from numpy.typing import NDArray

from engine.counts import Corpus, Integers, PairCounts
from engine.errors import DataError

FORMAT = 1


class About(TypedDict):
    format: int
    version: str  # a hash of the content
    built_from: str  # a hash of the text files, or of the operator's files
    recipes: dict[str, int]  # by source, without repeats
    understood: dict[str, float]  # the share of each source's lines
    shipped_version: NotRequired[str]  # in an operator's model: the model that it extends


class Links(NamedTuple):
    """For each ingredient, a row of others, strongest first. Spare places have no weight."""

    to: Integers
    weight: NDArray[np.float32]


class Model:
    """Parts are unpacked when asked for, so a command pays only for those that it uses."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self.arrays = arrays

    @classmethod
    def load(cls, path: Path, *, verify: bool = False) -> "Model":
        """`verify` checks every part's checksum now, rather than when it is first used."""
        try:
            content = path.read_bytes()
            if verify and (part := zipfile.ZipFile(io.BytesIO(content)).testzip()):
                raise ValueError(f"{part} is damaged")
            model = cls(np.load(io.BytesIO(content), allow_pickle=False))
            found = model.about["format"]
        except (OSError, ValueError, EOFError, KeyError, zipfile.BadZipFile, zlib.error) as error:
            raise DataError(f"{path.name} is not a readable model: {error}.") from error
        if found != FORMAT:
            raise DataError(f"{path.name} has format {found}; this release reads format {FORMAT}.")
        return model

    def save(self, path: Path) -> None:
        """Replaces the file in one step, so no reader ever finds half a model."""
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".building-") as folder:
            draft = Path(folder, path.name)
            with draft.open("wb") as file:
                np.savez_compressed(file, allow_pickle=False, **self.arrays)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)

    @property
    def about(self) -> About:
        about: About = self.json("about")
        return about

    def json(self, name: str) -> Any:
        return json.loads(self.arrays[name].tobytes())

    def ascending(self, name: str, below: int) -> Integers:
        return self.arrays[name].cumsum(dtype=np.uint32 if below <= 2**32 else np.int64)

    def links(self, name: str) -> Links:
        return Links(
            self.arrays[f"{name}.to"],
            self.arrays[f"{name}.weight"].astype(np.float32),
        )

    def counts(self, name: str) -> PairCounts:
        size, groups, recipes = self.json(name)
        keys = self.ascending(f"{name}.keys", below=len(groups) * size**2 + 1)
        return PairCounts(size, groups, np.array(recipes), keys, self.arrays[f"{name}.counts"])

    def corpus(self) -> Corpus:
        return Corpus(self.counts("corpus"), self.arrays["totals"], self.arrays["shares"])

    def widened(self, size: int) -> "Model":
        """With empty rows for the ingredients that were written down since it was counted."""
        known = len(self.arrays["trust"])
        if size == known:
            return self
        draft, new = Draft(dict(self.arrays)), np.arange(known, size)
        for name, values in self.arrays.items():
            if name in ("totals", "shares"):
                draft.arrays[name] = np.pad(values, ((0, 0), (0, len(new))))
            elif name.endswith(".to") and len(values) == known:
                draft.arrays[name] = np.vstack([values, np.tile(new[:, None], values.shape[1])])
            elif len(values) == known:
                fill = values.max() if name == "clashes.harmony" else 0
                room = [(0, len(new)), *[(0, 0)] * (values.ndim - 1)]
                draft.arrays[name] = np.pad(values, room, constant_values=fill)
        for name in ("corpus", "sources", "cuisines"):
            counts = self.counts(name)
            cell = np.unravel_index(counts.keys, (len(counts.groups), known, known))
            keys = np.ravel_multi_index(cell, (len(counts.groups), size, size))
            draft.put_counts(name, replace(counts, size=size, keys=np.asarray(keys)))
        return draft

    def close(self) -> None:
        """Frees the packed file, once every part that will be needed has been unpacked."""
        self.arrays = {"about": self.arrays["about"]}


class Draft(Model):
    """A model being written. Each `put` is the inverse of the reading method of that name."""

    arrays: dict[str, NDArray[Any]]

    def seal(self, about: About) -> None:
        """The last step: names the version after the content."""
        digest = hashlib.sha256()
        for name in sorted(self.arrays.keys() - {"about"}):
            digest.update(self.arrays[name].tobytes())
        self.put_json("about", about | {"version": digest.hexdigest()[:12]})

    def put_json(self, name: str, value: object) -> None:
        text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
        self.arrays[name] = np.frombuffer(text.encode(), np.uint8)

    def put_ascending(self, name: str, values: Integers) -> None:
        self.arrays[name] = _narrowest(np.diff(values, prepend=0))  # small steps pack well

    def put_links(self, name: str, links: Links) -> None:
        self.arrays[f"{name}.to"] = _narrowest(links.to)
        self.arrays[f"{name}.weight"] = links.weight.astype(np.float16)

    def put_counts(self, name: str, counts: PairCounts) -> None:
        self.put_json(name, [counts.size, counts.groups, counts.recipes.tolist()])
        self.put_ascending(f"{name}.keys", counts.keys)
        self.arrays[f"{name}.counts"] = _narrowest(counts.counts)


def _narrowest(values: Integers) -> NDArray[Any]:
    return values.astype(np.min_scalar_type(values.max(initial=0)))
