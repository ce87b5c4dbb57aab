"""The operator's data folder. Apart from `settings`, so that a plain answer starts quickly."""

import os
from dataclasses import dataclass
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @classmethod
    def from_environment(cls) -> "DataFolder":
        chosen = os.environ.get("DATA_DIR") or dotenv_values(".env", encoding="utf-8-sig").get(
            "DATA_DIR"
        )
        return cls(Path(chosen).expanduser().absolute() if chosen else user_data_path("foodpair"))

    @property
    def model(self) -> Path:
        """The last good model built from the operator's files."""
        return self.path / "model.npz"

    @property
    def database(self) -> Path:
        return self.path / "foodpair.sqlite3"

    @property
    def ingredients(self) -> Path | None:
        found = (p for p in self.path.glob("*") if p.name.lower() == "ingredients.csv")
        return next(found, None)

    def recipes(self) -> list[Path]:
        """Without hidden files, and the lock files that Excel leaves beside an open workbook."""
        folder = self.path / "recipes"
        return sorted(
            path
            for path in folder.rglob("*")
            if path.is_file()
            and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
            and path.name.lower() not in ("thumbs.db", "desktop.ini")
        )

    def has_own_data(self) -> bool:
        return bool(self.ingredients or self.recipes())
