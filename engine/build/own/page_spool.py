"""Gathering own recipes' lines and steps in a temporary file, as there may be a million."""

import tempfile
from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from engine.build.recipes.recipe import Recipe
from engine.knowledge.own_pages import BLOCK, Page, packed, part_name


class PageSpool:
    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 - `arrays` closes it
        self._ends = [0]
        self._waiting: list[Page] = []

    def add(self, recipes: Iterable[Recipe]) -> None:
        """Keep the page of each recipe that has a title, since only those become dishes."""
        for recipe in recipes:
            if recipe.title:
                self._waiting.append(Page(list(recipe.lines), list(recipe.steps)))
            if len(self._waiting) == BLOCK:
                self._write()

    def arrays(self) -> dict[str, NDArray[np.uint8]]:
        """End the spool, and return its blocks as parts of a model."""
        with self._file as file:
            if self._waiting:
                self._write()
            if not file.tell():
                return {}
            file.flush()
            whole = np.memmap(file, np.uint8, "r")
        return {part_name(n): whole[a:b] for n, (a, b) in enumerate(pairwise(self._ends))}

    def _write(self) -> None:
        self._file.write(packed(self._waiting))
        self._ends.append(self._file.tell())
        self._waiting = []
