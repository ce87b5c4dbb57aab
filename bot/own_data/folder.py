"""The operator's data folder. Apart from `settings`, so that a plain answer starts quickly."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from engine.build.files.folders import files_in


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @classmethod
    def from_environment(cls) -> "DataFolder":
        chosen = os.environ.get("DATA_DIR") or _from_env_file("DATA_DIR")
        return cls(Path(chosen).expanduser().absolute() if chosen else user_data_path("foodpair"))

    @property
    def model(self) -> Path:
        """The last good model built from the operator's files."""
        return self.path / "model.npz"

    @property
    def record(self) -> Path:
        """The last good own ingredients, with their ids, and what the model was built from."""
        return self.path / "last-build.json"

    @property
    def database(self) -> Path:
        return self.path / "foodpair.sqlite3"

    @property
    def ingredients(self) -> Path | None:
        found = (p for p in self.path.glob("*") if p.name.lower() == "ingredients.csv")
        return next(found, None)

    @property
    def recipes_folder(self) -> Path:
        return self.path / "recipes"

    def recipes(self) -> Iterator[Path]:
        return files_in(self.recipes_folder) if self.recipes_folder.is_dir() else iter(())

    def has_own_data(self) -> bool:
        try:
            return bool(self.ingredients or next(self.recipes(), None))
        except OSError:
            return True  # a build will name the folder that cannot be read


def _from_env_file(name: str) -> str | None:
    if not Path(".env").exists():
        return None
    from dotenv import dotenv_values

    return dotenv_values(".env", encoding="utf-8-sig").get(name)
